//! A fleet instance as a file gives it, before its agents are checked.

use super::{InputError, check_names};
use crate::Grid;
use crate::fleet::{Agent, End, Instance, Rules};

/// A board and agents that remember their lines, so that one that does not fit can be pointed at.
#[derive(Clone, Debug)]
pub struct Draft {
    grid: Grid,
    agents: Vec<Agent>,
    /// For each agent, the lines of its start and its goal.
    lines: Vec<[usize; 2]>,
    /// Added to the message about an agent that does not fit.
    pub hint: Option<String>,
}

impl Draft {
    pub fn new(grid: Grid) -> Self {
        Self { grid, agents: Vec::new(), lines: Vec::new(), hint: None }
    }

    pub fn agent_count(&self) -> usize {
        self.agents.len()
    }

    pub fn push(&mut self, agent: Agent, lines: [usize; 2]) -> Result<(), InputError> {
        if self.agents.len() == Instance::MAX_AGENTS {
            let cause = format!("the file is past the limit of {} agents", Instance::MAX_AGENTS);
            return Err(InputError::at(lines[0], cause));
        }
        self.agents.push(agent);
        self.lines.push(lines);
        Ok(())
    }

    /// For a format that lets its user choose the names.
    pub fn check_names(&self) -> Result<(), InputError> {
        check_names(&self.agents).map_err(|error| InputError::at(self.lines[error.agent][0], error))
    }

    /// The instance of the first `count` agents, or of all.
    pub fn finish(mut self, count: Option<usize>, rules: Rules) -> Result<Instance, InputError> {
        let held = self.agents.len();
        let Some(&[last_line, _]) = self.lines.last() else {
            return Err(InputError::new("the file holds no agents"));
        };
        if let Some(count) = count.filter(|&count| count > held) {
            let cause = format!("{count} agents were asked for, but the file ends after {held}");
            return Err(InputError::at(last_line, cause));
        }
        self.agents.truncate(count.unwrap_or(held));
        let ends: Vec<_> =
            self.agents.iter().map(|agent| [agent.start, agent.destination()]).collect();
        Instance::new(self.grid, self.agents, rules).map_err(|error| {
            let end = usize::from(error.end == End::Goal);
            let line = self.lines[error.agent][end];
            let rival = (0..error.agent).find(|&other| ends[other][end] == ends[error.agent][end]);
            let cause = match (rival, &self.hint) {
                (Some(rival), _) => {
                    format!("{error} (lines {} and {line})", self.lines[rival][end])
                }
                (None, Some(hint)) => format!("{error}; {hint}"),
                (None, None) => error.to_string(),
            };
            InputError::at(line, cause)
        })
    }
}
