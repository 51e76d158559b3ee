//! The plans of CBSH2-RTC, EECBS and MAPF-LNS2: a line an agent, as in `Agent 0: (16,5)->(17,5)->`,
//! with `(row,column)`.

use std::io::{self, Write};

use super::scanner::Scanner;
use crate::Cell;
use crate::fleet::Plan;
use crate::formats::pattern::Pattern;
use crate::formats::tally::Tally;
use crate::formats::{InputError, Line, Lines};

const CELL: Pattern<2> = Pattern::new(["(", ","], ")->");

/// Reads a plan. The lines may come in any order; an agent without one gets an empty path.
pub fn parse(text: &str) -> Result<Plan, InputError> {
    let mut paths: Vec<Vec<Cell>> = Vec::new();
    let mut tally = Tally::default();
    for line in Lines::new(text).filled() {
        let mut scanner = Scanner::new(line);
        scanner.expect("Agent")?;
        let agent = scanner.number()? as usize;
        scanner.expect(":")?;
        let cells = memchr::memchr_iter(b'(', line.text.as_bytes()).count();
        let within = Tally::check(agent + 1, 0).and_then(|()| tally.add_path(cells));
        within.map_err(|cause| line.error(cause))?;
        paths.resize(paths.len().max(agent + 1), Vec::new());
        let path = &mut paths[agent];
        if !path.is_empty() {
            return Err(line.error(format!("agent {agent} has a path already")));
        }
        path.reserve_exact(cells);
        scanner.pairs(CELL, "->", |[y, x]| path.push(Cell { x, y }))?;
    }
    Ok(Plan::new(paths))
}

pub(super) fn is_agent_line(line: Line<'_>) -> bool {
    let mut scanner = Scanner::new(line);
    scanner.skip("Agent") && scanner.number().is_ok()
}

pub fn write(plan: &Plan, out: &mut impl Write) -> io::Result<()> {
    for (agent, path) in plan.paths().iter().enumerate() {
        write!(out, "Agent {agent}: ")?;
        CELL.write_each(path.iter().map(|cell| [cell.y, cell.x]), out)?;
        writeln!(out)?;
    }
    Ok(())
}
