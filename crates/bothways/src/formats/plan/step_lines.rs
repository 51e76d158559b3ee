//! The plans of LaCAM and its visualisers: a line a step, as in `0:(5,16),(21,29),`, with `(x,y)`.

use std::io::{self, Write};

use super::Tally;
use super::scanner::Scanner;
use crate::Cell;
use crate::fleet::Plan;
use crate::formats::sink::Sink;
use crate::formats::{InputError, Line, Lines};

/// Reads a plan, passing over LaCAM's `key=value` lines.
pub fn parse(text: &str) -> Result<Plan, InputError> {
    let mut paths: Vec<Vec<Cell>> = Vec::new();
    let mut cells = Vec::new();
    for (step, line) in Lines::new(text).filled().filter(|&line| !is_setting(line)).enumerate() {
        let mut scanner = Scanner::new(line);
        let label = scanner.number()?;
        if label as usize != step {
            return Err(line.error(format!("expected step {step}, found step {label}")));
        }
        scanner.expect(":")?;
        cells.clear();
        while !scanner.is_done() {
            cells.push(Cell::from(scanner.pair()?));
            scanner.skip(",");
        }
        let (agents, lines) = (cells.len(), step + 1);
        Tally::check(agents, lines, agents * lines).map_err(|cause| line.error(cause))?;
        if step == 0 {
            paths.resize(agents, Vec::new());
        } else if agents != paths.len() {
            let cause = format!("the number of agents is {agents}, but step 0 has {}", paths.len());
            return Err(line.error(cause));
        }
        paths.iter_mut().zip(&cells).for_each(|(path, &cell)| path.push(cell));
    }
    Ok(Plan::new(paths))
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
pub fn write(plan: &Plan, out: impl Write) -> io::Result<()> {
    let mut sink = Sink::new(out);
    for step in 0..=plan.makespan() {
        sink.number(step).text(":");
        for cell in plan.paths().iter().filter_map(|path| path.get(step as usize).or(path.last())) {
            sink.pair(b"()", cell.x, cell.y).text(",").spill()?;
        }
        sink.text("\n");
    }
    sink.finish()
}
