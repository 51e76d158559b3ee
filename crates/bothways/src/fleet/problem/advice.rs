//! What the search for plans and the search for bounds tell each other.

use crate::fleet::graph::Vertex;

/// Where plans keep failing, which is where a bound may be found.
#[derive(Default)]
pub struct Conflicts {
    /// The agents that collide, worst first.
    pub agents: Vec<usize>,
    /// The vertices where they collide, worst first, each with its share of all collisions.
    pub vertices: Vec<(Vertex, f32)>,
}

/// A way to get everyone through a corridor in time: who is on `vertex` at which step.
pub struct Appointments {
    pub horizon: u32,
    pub vertex: Vertex,
    pub visits: Vec<(usize, u32)>,
}
