//! Plans.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use serde::Deserialize;
use serde_saphyr::Spanned;

use super::{deserialize, is_bare, key, line_of, scalar};
use crate::Cell;
use crate::fleet::{Instance, Plan};
use crate::formats::plan::Tally;
use crate::formats::plan::scanner::take_number;
use crate::formats::sink::Sink;
use crate::formats::text::quote;
use crate::formats::{InputError, Line, Lines};

#[derive(Deserialize)]
struct Document {
    #[serde(alias = "Schedule", alias = "SCHEDULE")]
    schedule: Option<BTreeMap<String, Spanned<Option<Vec<Visit>>>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
struct Visit {
    #[serde(alias = "X")]
    x: i32,
    #[serde(alias = "Y")]
    y: i32,
    #[serde(alias = "T")]
    t: u32,
}

/// The visits under one key, and the line of the first.
#[derive(Debug, PartialEq)]
struct Route {
    line: usize,
    visits: Vec<Visit>,
}

type Routes = BTreeMap<String, Route>;

/// Whether a text may be a schedule, judged without parsing it.
pub(crate) fn has_schedule(text: &str) -> bool {
    let keys = ["schedule", "Schedule", "SCHEDULE", "statistics"];
    keys.iter().any(|key| text.contains(key))
}

/// Reads a plan. Its keys are the agents' names or else `agent0`, `agent1` and so on. An agent
/// waits through the steps that its list leaves out.
pub fn parse_schedule(text: &str, instance: &Instance) -> Result<Plan, InputError> {
    let mut routes = usual_layout(text).map_or_else(|| any_layout(text), Ok)?;
    if routes.is_empty() {
        return Ok(Plan::new(Vec::new()));
    }
    let mut tally = Tally::default();
    for (name, Route { line, visits }) in &routes {
        let refuse = |cause| InputError::at(*line, format!("{}: {cause}", quote(name)));
        if visits.first().is_some_and(|first| first.t != 0) {
            return Err(refuse("the first visit is not at t = 0".to_owned()));
        }
        if let Some([before, after]) = visits.array_windows().find(|[a, b]| a.t >= b.t) {
            return Err(refuse(format!("t = {} follows t = {}", after.t, before.t)));
        }
        tally.add_path(visits.last().map_or(0, |last| last.t as usize + 1)).map_err(refuse)?;
    }
    let keys = |by_name: bool| {
        let agents = instance.agents().iter().enumerate();
        agents.map(move |(index, agent)| key(agent.name.as_deref().filter(|_| by_name), index))
    };
    let matches = |by_name| keys(by_name).filter(|key| routes.contains_key(key)).count();
    let paths = keys(matches(true) >= matches(false))
        .map(|key| routes.remove(&key).map_or(Vec::new(), |route| path(&route.visits)))
        .collect();
    match routes.iter().min_by_key(|(_, route)| route.line) {
        Some((name, route)) => {
            Err(InputError::at(route.line, format!("the instance has no agent {}", quote(name))))
        }
        None => Ok(Plan::new(paths)),
    }
}

fn path(visits: &[Visit]) -> Vec<Cell> {
    let mut path = Vec::with_capacity(visits.len());
    for visit in visits {
        // A negative coordinate wraps around, which puts it off every board.
        let cell = Cell::new(visit.x.cast_unsigned(), visit.y.cast_unsigned());
        path.resize(visit.t as usize, path.last().copied().unwrap_or(cell));
        path.push(cell);
    }
    path
}

fn any_layout(text: &str) -> Result<Routes, InputError> {
    let routes = deserialize::<Document>(text)?.schedule.into_iter().flatten();
    let route = |list: Spanned<Option<_>>| Route {
        line: line_of(&list),
        visits: list.value.unwrap_or_default(),
    };
    Ok(routes.map(|(name, list)| (name, route(list))).collect())
}

/// Reads the exact layout that the solvers write, and nothing else. A fleet's plan has millions of
/// lines, which take a general YAML parser many seconds.
fn usual_layout(text: &str) -> Option<Routes> {
    let number = |line: Option<Line<'_>>, label: &str| {
        let mut rest = line?.text.strip_prefix(label)?.as_bytes();
        take_number(&mut rest).filter(|_| rest.is_empty())
    };
    let mut routes = Routes::new();
    let mut lines = Lines::new(text).peekable();
    if lines.next_if(|line| line.text == "statistics:").is_some() {
        let is_figure = |line: &Line<'_>| {
            let entry = line.text.strip_prefix("  ").and_then(|entry| entry.split_once(": "));
            entry.is_some_and(|(key, value)| is_bare(key) && value.parse::<f64>().is_ok())
        };
        while lines.next_if(is_figure).is_some() {}
    }
    lines.next_if(|line| line.text == "schedule:")?;
    while let Some(heading) = lines.next() {
        let name =
            heading.text.strip_prefix("  ")?.strip_suffix(':').filter(|name| is_bare(name))?;
        let mut visits = Vec::new();
        while let Some(first) = lines.next_if(|line| line.text.starts_with("    ")) {
            let x = number(Some(first), "    - x: ")?.cast_signed();
            let y = number(lines.next(), "      y: ")?.cast_signed();
            visits.push(Visit { x, y, t: number(lines.next(), "      t: ")? });
        }
        if routes.insert(name.to_owned(), Route { line: heading.number + 1, visits }).is_some() {
            return None;
        }
    }
    Some(routes)
}

/// Writes a plan for `instance` that took `runtime` to find.
pub fn write_schedule(
    instance: &Instance,
    plan: &Plan,
    runtime: Duration,
    out: impl Write,
) -> io::Result<()> {
    let (cost, makespan, runtime) = (plan.sum_of_costs(), plan.makespan(), runtime.as_secs_f64());
    let mut sink = Sink::new(out);
    sink.text(&format!("statistics:\n  cost: {cost}\n  makespan: {makespan}\n"));
    sink.text(&format!("  runtime: {runtime:.6}\nschedule:\n"));
    for (index, (agent, path)) in instance.agents().iter().zip(plan.paths()).enumerate() {
        sink.text("  ").text(&scalar(&key(agent.name.as_deref(), index))).text(":\n");
        for (cell, step) in path.iter().zip(0..) {
            sink.text("    - x: ").number(cell.x).text("\n      y: ").number(cell.y);
            sink.text("\n      t: ").number(step).text("\n").spill()?;
        }
    }
    sink.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reader_agrees_with_the_general_one_or_declines() {
        let usual = "statistics:\n  cost: 1\n  runtime: 2.5e-05\nschedule:\n  b:\n    - x: 1\n      \
                     y: 2\n      t: 0\n    - x: 10\n      y: 2\n      t: 3\n  a:\n    - x: 0\n      \
                     y: 0\n      t: 0\n";
        assert_eq!(usual_layout(usual), Some(any_layout(usual).unwrap()));
        for (from, to) in
            [("x: 10", "x: 10 # ten"), ("  a:", "  b:"), ("  a:", "a:"), ("y: 0", "z: 0")]
        {
            assert_eq!(usual_layout(&usual.replace(from, to)), None, "{to}");
        }
    }
}
