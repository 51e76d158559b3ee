//! A result in words, for people.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::io::{self, Write};

use bothways::fleet::Objective;
use bothways::formats::boards;
use bothways::{Cell, Report, Status};
use indicatif::HumanCount;

/// A plan is printed unasked only if it takes about two screens or less.
const MOST_LINES: usize = 64;
/// A plan too long for boards is listed by its corners, up to this many agents and steps.
const MOST_LISTED_AGENTS: usize = 8;
const MOST_LISTED_STEPS: u32 = 200;

/// The verdict, the costs, and why nothing better exists.
pub fn write_verdict(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let (status, reason) = (status(report), report.reason());
    match (costs(report), report.status()) {
        (Some(costs), _) => write!(out, "{status}: {costs}")?,
        (None, Status::Unsolvable) => return writeln!(out, "{status}: {reason}"),
        (None, _) => write!(out, "{status}: no plan was found")?,
    }
    match report.stop() {
        Some(stop) => writeln!(out, "; {stop}")?,
        None => writeln!(out)?,
    }
    let is_better = if is_about_sums(report) { "costs less" } else { "is shorter" };
    let than = match report.lower_bound() {
        Some(0) | None => return Ok(()),
        Some(_) if report.status() == Status::Optimal => String::new(),
        Some(bound) => format!(" than {}", figure(report, bound)),
    };
    writeln!(out, "No plan {is_better}{than}: {reason}.")
}

/// How much of an initial plan is left.
pub fn write_kept(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let Report::Fleet(instance, solution) = report else { return Ok(()) };
    let all = counted(instance.agents().len(), "path");
    solution.kept.map_or(Ok(()), |kept| writeln!(out, "Kept {kept} of {all}."))
}

/// The status, and the plans that it speaks of unless that is all of them.
pub fn status(report: &Report) -> String {
    let among = |most| format!(" among plans of at most {}", counted(most as usize, "step"));
    format!("{}{}", report.status(), report.within().map(among).unwrap_or_default())
}

/// The costs of the plan, if there is one, with its objective first.
pub fn costs(report: &Report) -> Option<String> {
    let length = report.length()?;
    let Some((instance, plan)) = report.fleet_plan() else {
        return Some(counted(length as usize, "move"));
    };
    let (makespan, agents) = (plan.makespan(), counted(instance.agents().len(), "agent"));
    if !is_about_sums(report) {
        return Some(format!(
            "makespan {makespan}, sum of costs {}, {agents}",
            plan.sum_of_costs()
        ));
    }
    let gap = report.gap().filter(|&gap| gap > 0.0);
    let gap = gap.map(|gap| format!(", at most {gap:.1}% above the optimum")).unwrap_or_default();
    Some(format!("sum of costs {}{gap}, makespan {makespan}, {agents}", figure(report, length)))
}

fn is_about_sums(report: &Report) -> bool {
    report.objective() == Some(Objective::SumOfCosts)
}

/// A cost or a bound. Sums run into the millions, so their digits are grouped.
pub fn figure(report: &Report, number: u32) -> String {
    if is_about_sums(report) { HumanCount(number.into()).to_string() } else { number.to_string() }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The plan as boards if it is small or `as_boards` is set, or else in whatever form fits.
pub fn write_plan(report: &Report, as_boards: bool, out: &mut impl Write) -> io::Result<()> {
    let Some(length) = report.steps() else { return Ok(()) };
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
