//! A plain breadth-first search over the joint states of a few agents.

use bothways_search::{Budget, Stop};
use foldhash::HashSet;

use super::moves::{distances, neighbours};
use crate::Cell;
use crate::fleet::Instance;

/// With more agents, the successors of one state alone can use up the effort.
const MOST_AGENTS: usize = 8;
/// The most cells in all agents' distance tables, which take some tens of milliseconds to fill.
const MOST_TABLE_CELLS: usize = 1 << 22;
/// The single moves to try before the solver is the quicker way: about a tenth of a second.
const MOST_MOVES: u64 = 1 << 20;

/// Each agent's cell, or `None` once it has vanished.
type State = Vec<Option<Cell>>;

/// Whether no plan ends within `horizon`. A search that is too large, or is under rules that this
/// one does not know, ends with [`Stop::Effort`].
pub fn finds_no_plan(instance: &Instance, horizon: i64, budget: &Budget) -> Result<bool, Stop> {
    let (grid, agents) = (instance.grid(), instance.agents());
    if horizon < 0 {
        return Ok(true);
    }
    let knows_the_rules = instance.is_plain() && instance.rules().rotations;
    if !knows_the_rules
        || agents.len() > MOST_AGENTS
        || agents.len() * grid.area() > MOST_TABLE_CELLS
    {
        return Err(Stop::Effort);
    }
    let is_home = |state: &State| {
        state
            .iter()
            .zip(agents)
            .all(|(cell, agent)| cell.is_none_or(|cell| cell == agent.destination()))
    };
    let start: State = agents.iter().map(|agent| Some(agent.start)).collect();
    let mut search = JointSearch {
        instance,
        budget: budget.share(MOST_MOVES, None),
        to_goal: agents.iter().map(|agent| distances(grid, agent.destination())).collect(),
        steps_left: horizon,
        seen: HashSet::from_iter([start.clone()]),
        frontier: vec![start],
    };
    while search.steps_left >= 0 && !search.frontier.is_empty() {
        if search.frontier.iter().any(is_home) {
            return Ok(false);
        }
        search.steps_left -= 1;
        for state in std::mem::take(&mut search.frontier) {
            search.complete(&state, &mut Vec::new())?;
        }
    }
    Ok(true)
}

struct JointSearch<'a, Table> {
    instance: &'a Instance,
    budget: Budget,
    to_goal: Vec<Table>,
    /// The steps that may follow those of the frontier.
    steps_left: i64,
    seen: HashSet<State>,
    frontier: Vec<State>,
}

impl<Table: Fn(Cell) -> i64> JointSearch<'_, Table> {
    /// Adds to the frontier each new successor of `before` that begins with `after`.
    fn complete(&mut self, before: &State, after: &mut State) -> Result<(), Stop> {
        self.budget.poll()?;
        let (instance, agent) = (self.instance, after.len());
        let Some(&from) = before.get(agent) else {
            if self.seen.insert(after.clone()) {
                self.frontier.push(after.clone());
            }
            return Ok(());
        };
        let rules = instance.rules();
        let stays =
            from.filter(|&cell| !(rules.vanish && cell == instance.agents()[agent].destination()));
        let moves = stays.into_iter().flat_map(|cell| neighbours(instance.grid(), cell));
        for to in moves.map(Some).chain([stays]) {
            let is_barred = to.is_some_and(|cell| {
                self.to_goal[agent](cell) > self.steps_left
                    || after.contains(&to)
                    || before.iter().zip(&*after).any(|(&was, &is)| was == to && is == from)
                    || (!rules.following && to != from && before.contains(&to))
            });
            if !is_barred {
                after.push(to);
                self.complete(before, after)?;
                after.pop();
            }
        }
        Ok(())
    }
}
