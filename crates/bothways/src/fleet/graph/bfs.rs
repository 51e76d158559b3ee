//! Breadth-first search that advances a whole tile's frontier with a few word operations.

use super::Direction::{East, North, South, West};
use super::tiles::{bit_of, vertices_in};
use super::{Graph, Vertex, tile_of};

/// Reusable room for searches of one graph. A search costs time only for the tiles that it reaches.
pub struct Bfs<'a> {
    graph: &'a Graph,
    tiles: Vec<Progress>,
    /// The tiles of the even and of the odd layer, with a spare place for a branch-free push.
    layers: [Vec<u32>; 2],
    touched: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Progress {
    unseen: u64,
    frontiers: [u64; 2],
    touched: bool,
}

impl<'a> Bfs<'a> {
    /// The distance of a vertex that a search does not reach.
    pub const FAR: u32 = u32::MAX / 4;

    pub fn new(graph: &'a Graph) -> Self {
        let unseen = |free| Progress { unseen: free, frontiers: [0; 2], touched: false };
        let tiles: Vec<_> = graph.tiles().iter().map(|tile| unseen(tile.free)).collect();
        let layers = [vec![0; tiles.len() + 1], vec![0; tiles.len() + 1]];
        Self { graph, tiles, layers, touched: Vec::new() }
    }

    pub fn graph(&self) -> &'a Graph {
        self.graph
    }

    /// Makes a vertex a wall for the next search.
    pub fn block(&mut self, vertex: Vertex) {
        self.tiles[tile_of(vertex)].unseen &= !bit_of(vertex);
        self.touched.push(tile_of(vertex) as u32);
    }

    /// Calls `visit(tile, cells, distance)` for all cells, nearest to `source` first. The search goes
    /// on only from the calls that return true.
    #[inline]
    pub fn run(&mut self, source: Vertex, mut visit: impl FnMut(usize, u64, u32) -> bool) {
        let (tiles, shapes) = (&mut self.tiles[..], self.graph.tiles());
        let [even, odd] = &mut self.layers;
        let (mut layer, mut next) = (&mut even[..], &mut odd[..]);
        let (first, cell) = (&mut tiles[tile_of(source)], bit_of(source));
        (first.unseen, first.frontiers[0]) = (first.unseen & !cell, cell);
        layer[0] = tile_of(source) as u32;
        let (mut size, mut distance) = (1, 0);
        while size > 0 {
            let (now, mut next_size) = (distance as usize & 1, 0);
            for &tile in &layer[..size] {
                let progress = &mut tiles[tile as usize];
                let cells = std::mem::take(&mut progress.frontiers[now]);
                if !std::mem::replace(&mut progress.touched, true) {
                    self.touched.push(tile);
                }
                if !visit(tile as usize, cells, distance) {
                    continue;
                }
                let mut offer = |tile: u32, cells: u64| {
                    let progress = &mut tiles[tile as usize];
                    let (fresh, queued) = (cells & progress.unseen, progress.frontiers[now ^ 1]);
                    (progress.unseen, progress.frontiers[now ^ 1]) =
                        (progress.unseen ^ fresh, queued | fresh);
                    next[next_size] = tile;
                    next_size += usize::from((queued == 0) & (fresh != 0));
                };
                let [east, west, south, north] = shapes[tile as usize].neighbours;
                let sideways = (cells & !East.edge()) << 1 | (cells & !West.edge()) >> 1;
                offer(tile, sideways | cells << 8 | cells >> 8);
                offer(east, (cells & East.edge()) >> 7);
                offer(west, (cells & West.edge()) << 7);
                offer(south, (cells & South.edge()) >> 56);
                offer(north, (cells & North.edge()) << 56);
            }
            std::mem::swap(&mut layer, &mut next);
            (size, distance) = (next_size, distance + 1);
        }
        for tile in self.touched.drain(..) {
            let progress = &mut tiles[tile as usize];
            (progress.unseen, progress.touched) = (shapes[tile as usize].free, false);
        }
    }

    /// Calls `visit(vertex, distance)` for each vertex within `radius` of `source`, nearest first.
    pub fn each(&mut self, source: Vertex, radius: u32, mut visit: impl FnMut(Vertex, u32)) {
        self.run(source, |tile, cells, distance| {
            vertices_in(tile, cells).for_each(|vertex| visit(vertex, distance));
            distance < radius
        });
    }

    pub fn distance(&mut self, source: Vertex, target: Vertex) -> u32 {
        let mut found = Self::FAR;
        self.run(source, |tile, cells, distance| {
            if tile == tile_of(target) && cells & bit_of(target) != 0 {
                found = distance;
            }
            found == Self::FAR
        });
        found
    }

    /// The distance of every vertex from `source`.
    pub fn distances(&mut self, source: Vertex) -> Vec<u32> {
        let mut distances = vec![Self::FAR; self.graph.span()];
        self.each(source, Self::FAR, |vertex, distance| distances[vertex as usize] = distance);
        distances
    }
}
