//! The plans of LaCAM and its visualisers: a line a step, as in `0:(5,16),(21,29),`, with `(x,y)`.

use std::io::{self, Write};

use super::scanner::Scanner;
use crate::Cell;
use crate::fleet::Plan;
use crate::formats::pattern::Pattern;
use crate::formats::tally::Tally;
use crate::formats::{InputError, Line, Lines};

const CELL: Pattern<2> = Pattern::new(["(", ","], "),");

/// A line has a cell of every path, and with thousands of paths each of those is a cache miss. So
/// cells go to and from the paths this many steps at a time.
const BLOCK_STEPS: usize = 32;

/// Reads a plan, passing over LaCAM's `key=value` lines.
pub fn parse(text: &str) -> Result<Plan, InputError> {
    let mut paths: Vec<Vec<Cell>> = Vec::new();
    let (mut block, mut steps) = (Vec::new(), 0);
    for line in Lines::new(text).filled().filter(|&line| !is_setting(line)) {
        let mut scanner = Scanner::new(line);
        let label = scanner.number()?;
        if label as usize != steps {
            return Err(line.error(format!("expected step {steps}, found step {label}")));
        }
        scanner.expect(":")?;
        let before = block.len();
        scanner.pairs(CELL, ",", |[x, y]| block.push(Cell { x, y }))?;
        let agents = block.len() - before;
        steps += 1;
        Tally::check(agents, steps).map_err(|cause| line.error(cause))?;
        if steps == 1 {
            paths.resize(agents, Vec::new());
        } else if agents != paths.len() {
            let cause = format!("the number of agents is {agents}, but step 0 has {}", paths.len());
            return Err(line.error(cause));
        }
        if steps % BLOCK_STEPS == 0 {
            deal(&mut block, steps, &mut paths);
        }
    }
    deal(&mut block, steps, &mut paths);
    Ok(Plan::new(paths))
}

/// Moves the lines in `block`, the last of `steps` in all, to the ends of the paths. A long wait
/// is stored only once the agent moves on, as most of a large plan is agents that have arrived.
fn deal(block: &mut Vec<Cell>, steps: usize, paths: &mut [Vec<Cell>]) {
    let agents = paths.len();
    for (agent, path) in paths.iter_mut().enumerate() {
        let cells = block.chunks_exact(agents).map(|line| line[agent]);
        if let Some(&last) = path.last() {
            if cells.clone().all(|cell| cell == last) {
                continue;
            }
            path.resize(steps - cells.len(), last);
        }
        path.extend(cells);
    }
    block.clear();
}

pub(super) fn is_step_line(line: Line<'_>) -> bool {
    let mut scanner = Scanner::new(line);
    scanner.number().is_ok() && scanner.skip(":")
}

pub(super) fn is_setting(line: Line<'_>) -> bool {
    let is_in_key = |mark: char| mark.is_ascii_alphanumeric() || "_-. ".contains(mark);
    line.text.starts_with(char::is_alphabetic)
        && line.text.trim_start_matches(is_in_key).starts_with('=')
}

/// Writes a plan, with no `key=value` lines, which the web visualiser refuses.
pub fn write(plan: &Plan, out: &mut impl Write) -> io::Result<()> {
    let paths: Vec<_> = plan.paths().iter().filter(|path| !path.is_empty()).collect();
    let mut block = vec![Cell::new(0, 0); BLOCK_STEPS * paths.len()];
    for step in 0..=plan.makespan() as usize {
        if step % BLOCK_STEPS == 0 {
            for (agent, path) in paths.iter().enumerate() {
                let column = block[agent..].iter_mut().step_by(paths.len());
                column.zip(step..).for_each(|(cell, step)| *cell = path[step.min(path.len() - 1)]);
            }
        }
        let line = &block[step % BLOCK_STEPS * paths.len()..][..paths.len()];
        write!(out, "{step}:")?;
        CELL.write_each(line.iter().map(|cell| [cell.x, cell.y]), out)?;
        writeln!(out)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plans_that_end_on_either_side_of_a_block_read_back() {
        for longest in 1..=3 * BLOCK_STEPS as u32 + 2 {
            let path = |cells| (0..cells).map(|x| Cell::new(x, cells)).collect();
            let late = [vec![Cell::new(7, 7); longest as usize], vec![Cell::new(8, 7)]].concat();
            let plan = Plan::new(vec![path(longest / 2 + 1), path(longest), path(1), late]);
            let mut text = Vec::new();
            write(&plan, &mut text).unwrap();
            assert_eq!(parse(str::from_utf8(&text).unwrap()).unwrap(), plan);
        }
    }
}
