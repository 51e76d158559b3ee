//! A result in words, for people.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::io::{self, Write};

use bothways::formats::boards;
use bothways::{Cell, Report, Status};

/// A plan is printed unasked only if it takes about two screens or less.
const MOST_LINES: usize = 64;
/// A plan too long for boards is listed by its corners, up to this many agents and steps.
const MOST_LISTED_AGENTS: usize = 8;
const MOST_LISTED_STEPS: u32 = 200;

/// The verdict, the length, and why nothing shorter exists.
pub fn write_verdict(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let (status, reason) = (report.status(), report.reason());
    match (costs(report), status) {
        (Some(costs), _) => write!(out, "{status}: {costs}")?,
        (None, Status::Unsolvable) => return writeln!(out, "{status}: {reason}"),
        (None, _) => write!(out, "{status}: no plan was found")?,
    }
    match report.stop() {
        Some(stop) => writeln!(out, "; {stop}")?,
        None => writeln!(out)?,
    }
    match report.lower_bound() {
        Some(0) | None => Ok(()),
        Some(_) if status == Status::Optimal => writeln!(out, "No plan is shorter: {reason}."),
        Some(bound) => writeln!(out, "No plan is shorter than {bound}: {reason}."),
    }
}

/// The costs of the plan, if there is one.
pub fn costs(report: &Report) -> Option<String> {
    let length = report.length()?;
    Some(match report.fleet_plan() {
        Some((instance, plan)) => {
            let (sum, agents) = (plan.sum_of_costs(), counted(instance.agents().len(), "agent"));
            format!("makespan {length}, sum of costs {sum}, {agents}")
        }
        None => counted(length as usize, "move"),
    })
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The plan as boards if it is small or `as_boards` is set, or else in whatever form fits.
pub fn write_plan(report: &Report, as_boards: bool, out: &mut impl Write) -> io::Result<()> {
    let Some(length) = report.length() else { return Ok(()) };
    writeln!(out)?;
    if as_boards || boards::fit(report, MOST_LINES) {
        return boards::write(report, out);
    }
    if let Report::Hop(_, solution) = report
        && let Some(plan) = solution.outcome.plan()
    {
        for (cells, number) in plan.moves().iter().zip(1..) {
            let cells: Vec<_> = cells.iter().map(Cell::to_string).collect();
            writeln!(out, "move {number}: {}", cells.join(" -> "))?;
        }
    } else if let Some((instance, plan)) = report.fleet_plan()
        && plan.paths().len() <= MOST_LISTED_AGENTS
        && length <= MOST_LISTED_STEPS
    {
        for (agent, path) in plan.paths().iter().enumerate() {
            writeln!(out, "agent {}: {}", instance.name(agent), route(path))?;
        }
    } else {
        writeln!(out, "To see the plan, add `-o plan.html`, `-o plan.json` or `--json`.")?;
    }
    Ok(())
}

/// A path as its start and its straight runs, as in "from (1, 1), right 3, wait 1".
fn route(path: &[Cell]) -> String {
    let heading = |[from, to]: &[Cell; 2]| match (to.x.cmp(&from.x), to.y.cmp(&from.y)) {
        (Greater, _) => "right",
        (Less, _) => "left",
        (Equal, Greater) => "down",
        (Equal, Less) => "up",
        (Equal, Equal) => "wait",
    };
    let headings: Vec<_> = path.array_windows().map(heading).collect();
    let runs = headings.chunk_by(|a, b| a == b).map(|run| format!("{} {}", run[0], run.len()));
    let start = path.first().map(|start| format!("from {start}"));
    start.into_iter().chain(runs).collect::<Vec<_>>().join(", ")
}
