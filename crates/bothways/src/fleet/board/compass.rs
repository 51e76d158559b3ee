//! Distances to a goal in one bit a cell.
//!
//! A grid is bipartite, so a move changes the distance by exactly one, and the two candidates differ
//! in their second bit. Whoever knows the distance of one cell can read off its neighbours'.

use super::{Flood, TILE, Vertex, tile_of};

pub struct Compass {
    second_bits: Box<[u64]>,
    range: u32,
}

impl Compass {
    /// The compass of `goal`, which reaches `margin` steps farther than `start`, and the distance of
    /// `start`.
    pub fn survey(
        flood: &mut Flood,
        tiles: usize,
        [start, goal]: [Vertex; 2],
        margin: u32,
    ) -> (Self, u32) {
        let (mut second_bits, mut trip) = (vec![0; tiles].into_boxed_slice(), Flood::FAR);
        flood.run(goal, |tile, cells, distance| {
            second_bits[tile] |= cells * u64::from(distance >> 1 & 1);
            if tile == tile_of(start) && cells >> (start as usize % TILE) & 1 != 0 {
                trip = distance;
            }
            distance < trip + margin
        });
        (Self { second_bits, range: trip + margin }, trip)
    }

    /// The compass can be read only at vertices nearer to the goal than this.
    #[inline]
    pub fn range(&self) -> u32 {
        self.range
    }

    /// The distance of `next`, a neighbour of a vertex at `distance`.
    #[inline]
    pub fn after_move(&self, distance: u32, next: Vertex) -> u32 {
        distance + 1 - 2 * ((self.bit(next) ^ (distance + 1) >> 1) & 1)
    }

    /// Whether a move between neighbours gets closer to `goal`.
    #[inline]
    pub fn descends(&self, goal: Vertex, from: Vertex, to: Vertex) -> bool {
        // The checkerboard colours give the lowest bit of the distance.
        let is_odd = (from ^ goal) ^ (from ^ goal) >> 3;
        (self.bit(from) ^ self.bit(to) ^ is_odd) & 1 != 0
    }

    #[inline]
    fn bit(&self, vertex: Vertex) -> u32 {
        (self.second_bits[tile_of(vertex)] >> (vertex as usize % TILE)) as u32
    }
}
