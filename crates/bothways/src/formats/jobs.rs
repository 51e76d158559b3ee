//! What every format of jobs shares: the keys that say where an agent ends, and lists of goals that
//! many agents have in common.

use std::io;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Deserializer};

use crate::fleet::{Agent, Goal, Instance};
use crate::{Cell, Grid};

/// Where an agent ends, as a file or a call states it.
#[derive(Clone, Debug, Default)]
pub struct GoalKeys {
    /// `None` if it is left out, and `Some(None)` if it is null.
    pub goal: Option<Option<Cell>>,
    /// The cells of which any will do.
    pub potential_goals: Option<Arc<[Cell]>>,
    /// Whether the agent never moves.
    pub fixed: bool,
}

impl GoalKeys {
    /// The goal of an agent that starts on `start`. A null or an empty list gives way to any other
    /// key, since a program that exports a table writes every key for every agent.
    ///
    /// # Errors
    ///
    /// If the keys contradict each other or all are missing. The cause follows the words "the agent".
    pub fn resolve(self, start: Cell) -> Result<Goal, &'static str> {
        let is_stated = self.goal.is_some() || self.potential_goals.is_some();
        let list = self.potential_goals.filter(|list| !list.is_empty());
        match (self.goal.flatten(), list, self.fixed) {
            (Some(_), Some(_), _) => Err("has both a goal and potential goals; keep one"),
            (_, Some(_), true) => Err("is fixed, so it can have no potential goals"),
            (Some(goal), _, true) if goal != start => {
                Err("is fixed, but its goal is not its start")
            }
            (_, _, true) => Ok(Goal::Fixed),
            (Some(goal), ..) => Ok(Goal::At(goal)),
            (_, Some(list), _) => Ok(Goal::AnyOf(list)),
            _ if is_stated => Ok(Goal::Anywhere),
            _ => Err("has no `goal`; write `goal: null` if it may end anywhere"),
        }
    }
}

/// Reads a field in which null differs from leaving it out.
pub(super) fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

/// Makes equal lists of goals share their memory, by which the solver knows them for one.
#[derive(Debug, Default)]
pub struct GoalLists(HashSet<Arc<[Cell]>>);

impl GoalLists {
    /// The one copy of `cells`.
    pub fn share(&mut self, cells: &[Cell]) -> Arc<[Cell]> {
        self.0.get(cells).cloned().unwrap_or_else(|| {
            let list = Arc::<[Cell]>::from(cells);
            self.0.insert(list.clone());
            list
        })
    }
}

/// The lists of goals of a fleet, for a writer that spells each out once.
pub(super) struct SharedLists<'a> {
    /// In the order of their first agents.
    pub distinct: Vec<&'a [Cell]>,
    /// For each agent, where its list is among them.
    pub of_agent: Vec<Option<usize>>,
}

impl<'a> SharedLists<'a> {
    pub fn of(agents: &'a [Agent]) -> Self {
        let mut distinct = Vec::new();
        let (mut by_address, mut by_cells) = (HashMap::default(), HashMap::default());
        let place = |agent: &'a Agent| {
            let Goal::AnyOf(list) = &agent.goal else { return None };
            let append = || {
                distinct.push(&list[..]);
                distinct.len() - 1
            };
            let compare = || *by_cells.entry(&list[..]).or_insert_with(append);
            Some(*by_address.entry(list.as_ptr()).or_insert_with(compare))
        };
        let of_agent = agents.iter().map(place).collect();
        Self { distinct, of_agent }
    }
}

/// Each agent's start and goal, for a `format` that holds nothing else.
pub(super) fn plain_ends(instance: &Instance, format: &str) -> io::Result<Vec<[Cell; 2]>> {
    let ends = |(index, agent): (usize, &Agent)| {
        let job = match agent.goal {
            _ if !agent.via.is_empty() => "has via cells",
            Goal::At(goal) => return Ok([agent.start, goal]),
            Goal::AnyOf(_) => "has potential goals",
            Goal::Anywhere => "has no goal",
            Goal::Fixed => "is fixed",
        };
        let name = instance.name(index);
        Err(io::Error::other(format!("{format} cannot say that agent {name} {job}; use YAML")))
    };
    instance.agents().iter().enumerate().map(ends).collect()
}

/// A hint for the message about an agent that does not fit, if most agents start on walls.
pub fn inversion_hint(grid: &Grid, agents: &[Agent]) -> Option<String> {
    let is_walled = |agent: &&Agent| grid.contains(agent.start) && !grid.is_free(agent.start);
    let (walled, all) = (agents.iter().filter(is_walled).count(), agents.len());
    let hint =
        || format!("{walled} of the {all} agents start on walls, so the floor looks inverted");
    (walled > 1 && 2 * walled > all).then(hint)
}
