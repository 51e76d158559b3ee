//! Where every agent is at every step.

use bothways_search::Length;

use super::{Instance, Objective};
use crate::Cell;

/// A path for each agent, from step 0 to the agent's last arrival. It may be invalid:
/// [`check_plan`](crate::fleet::check_plan) tells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    paths: Vec<Vec<Cell>>,
    objective: Objective,
}

impl Plan {
    /// The most steps that a plan read from a file may have.
    pub const MAX_STEPS: usize = 999_999_999;

    /// A plan of these paths, less the waits at their ends.
    pub fn new(mut paths: Vec<Vec<Cell>>) -> Self {
        for path in &mut paths {
            while matches!(path[..], [.., before, last] if before == last) {
                path.pop();
            }
        }
        Self { paths, objective: Objective::default() }
    }

    /// The same plan, whose [`length`](Length::length) is what it costs under `objective`.
    #[must_use]
    pub fn judged_by(self, objective: Objective) -> Self {
        Self { objective, ..self }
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
        Objective::Makespan.of(self.arrivals())
    }

    /// The steps of all agents' last arrivals, added up.
    pub fn sum_of_costs(&self) -> u64 {
        self.arrivals().map(u64::from).sum()
    }

    /// The moves of all agents, with waits left out.
    pub fn sum_of_moves(&self) -> u64 {
        let steps = self.paths.iter().flat_map(|path| path.array_windows());
        steps.filter(|[from, to]| from != to).count() as u64
    }

    fn arrivals(&self) -> impl Iterator<Item = u32> {
        self.paths.iter().map(|path| path.len().saturating_sub(1) as u32)
    }
}

impl Length for Plan {
    fn length(&self) -> u32 {
        self.objective.of(self.arrivals())
    }
}

/// Where a path is at `step`. Past its end, an agent that `stays` is on its last cell.
#[inline]
pub fn place_at<T: Copy>(path: &[T], step: u32, stays: bool) -> Option<T> {
    path.get(step as usize).or(path.last().filter(|_| stays)).copied()
}
