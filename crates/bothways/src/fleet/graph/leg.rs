//! Distances to one vertex, in one bit a cell unless there are lanes.
//!
//! A grid is bipartite, so a move changes the distance by exactly one, and the two candidates differ
//! in their second bit. Whoever knows the distance of one cell can read off its neighbours'. With
//! lanes a move can cost any detour, so distances are kept whole.

use prefetch_index::prefetch_index;

use super::band::{BAND, Band};
use super::landmarks::Landmarks;
use super::tiles::{bit_of, vertices_in};
use super::{Bfs, Direction, Graph, Heading, TILE, Vertex, tile_of};

/// The first guess at a trip exceeds the landmarks' estimate by this many steps and this fraction.
/// It is seldom too low, and each failure multiplies the excess so that few searches are wasted.
const FIRST_EXCESS: u32 = 8;
const EXCESS_FRACTION: u32 = 64;
const EXCESS_GROWTH: u32 = 3;

/// One leg of a trip, and the distances to its goal from the tiles that it may use.
pub struct LegTable {
    pub goal: Vertex,
    /// The steps from start to goal; [`Bfs::FAR`] if there is no way.
    pub length: u32,
    distances: Distances,
    covered: Box<[bool]>,
    /// Only distances below this are known.
    range: u32,
}

/// What a search back from the goal has found.
pub struct Survey {
    pub length: u32,
    pub distances: Distances,
    /// By tile, whether it was entered.
    pub covered: Box<[bool]>,
    /// Whether it came to a tile that had closed.
    pub is_clipped: bool,
}

pub enum Distances {
    /// By tile.
    SecondBits(Box<[u64]>),
    /// By vertex. They count from 1, so that pages never reached are never touched.
    Whole(Box<[u32]>),
}

impl LegTable {
    pub fn bytes(graph: &Graph) -> usize {
        let distances = if graph.has_lanes() { TILE * size_of::<u32>() } else { size_of::<u64>() };
        graph.tiles().len() * (distances + size_of::<bool>())
    }

    /// Searches from the goal, through the tiles that may lie on a way from the start with at most
    /// `margin` steps of detour, which must be 1 or more. The margin [`Bfs::FAR`] covers the
    /// whole board.
    pub fn new(bfs: &mut Bfs, landmarks: &Landmarks, ends: [Vertex; 2], margin: u32) -> Self {
        let estimate = landmarks.estimate(bfs.graph(), ends);
        let mut excess = FIRST_EXCESS + estimate / EXCESS_FRACTION;
        if let Some(band) = Band::between(bfs.graph(), ends, estimate).filter(|_| margin <= BAND) {
            let (table, _) =
                Self::within(bfs, landmarks, ends, estimate + margin, margin, Some(band));
            if table.length == estimate {
                return table;
            }
        }
        loop {
            let longest = estimate + excess.max(margin);
            let (table, is_final) = Self::within(bfs, landmarks, ends, longest, margin, None);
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
        ends: [Vertex; 2],
        longest: u32,
        margin: u32,
        band: Option<Band>,
    ) -> (Self, bool) {
        let (graph, [start, goal]) = (bfs.graph(), ends);
        let target = landmarks.of_vertex(graph, start);
        // A tile is searched whole or not at all, so the distances are those of a smaller board.
        let closes = |tile| match band {
            Some(band) if !band.holds(graph, tile) => 0,
            _ => (longest + 1).saturating_sub(landmarks.of_tile(tile).gap(&target)),
        };
        let Survey { length, distances, covered, is_clipped } = if graph.has_lanes() {
            against_lanes(bfs, ends, margin, closes)
        } else {
            bfs.wave().run(ends, margin, closes)
        };
        let table = Self { goal, length, distances, covered, range: length + margin };
        (table, length <= longest || !is_clipped)
    }

    /// The moves from a vertex at `distance` that lead closer to the goal, and those
    /// that lead away but not off the table. Each is a bit for each direction.
    #[inline]
    pub fn moves(&self, graph: &Graph, vertex: Vertex, distance: u32) -> [u8; 2] {
        let (mut known, mut farther) = (0, 0);
        for direction in Direction::ALL {
            let next = graph.beside(vertex, direction);
            let (is_known, is_farther) = match &self.distances {
                Distances::SecondBits(bits) => {
                    (self.covered[tile_of(next)], (bit(bits, next) ^ (distance + 1) >> 1) & 1 == 0)
                }
                Distances::Whole(steps) => {
                    (steps[next as usize] > 0, steps[next as usize] > distance)
                }
            };
            known |= u8::from(is_known & graph.allows(vertex, direction)) << direction as u8;
            farther |= u8::from(is_farther) << direction as u8;
        }
        [known & !farther, if distance + 1 < self.range { known & farther } else { 0 }]
    }

    /// The distance of `next`, a neighbour of a vertex at `distance`.
    #[inline]
    pub fn after_move(&self, distance: u32, next: Vertex) -> u32 {
        match &self.distances {
            Distances::SecondBits(bits) => {
                (distance + 1).wrapping_sub(2 * ((bit(bits, next) ^ (distance + 1) >> 1) & 1))
            }
            Distances::Whole(steps) => steps[next as usize] - 1,
        }
    }

    #[inline]
    pub fn prefetch(&self, vertex: Vertex) {
        match &self.distances {
            Distances::SecondBits(bits) => prefetch_index(bits, tile_of(vertex)),
            Distances::Whole(steps) => prefetch_index(steps, vertex as usize),
        }
    }

    /// The steps that a move between neighbours loses; `None` if it cuts off the goal.
    #[inline]
    pub fn setback(&self, from: Vertex, to: Vertex) -> Option<u32> {
        match &self.distances {
            Distances::SecondBits(bits) => {
                // The checkerboard colours give the lowest bit of the distance.
                let is_odd = (from ^ self.goal) ^ (from ^ self.goal) >> 3;
                Some(2 * (!(bit(bits, from) ^ bit(bits, to) ^ is_odd) & 1))
            }
            Distances::Whole(steps) => {
                let (before, after) = (steps[from as usize], steps[to as usize]);
                (after + 1).checked_sub(before).filter(|_| after > 0)
            }
        }
    }
}

/// The same as [`Wave::run`](super::wave::Wave::run), with whole distances.
pub fn against_lanes(
    bfs: &mut Bfs,
    [start, goal]: [Vertex; 2],
    margin: u32,
    closes: impl Fn(usize) -> u32,
) -> Survey {
    let (mut length, mut is_clipped) = (Bfs::FAR, false);
    let mut steps = vec![0; bfs.graph().span()];
    let mut covered = vec![false; bfs.graph().tiles().len()];
    bfs.heading(Heading::Backward).run(goal, |tile, cells, distance| {
        if !covered[tile] && distance >= closes(tile) {
            is_clipped = true;
            return false;
        }
        covered[tile] = true;
        vertices_in(tile, cells).for_each(|vertex| steps[vertex as usize] = distance + 1);
        if tile == tile_of(start) && cells & bit_of(start) != 0 {
            length = distance;
        }
        distance < length + margin
    });
    Survey {
        length,
        distances: Distances::Whole(steps.into()),
        covered: covered.into(),
        is_clipped,
    }
}

#[inline]
fn bit(bits: &[u64], vertex: Vertex) -> u32 {
    (bits[tile_of(vertex)] >> (vertex as usize % TILE)) as u32
}
