//! The breadth-first search behind a table of distances without lanes, four tiles at a time.
//!
//! Each layer has one colour of the checkerboard, so it is simply the unseen cells of that colour
//! that have a reached neighbour. A block of 2 x 2 tiles finds its own with a few vector operations.
//! It sleeps while it has none, and wakes when a layer comes up to its edge.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};
use fearless_simd_macros::simd;

use super::leg::{Distances, Survey};
use super::tiles::{SIDE, bit_of};
use super::{Bfs, Direction, Graph, TILE, Vertex};

const CHECKERBOARD: u64 = 0xaa55_aa55_aa55_aa55;

/// Reusable room for searches of one graph. A search costs time only for the blocks that it reaches.
pub struct Wave<'a> {
    graph: &'a Graph,
    level: Level,
    /// Row by row, inside a border of empty ones.
    blocks: Vec<Block>,
    across: usize,
    /// The blocks of the even and of the odd layer, with a spare place for a branch-free push.
    layers: [Vec<u32>; 2],
    touched: Vec<usize>,
}

/// Four tiles, row by row, with a word of each field for each.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Block {
    reached: [u64; 4],
    /// The unseen cells while it sleeps, and none while it is awake.
    waiting: [u64; 4],
    unseen: [u64; 4],
    /// The cells whose distance has its second bit set.
    second_bits: [u64; 4],
    /// The first distance at which the tile may no longer be entered.
    closes: [u64; 4],
    tiles: [u32; 4],
}

impl Block {
    fn reset(&mut self, graph: &Graph) {
        let free = self.tiles.map(|tile| graph.tiles()[tile as usize].free);
        *self = Self { waiting: free, unseen: free, tiles: self.tiles, ..Self::default() };
    }

    #[inline(always)]
    fn wake(&mut self, closes: impl Fn(usize) -> u32) {
        self.waiting = [0; 4];
        for (tile, slot) in self.tiles.into_iter().zip(&mut self.closes) {
            *slot = closes(tile as usize).into();
        }
    }

    /// Takes its part of the layer from the cells `near` reached ones, and adds those of closed tiles
    /// to `refused`. Returns that part, and whether it stays awake.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        near: u64x4<S>,
        colour: u64,
        distance: u32,
        refused: &mut u64x4<S>,
    ) -> (u64x4<S>, bool) {
        let load = |words| u64x4::simd_from(near.simd, words);
        let (reached, unseen) = (load(self.reached), load(self.unseen));
        let (offered, is_awake) = (near & unseen & colour, is_any(near & unseen));
        let is_closed = load(self.closes).simd_le(u64::from(distance)) & reached.simd_eq(0);
        let cells = is_closed.select(load([0; 4]), offered);
        *refused |= offered ^ cells;
        (self.reached, self.unseen) = ((reached | cells).into(), (unseen ^ offered).into());
        let all_if = |condition| u64::MAX * u64::from(condition);
        self.second_bits = (load(self.second_bits) | (cells & all_if(distance & 2 != 0))).into();
        self.waiting = (unseen & all_if(!is_awake)).into();
        (cells, is_awake)
    }
}

impl<'a> Wave<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let [across, down] = graph.size().map(|cells| cells.div_ceil(2 * SIDE) as usize + 2);
        let mut blocks = vec![Block::default(); across * down];
        for tile in 1..graph.tiles().len() {
            let (block, word) = locate(graph, across, (tile * TILE) as Vertex);
            blocks[block].tiles[word] = tile as u32;
        }
        blocks.iter_mut().for_each(|block| block.reset(graph));
        let layers = [0, 1].map(|_| vec![0; blocks.len() + 1]);
        Self { graph, level: Level::new(), blocks, across, layers, touched: Vec::new() }
    }

    /// Searches from the goal until `margin` steps past the start, and enters a tile only at a
    /// distance below `closes(tile)`.
    #[inline]
    pub fn run(&mut self, ends: [Vertex; 2], margin: u32, closes: impl Fn(usize) -> u32) -> Survey {
        let (length, is_clipped) =
            dispatch!(self.level, simd => spread(simd, self, ends, margin, closes));
        let tiles = self.graph.tiles().len();
        let (mut bits, mut covered) = (vec![0; tiles], vec![false; tiles]);
        for block in self.touched.drain(..) {
            let block = &mut self.blocks[block];
            for (word, tile) in block.tiles.into_iter().enumerate() {
                bits[tile as usize] |= block.second_bits[word];
                covered[tile as usize] |= block.reached[word] != 0;
            }
            block.reset(self.graph);
        }
        Survey {
            length,
            distances: Distances::SecondBits(bits.into()),
            covered: covered.into(),
            is_clipped,
        }
    }
}

/// The block of a vertex, and its tile's place in it.
fn locate(graph: &Graph, across: usize, vertex: Vertex) -> (usize, usize) {
    let cell = graph.cell(vertex);
    let [x, y] = [cell.x, cell.y].map(|at| (at / SIDE) as usize);
    ((y / 2 + 1) * across + x / 2 + 1, y % 2 * 2 + x % 2)
}

