//! What one agent has to do. Solvers ask a job where it may stop, and never read the rules for that.

use crate::fleet::graph::Vertex;
use crate::fleet::model::place_at;

pub struct Job {
    pub start: Vertex,
    pub goal: Vertex,
    /// The steps that it takes on an empty board, or `Bfs::FAR` if it cannot be done. Until the
    /// problem is measured, this is a lower bound.
    pub length: u32,
    /// Whether the agent holds its last cell for good, rather than vanishing.
    pub stays: bool,
}

impl Job {
    #[inline]
    pub fn may_stop_on(&self, vertex: Vertex) -> bool {
        vertex == self.goal
    }

    /// Whether an agent that stands on `vertex` is gone in the next step.
    #[inline]
    pub fn vanishes_on(&self, vertex: Vertex) -> bool {
        !self.stays && self.may_stop_on(vertex)
    }

    /// Where the agent is at `step` of `path`.
    #[inline]
    pub fn place(&self, path: &[Vertex], step: u32) -> Option<Vertex> {
        place_at(path, step, self.stays)
    }
}
