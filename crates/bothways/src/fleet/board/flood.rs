//! Breadth-first search that advances a whole tile's frontier with a few word operations.

use super::Direction::{East, North, South, West};
use super::{Graph, TILE, Vertex, tile_of};

/// Reusable room for floods of one graph. A flood costs time only for the tiles that it reaches.
pub struct Flood<'a> {
    graph: &'a Graph,
    tiles: Vec<Wet>,
    /// The tiles of the even and of the odd layer, with a spare place for a branch-free push.
    layers: [Vec<u32>; 2],
    touched: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Wet {
    dry: u64,
    frontiers: [u64; 2],
    touched: bool,
}

impl<'a> Flood<'a> {
    /// The distance of a vertex that a flood does not reach.
    pub const FAR: u32 = u32::MAX / 4;

    pub fn new(graph: &'a Graph) -> Self {
        let dry = |free| Wet { dry: free, frontiers: [0; 2], touched: false };
        let tiles: Vec<_> = graph.tiles().iter().map(|tile| dry(tile.free)).collect();
        let layers = [vec![0; tiles.len() + 1], vec![0; tiles.len() + 1]];
        Self { graph, tiles, layers, touched: Vec::new() }
    }

    /// Makes a vertex a wall for the next flood.
    pub fn block(&mut self, vertex: Vertex) {
        self.tiles[tile_of(vertex)].dry &= !(1 << (vertex as usize % TILE));
        self.touched.push(tile_of(vertex) as u32);
    }

    /// Calls `visit(tile, cells, distance)` for all cells, nearest to `source` first. The flood goes
    /// on only from the calls that return true.
    #[inline]
    pub fn run(&mut self, source: Vertex, mut visit: impl FnMut(usize, u64, u32) -> bool) {
        let (tiles, shapes) = (&mut self.tiles[..], self.graph.tiles());
        let [even, odd] = &mut self.layers;
        let (mut layer, mut next) = (&mut even[..], &mut odd[..]);
        let (first, cell) = (&mut tiles[tile_of(source)], 1 << (source as usize % TILE));
        (first.dry, first.frontiers[0]) = (first.dry & !cell, cell);
        layer[0] = tile_of(source) as u32;
        let (mut size, mut distance) = (1, 0);
        while size > 0 {
            let (now, mut next_size) = (distance as usize & 1, 0);
            for &tile in &layer[..size] {
                let wet = &mut tiles[tile as usize];
                let cells = std::mem::take(&mut wet.frontiers[now]);
                if !std::mem::replace(&mut wet.touched, true) {
                    self.touched.push(tile);
                }
                if !visit(tile as usize, cells, distance) {
                    continue;
                }
                let mut offer = |tile: u32, cells: u64| {
                    let wet = &mut tiles[tile as usize];
                    let (fresh, queued) = (cells & wet.dry, wet.frontiers[now ^ 1]);
                    (wet.dry, wet.frontiers[now ^ 1]) = (wet.dry ^ fresh, queued | fresh);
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
            let wet = &mut tiles[tile as usize];
            (wet.dry, wet.touched) = (shapes[tile as usize].free, false);
        }
    }

    /// Calls `visit(vertex, distance)` for each vertex within `radius` of `source`, nearest first.
    pub fn each(&mut self, source: Vertex, radius: u32, mut visit: impl FnMut(Vertex, u32)) {
        self.run(source, |tile, mut cells, distance| {
            while cells != 0 {
                visit((tile * TILE) as Vertex + cells.trailing_zeros(), distance);
                cells &= cells - 1;
            }
            distance < radius
        });
    }

    pub fn distance(&mut self, source: Vertex, target: Vertex) -> u32 {
        let mut found = Self::FAR;
        self.run(source, |tile, cells, distance| {
            if tile == tile_of(target) && cells >> (target as usize % TILE) & 1 != 0 {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fleet::board::Compass;
    use crate::{Cell, Grid};

    #[test]
    fn floods_and_compasses_give_true_distances() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let (width, height, walls) = (rng.usize(1..40), rng.usize(1..40), rng.u32(..40));
            let grid = Grid::from_fn(width, height, |_| rng.u32(..100) >= walls).unwrap();
            let graph = Graph::new(&grid);
            let Some(goal) = rng.choice(graph.vertices().collect::<Vec<_>>()) else { continue };
            let mut flood = Flood::new(&graph);
            let (compass, _) =
                Compass::survey(&mut flood, graph.tiles().len(), [goal; 2], Flood::FAR);
            let distances = flood.distances(goal);
            for cell @ Cell { x, y } in grid.free_cells() {
                let around =
                    [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]
                        .map(Cell::from);
                let around: Vec<_> = around
                    .into_iter()
                    .filter(|&next| grid.is_free(next))
                    .map(|next| graph.vertex(next))
                    .collect();
                let (vertex, distance) =
                    (graph.vertex(cell), distances[graph.vertex(cell) as usize]);
                assert_eq!(graph.neighbours(vertex).collect::<Vec<_>>(), around);
                let by_neighbours = around
                    .iter()
                    .map(|&next| distances[next as usize] + 1)
                    .fold(Flood::FAR, u32::min);
                assert_eq!(distance, if vertex == goal { 0 } else { by_neighbours });
                for &next in around.iter().filter(|_| distance < Flood::FAR) {
                    assert_eq!(compass.after_move(distance, next), distances[next as usize]);
                    assert_eq!(
                        compass.descends(goal, vertex, next),
                        distances[next as usize] < distance
                    );
                }
            }
        }
    }
}
