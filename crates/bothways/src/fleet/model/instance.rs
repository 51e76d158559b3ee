//! A validated problem: a board, its agents and the rules.

use std::fmt;

use foldhash::{HashMap, HashMapExt};

use super::Rules;
use crate::{Cell, Grid};

const SHARED_GOAL_HINT: &str = "; only agents that vanish may (`--vanish`, or `vanish` in code)";

/// One member of a fleet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Agent {
    /// What the input called it. An agent without a name goes by its index.
    pub name: Option<String>,
    /// Where it stands at step 0.
    pub start: Cell,
    /// Where it must end.
    pub goal: Cell,
}

impl Agent {
    /// An agent without a name.
    pub fn new(start: impl Into<Cell>, goal: impl Into<Cell>) -> Self {
        Self { name: None, start: start.into(), goal: goal.into() }
    }
}

/// One of the two ends of an agent's trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Where it begins.
    Start,
    /// Where it must end.
    Goal,
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::Start { "start" } else { "goal" })
    }
}

/// Why agents do not fit a board. It displays as a sentence that names them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InstanceError {
    /// The index of the first agent that does not fit.
    pub agent: usize,
    /// Which of its ends is at fault.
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

    /// Checks that the agents fit the board under the rules.
    ///
    /// # Errors
    ///
    /// If a start or goal is not a free cell or is shared, or there are too many agents.
    pub fn new(grid: Grid, agents: Vec<Agent>, rules: Rules) -> Result<Self, InstanceError> {
        if agents.len() > Self::MAX_AGENTS {
            let (count, most) = (agents.len(), Self::MAX_AGENTS);
            let message = format!("{count} agents are past the limit of {most}");
            return Err(InstanceError { agent: most, end: End::Start, message });
        }
        let instance = Self { grid, agents, rules };
        let mut owners = HashMap::with_capacity(2 * instance.agents.len());
        for (agent, Agent { start, goal, .. }) in instance.agents.iter().enumerate() {
            for (end, cell) in [(End::Start, *start), (End::Goal, *goal)] {
                let message = if !instance.grid.is_free(cell) {
                    instance.misplaced(agent, end, cell)
                } else if let Some(owner) = owners.insert((end == End::Goal, cell), agent)
                    && !(end == End::Goal && rules.vanish)
                {
                    let (owner, agent) = (instance.name(owner), instance.name(agent));
                    let hint = if end == End::Goal { SHARED_GOAL_HINT } else { "" };
                    format!("agents {owner} and {agent} share the {end} {cell}{hint}")
                } else {
                    continue;
                };
                return Err(InstanceError { agent, end, message });
            }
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
    pub fn stays(&self, _agent: usize) -> bool {
        !self.rules.vanish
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

    fn misplaced(&self, agent: usize, end: End, cell: Cell) -> String {
        let grid = &self.grid;
        let place = if grid.contains(cell) {
            "on a wall".to_owned()
        } else {
            format!("off the {} x {} map", grid.width(), grid.height())
        };
        let Agent { start, goal, .. } = self.agents[agent];
        let fits_swapped = [start, goal].iter().all(|cell| grid.is_free(Cell::new(cell.y, cell.x)));
        let hint = if fits_swapped { "; it would fit with x and y swapped" } else { "" };
        format!("the {end} {cell} of agent {} is {place}{hint}", self.name(agent))
    }
}
