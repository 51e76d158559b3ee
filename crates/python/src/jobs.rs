//! The agents of an `Instance`, from its arguments and back.

use std::fmt::Display;

use bothways::Cell;
use bothways::fleet::{Agent, Goal};
use bothways::formats::{self, GoalKeys, GoalLists, NameError};
use foldhash::HashMap;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::arguments::{Object, cell, cells, items, pairs, read};
use crate::errors::value_error;

/// The arguments that describe agents, each with an item for every agent.
pub struct Columns<'a, 'py> {
    pub starts: &'a Object<'py>,
    pub goals: Option<&'a Object<'py>>,
    pub names: Option<&'a Object<'py>>,
    pub via: Option<&'a Object<'py>>,
    pub potential_goals: Option<&'a Object<'py>>,
    pub fixed: Option<&'a Object<'py>>,
}

impl Columns<'_, '_> {
    pub fn agents(&self) -> PyResult<Vec<Agent>> {
        let starts = cells(self.starts, "starts", "agent")?;
        let unnamed = vec![None; starts.len()];
        let names = column(self.names, "names", &unnamed, |agent, name| {
            read::<String>(name, format_args!("names: the name of agent {agent}"), "a string")
        })?;
        let goals = column(self.goals, "goals", &names, |agent, goal| {
            // A data frame has this for an empty cell.
            if goal.extract::<[f64; 2]>().is_ok_and(|pair| pair.iter().all(|it| it.is_nan())) {
                return Ok(None);
            }
            cell(goal, format_args!("goals: the cell of agent {agent}")).map(Some)
        })?;
        let mut via = column(self.via, "via", &names, |agent, list| {
            cell_list(list, format_args!("via: the list of agent {agent}"))
        })?;
        let mut shared = GoalLists::default();
        let mut lists = column(self.potential_goals, "potential_goals", &names, |agent, list| {
            let name = format_args!("potential_goals: the list of agent {agent}");
            Ok(shared.share(&cell_list(list, name)?))
        })?;
        let fixed = column(self.fixed, "fixed", &names, |agent, is_fixed| {
            read(is_fixed, format_args!("fixed: the value of agent {agent}"), "True or False")
        })?;
        let agent = |(index, (start, name)): (usize, (Cell, Option<String>))| {
            let keys = GoalKeys {
                goal: Some(goals[index].flatten()),
                potential_goals: lists[index].take(),
                fixed: fixed[index].unwrap_or(false),
            };
            let goal = keys.resolve(start).map_err(|it| value_error(format!("agent {index} {it}")));
            let agent = Agent::new(start, goal?).via(via[index].take().unwrap_or_default());
            Ok(name.into_iter().fold(agent, Agent::named))
        };
        let agents = starts.into_iter().zip(names).enumerate().map(agent);
        let agents = agents.collect::<PyResult<Vec<_>>>()?;
        let misnamed =
            |error: NameError| value_error(format!("names: agent {}: {error}", error.agent));
        formats::check_names(&agents).map_err(misnamed)?;
        Ok(agents)
    }
}

/// An item or `None` for each agent, from a list of as many, or from a dictionary whose keys are
/// indexes or `names`.
fn column<'py, T>(
    given: Option<&Object<'py>>,
    argument: &str,
    names: &[Option<String>],
    mut convert: impl FnMut(usize, &Object<'py>) -> PyResult<T>,
) -> PyResult<Vec<Option<T>>> {
    let mut convert =
        |agent, item: &Object<'py>| (!item.is_none()).then(|| convert(agent, item)).transpose();
    let mut column: Vec<_> = names.iter().map(|_| None).collect();
    let Some(given) = given else { return Ok(column) };
    let Ok(some) = given.cast::<PyDict>() else {
        let column = items(given, argument, "a list with an item for each agent", convert)?;
        let (agents, count) = (names.len(), column.len());
        let missing = if count < agents { argument } else { "starts" };
        return (count == agents).then_some(column).ok_or_else(|| {
            value_error(format!(
                "starts has length {agents} but {argument} has {count}: \
                 agent {} is missing from {missing}",
                count.min(agents)
            ))
        });
    };
    let named = names.iter().zip(0..).filter_map(|(name, agent)| Some((name.as_ref()?, agent)));
    let named: HashMap<_, usize> = named.collect();
    for (key, item) in some {
        let by_name = || named.get(&key.extract::<String>().ok()?).copied();
        let agent = key.extract().ok().filter(|&agent| agent < names.len()).or_else(by_name);
        let agent = agent.ok_or_else(|| value_error(format!("{argument}: no agent is {key:?}")))?;
        column[agent] = convert(agent, &item)?;
    }
    Ok(column)
}

fn cell_list(list: &Object<'_>, name: impl Display + Copy) -> PyResult<Vec<Cell>> {
    items(list, name, "a list of (x, y) cells", |at, it| {
        cell(it, format_args!("{name}, item {at}"))
    })
}

/// Each agent's list of goals, or `None`. Agents that share a list get one Python list.
pub fn goal_lists<'py>(py: Python<'py>, agents: &[Agent]) -> PyResult<Bound<'py, PyList>> {
    let (all, mut made) = (PyList::empty(py), HashMap::default());
    for agent in agents {
        let list = if let Goal::AnyOf(cells) = &agent.goal { Some(cells) } else { None };
        if let Some(cells) = list.filter(|cells| !made.contains_key(&cells.as_ptr())) {
            made.insert(cells.as_ptr(), PyList::new(py, pairs(cells))?);
        }
        all.append(list.map(|cells| &made[&cells.as_ptr()]))?;
    }
    Ok(all)
}
