//! Where every agent is at every step.

use bothways_search::Length;

use super::Instance;
use crate::Cell;

/// A path for each agent, from step 0 to the agent's last arrival. It may be invalid:
/// [`check_plan`](crate::fleet::check_plan) tells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    paths: Vec<Vec<Cell>>,
}

impl Plan {
    /// The most steps that a plan read from a file may have.
    pub const MAX_STEPS: usize = 1_000_000;

    /// A plan of these paths, less the waits at their ends.
    pub fn new(mut paths: Vec<Vec<Cell>>) -> Self {
        for path in &mut paths {
            while matches!(path[..], [.., before, last] if before == last) {
                path.pop();
            }
        }
        Self { paths }
    }

    /// The paths, in the order of the agents.
    pub fn paths(&self) -> &[Vec<Cell>] {
        &self.paths
    }

    /// Where an agent of `instance` is at `step`; `None` once it has vanished, or if it has no path.
    pub fn cell_at(&self, instance: &Instance, agent: usize, step: u32) -> Option<Cell> {
        place_at(self.paths.get(agent)?, step, instance.stays(agent))
    }

    /// The step of the last arrival.
    pub fn makespan(&self) -> u32 {
        self.arrivals().max().unwrap_or(0) as u32
    }

    /// The steps of all agents' last arrivals, added up.
    pub fn sum_of_costs(&self) -> u64 {
        self.arrivals().sum()
    }

    fn arrivals(&self) -> impl Iterator<Item = u64> {
        self.paths.iter().map(|path| path.len().saturating_sub(1) as u64)
    }
}

impl Length for Plan {
    fn length(&self) -> u32 {
        self.makespan()
    }
}

/// Where a path is at `step`. Past its end, an agent that `stays` is on its last cell.
#[inline]
pub fn place_at<T: Copy>(path: &[T], step: u32, stays: bool) -> Option<T> {
    path.get(step as usize).or(path.last().filter(|_| stays)).copied()
}
