//! Distances to a goal in one bit a cell.
//!
//! A grid is bipartite, so a move changes the distance by exactly one, and the two candidates differ
//! in their second bit. Whoever knows the distance of one cell can read off its neighbours'.

use super::landmarks::Landmarks;
use super::tiles::bit_of;
use super::{Bfs, Direction, Graph, TILE, Vertex, tile_of};

/// The first guess at a trip exceeds the landmarks' estimate by this many steps and this fraction.
/// It is seldom too low, and each failure multiplies the excess so that few searches are wasted.
const FIRST_EXCESS: u32 = 8;
const EXCESS_FRACTION: u32 = 64;
const EXCESS_GROWTH: u32 = 3;

/// One trip, and the distances to its goal from the tiles that it may use.
pub struct DistanceTable {
    pub start: Vertex,
    pub goal: Vertex,
    /// The steps from start to goal; [`Bfs::FAR`] if there is no way.
    pub length: u32,
    second_bits: Box<[u64]>,
    covered: Box<[bool]>,
    /// Only distances below this are known.
    range: u32,
}

impl DistanceTable {
    pub fn bytes(graph: &Graph) -> usize {
        graph.tiles().len() * (size_of::<u64>() + size_of::<bool>())
    }

    /// Searches from the goal, through the tiles that may lie on a way from the start with at most
    /// `margin` steps of detour, which must be 1 or more. The margin [`Bfs::FAR`] covers the
    /// whole board.
    pub fn new(bfs: &mut Bfs, landmarks: &Landmarks, ends: [Vertex; 2], margin: u32) -> Self {
        let estimate = landmarks.estimate(bfs.graph(), ends);
        let mut excess = FIRST_EXCESS + estimate / EXCESS_FRACTION;
        loop {
            let longest = estimate + excess.max(margin);
            let (table, is_final) = Self::within(bfs, landmarks, ends, longest, margin);
            if is_final {
                return table;
            }
            excess = EXCESS_GROWTH * excess.max(margin);
        }
    }

    /// The table of the ways with at most `longest` steps, and whether its length is the true one.
    /// It is if it fits: no tile on a shortest way can then have been left out.
    fn within(
        bfs: &mut Bfs,
        landmarks: &Landmarks,
        [start, goal]: [Vertex; 2],
        longest: u32,
        margin: u32,
    ) -> (Self, bool) {
        let (tiles, target) = (bfs.graph().tiles().len(), landmarks.of_vertex(bfs.graph(), start));
        let mut second_bits = vec![0; tiles].into_boxed_slice();
        let mut covered = vec![false; tiles].into_boxed_slice();
        let (mut length, mut is_clipped) = (Bfs::FAR, false);
        bfs.run(goal, |tile, cells, distance| {
            // A tile is searched whole or not at all, so the distances are those of a smaller board.
            if !covered[tile] {
                if distance + landmarks.of_tile(tile).gap(&target) > longest {
                    is_clipped = true;
                    return false;
                }
                covered[tile] = true;
            }
            second_bits[tile] |= cells * u64::from(distance >> 1 & 1);
            if tile == tile_of(start) && cells & bit_of(start) != 0 {
                length = distance;
            }
            distance < length + margin
        });
        let table = Self { start, goal, length, second_bits, covered, range: length + margin };
        (table, length <= longest || !is_clipped)
    }

    /// The moves from a vertex at `distance` that lead closer to the goal, and those that lead away
    /// but not off the table. Each is a bit for each direction.
    #[inline]
    pub fn moves(&self, graph: &Graph, vertex: Vertex, distance: u32) -> [u8; 2] {
        let (mut open, mut farther) = (0, 0);
        for direction in Direction::ALL {
            let next = graph.beside(vertex, direction);
            open |= u8::from(graph.is_free(next) & self.covered[tile_of(next)]) << direction as u8;
            farther |= u8::from(self.after_move(distance, next) == distance + 1) << direction as u8;
        }
        [open & !farther, if distance + 1 < self.range { open & farther } else { 0 }]
    }

    /// The distance of `next`, a neighbour of a vertex at `distance`.
    #[inline]
    pub fn after_move(&self, distance: u32, next: Vertex) -> u32 {
        (distance + 1).wrapping_sub(2 * ((self.bit(next) ^ (distance + 1) >> 1) & 1))
    }

    /// Whether a move between neighbours gets closer to the goal.
    #[inline]
    pub fn leads_home(&self, from: Vertex, to: Vertex) -> bool {
        // The checkerboard colours give the lowest bit of the distance.
        let is_odd = (from ^ self.goal) ^ (from ^ self.goal) >> 3;
        (self.bit(from) ^ self.bit(to) ^ is_odd) & 1 != 0
    }

    /// A shortest path from the start to the goal.
    pub fn shortest_path(&self, graph: &Graph) -> impl Iterator<Item = Vertex> {
        let closer = move |&from: &Vertex| {
            let mut around = graph.neighbours(from);
            around.find(|&to| self.covered[tile_of(to)] && self.leads_home(from, to))
        };
        std::iter::successors(Some(self.start), closer)
    }

    #[inline]
    fn bit(&self, vertex: Vertex) -> u32 {
        (self.second_bits[tile_of(vertex)] >> (vertex as usize % TILE)) as u32
    }
}
