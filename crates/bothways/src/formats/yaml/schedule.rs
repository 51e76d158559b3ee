//! Plans.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use bothways_search::Budget;
use serde::Deserialize;
use serde_saphyr::Spanned;

use super::syntax::{deserialize, is_bare, line_of, scalar};
use crate::Cell;
use crate::fleet::{Initial, Instance, Plan};
use crate::formats::InputError;
use crate::formats::error::quote;
use crate::formats::names::name_or_number;
use crate::formats::pattern::Pattern;
use crate::formats::tally::Tally;

/// A visit as the solvers write it, on three lines.
const VISIT: Pattern<3> = Pattern::new(["    - x: ", "\n      y: ", "\n      t: "], "\n");

#[derive(Deserialize)]
struct ScheduleFile {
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
struct Timeline {
    line: usize,
    visits: Vec<Visit>,
}

type Timelines = BTreeMap<String, Timeline>;

/// Whether a text may be a schedule, judged without parsing it.
pub fn has_schedule(text: &str) -> bool {
    let keys = ["schedule", "Schedule", "SCHEDULE", "statistics"];
    keys.iter().any(|key| text.contains(key))
}

/// Reads a plan. Its keys are the agents' names or else `agent0`, `agent1` and so on. An agent
/// waits through the steps that its list leaves out.
pub fn parse_schedule(text: &str, instance: &Instance) -> Result<Plan, InputError> {
    let mut timelines = timelines(text)?;
    if timelines.is_empty() {
        return Ok(Plan::new(Vec::new()));
    }
    let paths = keys(instance, &timelines)
        .iter()
        .map(|key| timelines.remove(key).map_or(Vec::new(), |timeline| path(&timeline.visits)))
        .collect();
    match timelines.iter().min_by_key(|(_, timeline)| timeline.line) {
        Some((name, timeline)) => {
            Err(InputError::at(timeline.line, format!("the instance has no agent {}", quote(name))))
        }
        None => Ok(Plan::new(paths)),
    }
}

/// Reads the paths with their names, whoever has those now.
pub fn parse_initial(text: &str) -> Result<Initial, InputError> {
    let named = timelines(text)?.into_iter().map(|(name, it)| (Some(name), path(&it.visits)));
    let (names, paths): (Vec<_>, _) = named.unzip();
    Ok(Initial::new(Plan::new(paths)).named(names))
}

fn timelines(text: &str) -> Result<Timelines, InputError> {
    let usual = usual_layout(text).or_else(|| usual_layout(&text.replace("\r\n", "\n")));
    let timelines = usual.map_or_else(|| any_layout(text), Ok)?;
    let mut tally = Tally::with_implied_cells(text);
    for (name, Timeline { line, visits }) in &timelines {
        let counted = count_cells(visits).and_then(|cells| tally.add_path(cells));
        counted.map_err(|cause| InputError::at(*line, format!("{}: {cause}", quote(name))))?;
    }
    Ok(timelines)
}

/// The key of each agent: its name, unless more of the timelines go by number.
fn keys(instance: &Instance, timelines: &Timelines) -> Vec<String> {
    let agents = instance.agents().iter().enumerate();
    let (names, numbers): (Vec<_>, Vec<_>) = agents
        .map(|(index, agent)| [agent.name.as_deref(), None].map(|it| name_or_number(it, index)))
        .map(Into::into)
        .unzip();
    let found = |keys: &[String]| keys.iter().filter(|&key| timelines.contains_key(key)).count();
    if found(&names) >= found(&numbers) { names } else { numbers }
}

/// The length of the path that `visits` stand for, if they are in order.
fn count_cells(visits: &[Visit]) -> Result<usize, String> {
    if visits.first().is_some_and(|first| first.t != 0) {
        return Err("the first visit is not at t = 0".to_owned());
    }
    match visits.array_windows().find(|[before, after]| before.t >= after.t) {
        Some([before, after]) => Err(format!("t = {} follows t = {}", after.t, before.t)),
        None => Ok(visits.last().map_or(0, |last| (last.t as usize).saturating_add(1))),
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

fn any_layout(text: &str) -> Result<Timelines, InputError> {
    let timelines =
        deserialize::<ScheduleFile>(text, &Budget::unlimited())?.schedule.into_iter().flatten();
    let timeline = |list: Spanned<Option<_>>| Timeline {
        line: line_of(&list),
        visits: list.value.unwrap_or_default(),
    };
    Ok(timelines.map(|(name, list)| (name, timeline(list))).collect())
}

/// Reads the exact layout that the solvers write, and nothing else. A fleet's plan has millions of
/// lines, which take a general YAML parser many seconds.
fn usual_layout(text: &str) -> Option<Timelines> {
    let (head, mut rest) = text.split_once("schedule:\n")?;
    if !head.is_empty() && !is_statistics(head) {
        return None;
    }
    let (mut timelines, mut line) = (Timelines::new(), head.lines().count() + 1);
    while !rest.trim_start_matches('\n').is_empty() {
        let (name, list) = rest.strip_prefix("  ")?.split_once(":\n")?;
        let (mut visits, mut unread) = (Vec::new(), list.as_bytes());
        while let Some([x, y, t]) = VISIT.take(&mut unread) {
            visits.push(Visit { x: x.cast_signed(), y: y.cast_signed(), t });
        }
        let timeline = Timeline { line: line + 2, visits };
        (line, rest) = (line + 1 + 3 * timeline.visits.len(), &list[list.len() - unread.len()..]);
        if !is_bare(name) || timelines.insert(name.to_owned(), timeline).is_some() {
            return None;
        }
    }
    Some(timelines)
}

/// Whether `text` is whole lines of numbers under the key `statistics`.
fn is_statistics(text: &str) -> bool {
    let is_figure = |line: &str| {
        let entry = line.strip_prefix("  ").and_then(|entry| entry.split_once(": "));
        entry.is_some_and(|(key, value)| is_bare(key) && value.parse::<f64>().is_ok())
    };
    let figures = text.strip_prefix("statistics:\n");
    text.ends_with('\n') && figures.is_some_and(|figures| figures.lines().all(is_figure))
}

/// Writes a plan for `instance` that took `runtime` to find.
pub fn write_schedule(
    instance: &Instance,
    plan: &Plan,
    runtime: Duration,
    out: &mut impl Write,
) -> io::Result<()> {
    let (cost, makespan, runtime) = (plan.sum_of_costs(), plan.makespan(), runtime.as_secs_f64());
    writeln!(out, "statistics:\n  cost: {cost}\n  makespan: {makespan}\n  runtime: {runtime:.6}")?;
    writeln!(out, "schedule:")?;
    for (index, (agent, path)) in instance.agents().iter().zip(plan.paths()).enumerate() {
        writeln!(out, "  {}:", scalar(&name_or_number(agent.name.as_deref(), index)))?;
        VISIT.write_each(path.iter().zip(0..).map(|(cell, step)| [cell.x, cell.y, step]), out)?;
    }
    Ok(())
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
        let changes = [
            ("x: 10", "x: 10 # ten"),
            ("  a:", "  b:"),
            ("  a:", "a:"),
            ("y: 0", "z: 0"),
            ("schedule", "  schedule"),
        ];
        for (from, to) in changes {
            assert_eq!(usual_layout(&usual.replace(from, to)), None, "{to}");
        }
    }
}
