//! A validated problem: a board, its agents and the rules.

use std::fmt;

use foldhash::{HashMap, HashMapExt};

use super::{Agent, Goal, Rules};
use crate::{Cell, Grid};

const SHARED_GOAL_HINT: &str = ", which only agents that vanish may do";

/// A part of an agent's job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// Where it begins.
    Start,
    /// A cell that it must visit.
    Via,
    /// Where it must end.
    Goal,
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["start", "via cell", "goal"][*self as usize])
    }
}

/// Why agents do not fit a board. It displays as a sentence that names them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InstanceError {
    /// The index of the first agent that does not fit.
    pub agent: usize,
    /// Which part of its job is at fault.
    pub end: End,
    message: String,
}

/// A board with agents whose starts and goals are free and distinct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    grid: Grid,
    agents: Vec<Agent>,
    rules: Rules,
}

impl Instance {
    /// The most agents.
    pub const MAX_AGENTS: usize = 200_000;

    /// The most `via` cells of one agent.
    pub const MAX_VIA: usize = 1000;

    /// Checks that the agents fit the board under the rules.
    ///
    /// # Errors
    ///
    /// If a job names a cell that is not free or that a fixed agent holds, a start or goal is shared,
    /// or a limit is passed.
    pub fn new(grid: Grid, agents: Vec<Agent>, rules: Rules) -> Result<Self, InstanceError> {
        if agents.len() > Self::MAX_AGENTS {
            let (count, most) = (agents.len(), Self::MAX_AGENTS);
            let message = format!("{count} agents are past the limit of {most}");
            return Err(InstanceError { agent: most, end: End::Start, message });
        }
        let instance = Self { grid, agents, rules };
        let mut owners = HashMap::with_capacity(2 * instance.agents.len());
        let is_fixed = |(_, agent): &(usize, &Agent)| agent.goal == Goal::Fixed;
        let fixed = instance.agents.iter().enumerate().filter(is_fixed);
        let fixed = fixed.map(|(index, agent)| (agent.start, index)).collect();
        for agent in 0..instance.agents.len() {
            let checked = instance.check_job(agent, &fixed, &mut owners);
            checked.map_err(|(end, message)| InstanceError { agent, end, message })?;
        }
        Ok(instance)
    }

    /// The board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The agents, in the order of the input.
    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }

    /// How the agents move.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether an agent stays on the board after its last move, rather than vanishing.
    pub fn stays(&self, agent: usize) -> bool {
        !self.rules.vanish || self.agents[agent].goal.cells().is_empty()
    }

    /// Whether there are no lanes, and every agent only has to get to one cell.
    pub fn is_plain(&self) -> bool {
        !self.grid.has_lanes() && self.agents.iter().all(Agent::is_plain)
    }

    /// In how many ways the agents can stand on the board.
    pub(crate) fn placements(&self) -> f64 {
        let cells = self.grid.rows().flatten().filter(|&&is_free| is_free).count();
        (0..self.agents.len()).map(|placed| (cells - placed) as f64).product()
    }

    /// What messages call an agent: its name, or else its index.
    pub fn name(&self, agent: usize) -> String {
        let name = self.agents.get(agent).and_then(|agent| agent.name.clone());
        name.unwrap_or_else(|| agent.to_string())
    }

    /// The same board and rules with only some of the agents.
    pub(crate) fn only(&self, group: &[usize]) -> Self {
        let agents = group.iter().map(|&agent| self.agents[agent].clone()).collect();
        Self { grid: self.grid.clone(), agents, rules: self.rules }
    }

    /// Like [`only`](Self::only), but the fixed agents all stay, after the others.
    pub(crate) fn only_moving(&self, group: &[usize]) -> Self {
        let is_fixed = |agent: &usize| self.agents[*agent].goal == Goal::Fixed;
        let moving = group.iter().copied().filter(|agent| !is_fixed(agent));
        self.only(&Vec::from_iter(moving.chain((0..self.agents.len()).filter(is_fixed))))
    }

    /// Whether some agent has a list of goals.
    pub(crate) fn has_lists(&self) -> bool {
        self.agents.iter().any(|agent| agent.goal.is_list())
    }

    /// The same instance with other goals for some agents. They must fit.
    pub(crate) fn with_goals(&self, goals: impl IntoIterator<Item = (usize, Goal)>) -> Self {
        let mut instance = self.clone();
        goals.into_iter().for_each(|(agent, goal)| instance.agents[agent].goal = goal);
        instance
    }

    /// `fixed` has the cells of fixed agents, and `owners` the starts and goals of earlier ones.
    fn check_job(
        &self,
        agent: usize,
        fixed: &HashMap<Cell, usize>,
        owners: &mut HashMap<(bool, Cell), usize>,
    ) -> Result<(), (End, String)> {
        let (Agent { start, via, goal, .. }, name) = (&self.agents[agent], || self.name(agent));
        if *goal == Goal::Fixed && !via.is_empty() {
            return Err((End::Via, format!("agent {} is fixed, so it can visit no cell", name())));
        }
        if via.len() > Self::MAX_VIA {
            let excess = format!("{} via cells, past the limit of {}", via.len(), Self::MAX_VIA);
            return Err((End::Via, format!("agent {} has {excess}", name())));
        }
        let parts = [(End::Start, &[*start][..]), (End::Via, via), (End::Goal, goal.cells())];
        for (end, cells) in parts {
            let is_needed = end == End::Via || (end == End::Goal && goal.cell().is_some());
            let is_own = end == End::Start || (is_needed && end == End::Goal && !self.rules.vanish);
            for &cell in cells {
                let message = if !self.grid.is_free(cell) {
                    self.misplaced(agent, end, cell)
                } else if is_needed && let Some(&holder) = fixed.get(&cell) {
                    let holder = self.name(holder);
                    format!(
                        "the {end} {cell} of agent {} is under the fixed agent {holder}",
                        name()
                    )
                } else if is_own && let Some(owner) = owners.insert((end == End::Goal, cell), agent)
                {
                    let hint = if end == End::Goal { SHARED_GOAL_HINT } else { "" };
                    format!(
                        "agents {} and {} share the {end} {cell}{hint}",
                        self.name(owner),
                        name()
                    )
                } else {
                    continue;
                };
                return Err((end, message));
            }
        }
        Ok(())
    }

    fn misplaced(&self, agent: usize, end: End, cell: Cell) -> String {
        let grid = &self.grid;
        let place = if grid.contains(cell) {
            "on a wall".to_owned()
        } else {
            format!("off the {} x {} map", grid.width(), grid.height())
        };
        let ends = [cell, self.agents[agent].start, self.agents[agent].destination()];
        let fits_swapped = ends.iter().all(|cell| grid.is_free(Cell::new(cell.y, cell.x)));
        let hint = if fits_swapped { "; it would fit with x and y swapped" } else { "" };
        format!("the {end} {cell} of agent {} is {place}{hint}", self.name(agent))
    }
}
