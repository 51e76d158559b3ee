//! A plain breadth-first search over the joint states of a few agents.

use bothways_search::{Budget, Stop};
use foldhash::HashSet;

use super::lists::Choosers;
use super::moves::{exits, steps_to};
use crate::fleet::{Agent, Goal, Instance};
use crate::{Cell, Grid};

/// With more agents, the successors of one state alone can use up the effort.
const MOST_AGENTS: usize = 8;
/// The most cells in all agents' distance tables, which take some tens of milliseconds to fill.
const MOST_TABLE_CELLS: usize = 1 << 22;
/// The single moves to try before the solver is the quicker way: about a tenth of a second.
const MOST_MOVES: u64 = 1 << 20;

/// Each agent's cell, or `None` once it has vanished, and the `via` cells that it has left to visit.
type State = Vec<(Option<Cell>, usize)>;

/// Whether no plan ends within `horizon`. A search that is too large ends with [`Stop::Effort`].
pub fn finds_no_plan(
    instance: &Instance,
    floor: &Grid,
    horizon: i64,
    budget: &Budget,
) -> Result<bool, Stop> {
    let agents = Vec::from_iter(instance.agents().iter().filter(|it| it.goal != Goal::Fixed));
    if horizon < 0 {
        return Ok(true);
    }
    if agents.len() > MOST_AGENTS || agents.len() * floor.area() > MOST_TABLE_CELLS {
        return Err(Stop::Effort);
    }
    let to_serve = Choosers::new(instance, floor, budget)?.to_serve();
    let is_home = |state: &State| {
        let fleet = || agents.iter().zip(state);
        let is_on_goal = |agent: &Agent, cell: Option<Cell>| {
            cell.is_none_or(|it| agent.goal.cells().contains(&it))
        };
        let served =
            fleet().filter(|(it, (cell, _))| it.goal.cell().is_none() && is_on_goal(it, *cell));
        fleet().all(|(it, &(cell, left))| {
            left == 0 && (it.goal.cell().is_none() || is_on_goal(it, cell))
        }) && served.count() == to_serve
    };
    let start: State = agents.iter().map(|it| entering(it, Some(it.start), it.via.len())).collect();
    let mut search = JointSearch {
        instance,
        floor,
        agents: &agents,
        budget: budget.share(MOST_MOVES, None),
        to_goal: agents.iter().map(|it| it.goal.cell().map(|goal| steps_to(floor, goal))).collect(),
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

fn entering(agent: &Agent, cell: Option<Cell>, left: usize) -> (Option<Cell>, usize) {
    let ahead = &agent.via[agent.via.len() - left..];
    (cell, left - ahead.iter().take_while(|&&via| Some(via) == cell).count())
}

/// Whether some agents all move, each into the next one's cell.
fn has_ring(before: &State, after: &State) -> bool {
    let ahead = |&agent: &usize| {
        let to = after[agent].0.filter(|&to| Some(to) != before[agent].0)?;
        before.iter().position(|was| was.0 == Some(to))
    };
    (0..before.len())
        .any(|agent| std::iter::successors(Some(agent), ahead).nth(before.len()).is_some())
}

struct JointSearch<'a, Table> {
    instance: &'a Instance,
    floor: &'a Grid,
    /// Those that are not fixed.
    agents: &'a [&'a Agent],
    budget: Budget,
    to_goal: Vec<Option<Table>>,
    /// The steps that may follow those of the frontier.
    steps_left: i64,
    seen: HashSet<State>,
    frontier: Vec<State>,
}

impl<Table: Fn(Cell) -> i64> JointSearch<'_, Table> {
    /// Adds to the frontier each new successor of `before` that begins with `after`.
    fn complete(&mut self, before: &State, after: &mut State) -> Result<(), Stop> {
        self.budget.poll()?;
        let (floor, rules, index) = (self.floor, self.instance.rules(), after.len());
        let Some(&(from, left)) = before.get(index) else {
            if (rules.rotations || !has_ring(before, after)) && self.seen.insert(after.clone()) {
                self.frontier.push(after.clone());
            }
            return Ok(());
        };
        let agent = self.agents[index];
        let stays =
            from.filter(|cell| !(rules.vanish && left == 0 && agent.goal.cells().contains(cell)));
        let moves = stays.into_iter().flat_map(|cell| exits(floor, cell));
        for to in moves.map(Some).chain([stays]) {
            let is_barred = to.is_some_and(|cell| {
                self.to_goal[index].as_ref().map_or(0, |steps| steps(cell)) > self.steps_left
                    || before
                        .iter()
                        .zip(&*after)
                        .any(|(was, is)| is.0 == to || (was.0, is.0) == (to, from))
                    || (!rules.following && to != from && before.iter().any(|was| was.0 == to))
            });
            if !is_barred {
                after.push(entering(agent, to, left));
                self.complete(before, after)?;
                after.pop();
            }
        }
        Ok(())
    }
}
