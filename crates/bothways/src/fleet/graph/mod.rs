//! The board as the solvers see it: 8 x 8 [`tiles`], breadth-first search over them ([`bfs`]), tables
//! of [`distances`] along a job with a faster search of their own ([`wave`]), and [`landmarks`] that
//! bound any distance from below.

mod band;
mod bfs;
mod direct;
mod distances;
mod landmarks;
mod leg;
#[cfg(test)]
mod tests;
mod tiles;
mod wave;

pub use bfs::{Bfs, Heading};
pub use distances::{DistanceTable, Position};
pub use landmarks::Landmarks;
pub use tiles::{Direction, Graph, TILE, Vertex, tile_of};
