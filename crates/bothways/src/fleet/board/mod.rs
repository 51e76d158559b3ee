//! The instance as the solvers see it: a tiled graph, and each agent's way home.

mod atlas;
mod compass;
mod flood;
mod graph;
mod landmarks;
mod problem;
#[cfg(test)]
mod tests;

pub(super) use atlas::Atlas;
pub(super) use compass::Compass;
pub(super) use flood::Flood;
pub(super) use graph::{Direction, Graph, TILE, Vertex, tile_of};
pub(super) use problem::{Path, Problem, makespan};
