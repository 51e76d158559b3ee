//! A fleet instance as a file gives it, before its agents are checked.

use super::{InputError, Remedy, check_names, inversion_hint};
use crate::Grid;
use crate::fleet::{Agent, End, Instance, Rules};

/// A board and agents that remember their lines, so that one that does not fit can be pointed at.
#[derive(Clone, Debug)]
pub struct Draft {
    grid: Grid,
    agents: Vec<Agent>,
    /// For each agent, the lines of its start, its `via` cells and its goal.
    lines: Vec<[usize; 3]>,
    /// Added to the message about an agent that does not fit.
    pub hint: Option<String>,
}

impl Draft {
    pub fn new(grid: Grid) -> Self {
        Self { grid, agents: Vec::new(), lines: Vec::new(), hint: None }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn agent_count(&self) -> usize {
        self.agents.len()
    }

    pub fn push(&mut self, agent: Agent, lines: [usize; 3]) -> Result<(), InputError> {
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
        let Some(&[last_line, ..]) = self.lines.last() else {
            return Err(InputError::new("the file holds no agents"));
        };
        if let Some(count) = count.filter(|&count| count > held) {
            let cause = format!("{count} agents were asked for, but the file ends after {held}");
            return Err(InputError::at(last_line, cause));
        }
        self.agents.truncate(count.unwrap_or(held));
        let hint = self.hint.or_else(|| inversion_hint(&self.grid, &self.agents));
        // The cells that no two agents may share.
        let own = |agent: &Agent| [Some(agent.start), None, agent.goal.cell()];
        let own: Vec<_> = self.agents.iter().map(own).collect();
        Instance::new(self.grid, self.agents, rules).map_err(|error| {
            let end = error.end as usize;
            let (line, cell) = (self.lines[error.agent][end], own[error.agent][end]);
            let rival = (0..error.agent).find(|&other| cell.is_some() && own[other][end] == cell);
            match (rival.map(|rival| self.lines[rival][end]), hint) {
                (Some(first), _) => InputError {
                    remedy: (error.end == End::Goal).then_some(Remedy::Vanish),
                    ..InputError::at(line, format!("{error} (lines {first} and {line})"))
                },
                (None, Some(hint)) => InputError::at(line, format!("{error}; {hint}")),
                (None, None) => InputError::at(line, error),
            }
        })
    }
}
