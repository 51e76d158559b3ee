//! What all techniques share: the instance in terms of vertices, and the [`Incumbent`] that they improve.

mod advice;
mod incumbent;
mod job;
mod rings;
mod survey;

use std::cmp::Reverse;

use bothways_search::{Budget, Stop};

pub use self::advice::{Appointments, Conflicts};
pub use self::incumbent::{Incumbent, Method};
use self::job::steps_to_lists;
pub use self::job::{Job, Stage};
pub use self::rings::rings;
use super::graph::{Bfs, DistanceTable, Graph, Landmarks, Vertex};
use super::{Instance, Plan, Rules};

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
    /// The steps on from where the jobs end to the nearest goals of their lists, added up.
    to_lists: Option<u64>,
}

impl Problem {
    /// A problem whose jobs' lengths are estimates, until it is [`measured`](Self::measured).
    pub fn new(instance: &Instance, budget: &Budget) -> Result<Self, Stop> {
        let graph = Graph::of(instance);
        let job = |agent| Job::new(instance, agent, &graph);
        let mut jobs: Vec<_> = (0..instance.agents().len()).map(job).collect();
        let ends = jobs.iter().flat_map(Job::legs).flatten().filter(|&end| graph.is_free(end));
        let landmarks = Landmarks::new(&graph, &Vec::from_iter(ends), budget)?;
        for job in &mut jobs {
            job.length = job.legs().map(|ends| landmarks.estimate(&graph, ends)).sum();
        }
        let to_lists = steps_to_lists(instance, &graph, budget)?;
        Ok(Self { graph, rules: instance.rules(), jobs, landmarks, total_length: 0, to_lists })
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

    /// `None` if some job cannot be done. A list of goals counts as its nearest.
    pub fn sum_of_distances(&self) -> Option<u64> {
        (self.longest_length() < Bfs::FAR).then_some(self.total_length + self.to_lists?)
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

    /// An agent's distances around its way on from a vertex and stage, with room for a detour of
    /// `margin` steps. The table counts its stages from there.
    pub fn table(
        &self,
        bfs: &mut Bfs,
        agent: usize,
        from: Vertex,
        stage: Stage,
        margin: u32,
    ) -> DistanceTable {
        let job = &self.jobs[agent];
        DistanceTable::new(
            bfs,
            &self.landmarks,
            (from, &job.via[stage.into()..], job.end()),
            margin,
        )
    }

    /// The memory of an agent's table.
    pub fn table_bytes(&self, agent: usize) -> usize {
        self.jobs[agent].legs().count() * DistanceTable::bytes(&self.graph)
    }

    /// A shortest path on an empty board from a vertex and stage to the end of an agent's job.
    pub fn shortest_path(&self, bfs: &mut Bfs, agent: usize, from: Vertex, stage: Stage) -> Path {
        self.table(bfs, agent, from, stage, 1).shortest_path(&self.graph).collect()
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