/// Returns the length, and whether it came to a tile that had closed. Mispredicted branches would
/// take most of its time, so there is one only to wake a block.
#[simd]
fn spread<S: Simd>(
    simd: S,
    wave: &mut Wave,
    [start, goal]: [Vertex; 2],
    margin: u32,
    closes: impl Fn(usize) -> u32,
) -> (u32, bool) {
    let Wave { graph, blocks, across, layers: [even, odd], touched, .. } = wave;
    let (blocks, across, none) = (&mut blocks[..], *across, u64x4::splat(simd, 0));
    let (mut layer, mut next) = (&mut even[..], &mut odd[..]);
    let (last, first) = (locate(graph, across, start), locate(graph, across, goal));
    let mut source = u64x4::from_fn(simd, |word| u64::from(word == first.1) * bit_of(goal));
    let mut colour = if bit_of(goal) & CHECKERBOARD == 0 { !CHECKERBOARD } else { CHECKERBOARD };
    let (mut length, mut refused) = (if start == goal { 0 } else { Bfs::FAR }, none);
    let (mut size, mut distance) = (1, 0);
    layer[0] = first.0 as u32;
    touched.push(first.0);
    blocks[first.0].wake(&closes);
    while size > 0 && distance <= length + margin {
        let mut next_size = 0;
        for &block in &layer[..size] {
            let block = block as usize;
            let around = [block + 1, block - 1, block + across, block - across];
            let others = around.map(
                #[inline(always)]
                |other| &blocks[other],
            );
            let reached = u64x4::simd_from(simd, blocks[block].reached);
            let near = source | union(beside(reached, others, |it| it.reached));
            let alarms = beside(none, others, |it| it.waiting);
            let (cells, is_awake) = blocks[block].advance(near, colour, distance, &mut refused);
            next[next_size] = block as u32;
            next_size += usize::from(is_awake);
            if is_any(cells & union(alarms)) {
                let mut ways = 0_u32;
                for (way, alarm) in alarms.into_iter().enumerate() {
                    ways |= u32::from(is_any(cells & alarm)) << way;
                }
                while ways != 0 {
                    let other = around[ways.trailing_zeros() as usize];
                    blocks[other].wake(&closes);
                    touched.push(other);
                    next[next_size] = other as u32;
                    (next_size, ways) = (next_size + 1, ways & (ways - 1));
                }
            }
        }
        if blocks[last.0].reached[last.1] & bit_of(start) != 0 {
            length = length.min(distance);
        }
        std::mem::swap(&mut layer, &mut next);
        (size, distance, colour, source) = (next_size, distance + 1, !colour, none);
    }
    (length, is_any(refused))
}

#[inline(always)]
fn is_any<S: Simd>(cells: u64x4<S>) -> bool {
    cells.simd_ne(0).any_true()
}

/// By direction, the cells of a block whose neighbour that way is in `own`, or in the `set` of a
/// block `around`.
#[inline(always)]
fn beside<S: Simd>(
    own: u64x4<S>,
    around: [&Block; 4],
    set: impl Fn(&Block) -> [u64; 4],
) -> [u64x4<S>; 4] {
    let [east, west, south, north] = around.map(
        #[inline(always)]
        |it| u64x4::simd_from(own.simd, set(it)),
    );
    let [right, left] = [Direction::East.edge(), Direction::West.edge()];
    [
        (own >> 1 & !right) | (own.slide_within_blocks::<1>(east) << 7 & right),
        (own << 1 & !left) | (west.slide_within_blocks::<1>(own) >> 7 & left),
        (own >> 8) | (own.slide::<2>(south) << 56),
        (own << 8) | (north.slide::<2>(own) >> 56),
    ]
}

#[inline(always)]
fn union<S: Simd>([east, west, south, north]: [u64x4<S>; 4]) -> u64x4<S> {
    east | west | south | north
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;
    use crate::fleet::graph::leg::against_lanes;

    #[test]
    fn a_wave_agrees_with_the_plain_search() {
        let mut rng = fastrand::Rng::with_seed(1);
        for level in [Level::new(), Level::baseline()].repeat(40) {
            let (width, height, walls) = (rng.usize(1..90), rng.usize(1..90), rng.u32(..42));
            let grid = Grid::from_fn(width, height, |_| rng.u32(..100) >= walls).unwrap();
            let graph = Graph::new(&grid);
            let vertices = Vec::from_iter(graph.vertices());
            let (mut wave, mut bfs) = (Wave { level, ..Wave::new(&graph) }, Bfs::new(&graph));
            for _ in (0..5).filter(|_| !vertices.is_empty()) {
                let ends = [0, 1].map(|_| vertices[rng.usize(..vertices.len())]);
                let (margin, latest) = ([1, 12, Bfs::FAR][rng.usize(..3)], rng.u32(1..2000));
                let closes = Vec::from_iter(graph.tiles().iter().map(|_| 1 + rng.u32(..latest)));
                let found = wave.run(ends, margin, |tile| closes[tile]);
                let plain = against_lanes(&mut bfs, ends, margin, |tile| closes[tile]);
                assert_eq!(
                    (found.length, found.covered, found.is_clipped),
                    (plain.length, plain.covered, plain.is_clipped)
                );
                let (Distances::SecondBits(bits), Distances::Whole(steps)) =
                    (found.distances, plain.distances)
                else {
                    unreachable!("each search has its own kind of distances")
                };
                for (vertex, steps) in steps.into_iter().enumerate() {
                    let bit = bits[vertex / TILE] >> (vertex % TILE) & 1;
                    assert_eq!(bit, u64::from(steps.saturating_sub(1) >> 1 & 1));
                }
            }
        }
    }
}
