//! What all techniques share: the instance in terms of vertices, and the [`Incumbent`] that they improve.

mod advice;
mod incumbent;
mod job;
mod survey;

use std::cmp::Reverse;

use bothways_search::{Budget, Stop};

pub use self::advice::{Appointments, Conflicts};
pub use self::incumbent::{Incumbent, Method};
pub use self::job::{Job, Stage};
use super::graph::{Bfs, DistanceTable, Graph, Landmarks, Vertex};
use super::{Goal, Instance, Plan, Rules};

/// An agent's vertices from step 0 to its last arrival.
pub type Path = Vec<Vertex>;

/// The place of an agent that has vanished or has no path yet.
pub const ABSENT: Vertex = Vertex::MAX;

/// The step of a path's last move.
pub fn arrival(path: &[Vertex]) -> u32 {
    path.array_windows().rposition(|[from, to]| from != to).map_or(0, |step| step as u32 + 1)
}

pub fn makespan(paths: &[Path]) -> u32 {
    paths.iter().map(|path| arrival(path)).max().unwrap_or(0)
}

pub struct Problem {
    pub graph: Graph,
    pub rules: Rules,
    pub jobs: Vec<Job>,
    landmarks: Landmarks,
    total_length: u64,
}

impl Problem {
    /// A problem whose jobs' lengths are estimates, until it is [`measured`](Self::measured).
    pub fn new(instance: &Instance, budget: &Budget) -> Result<Self, Stop> {
        let fixed = instance.agents().iter().filter(|agent| agent.goal == Goal::Fixed);
        let graph = Graph::without(instance.grid(), fixed.map(|agent| agent.start));
        let job = |agent| Job::new(instance, agent, &graph);
        let mut jobs: Vec<_> = (0..instance.agents().len()).map(job).collect();
        let ends: Vec<_> = jobs.iter().flat_map(|job| [job.start, job.goal]).collect();
        let landmarks = Landmarks::new(&graph, &ends, budget)?;
        jobs.iter_mut()
            .for_each(|job| job.length = landmarks.estimate(&graph, [job.start, job.goal]));
        Ok(Self { graph, rules: instance.rules(), jobs, landmarks, total_length: 0 })
    }

    /// The same problem with the `lengths` that [`measure`](Self::measure) found.
    pub fn measured(mut self, lengths: &[u32]) -> Self {
        self.jobs.iter_mut().zip(lengths).for_each(|(job, &length)| job.length = length);
        Self { total_length: lengths.iter().copied().map(u64::from).sum(), ..self }
    }

    pub fn agents(&self) -> usize {
        self.jobs.len()
    }

    /// The sum of the jobs' lengths: a measure of the size of the problem.
    pub fn total_length(&self) -> u64 {
        self.total_length
    }

    pub fn longest_length(&self) -> u32 {
        self.jobs.iter().map(|job| job.length).max().unwrap_or(0)
    }

    /// The agents, with those that have the least slack first.
    pub fn longest_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.agents()).collect();
        order.sort_by_key(|&agent| Reverse(self.jobs[agent].length));
        order
    }

    /// An agent's distances around its way from `from`, with room for a detour of `margin` steps.
    pub fn table(&self, bfs: &mut Bfs, agent: usize, from: Vertex, margin: u32) -> DistanceTable {
        DistanceTable::new(bfs, &self.landmarks, [from, self.jobs[agent].goal], margin)
    }

    /// A shortest path from `from` to an agent's goal on an empty board.
    pub fn shortest_path(&self, bfs: &mut Bfs, agent: usize, from: Vertex) -> Path {
        self.table(bfs, agent, from, 1).shortest_path(&self.graph).collect()
    }

    pub fn paths(&self, plan: &Plan) -> Vec<Path> {
        let vertices = |path: &Vec<_>| path.iter().map(|&cell| self.graph.vertex(cell)).collect();
        plan.paths().iter().map(vertices).collect()
    }

    pub fn plan(&self, paths: &[Path]) -> Plan {
        let cells = |path: &Path| path.iter().map(|&vertex| self.graph.cell(vertex)).collect();
        Plan::new(paths.iter().map(cells).collect())
    }
}
