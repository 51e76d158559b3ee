//! Quick lower bounds on distances, from the distances to a few far-flung cells.
//!
//! Two cells are at least as far apart as their distances to any landmark differ. After Goldberg and
//! Harrelson, "Computing the shortest path: A* search meets graph theory", 2005.

use bothways_search::{Budget, Charge, Stop};
use foldhash::HashMap;

use super::tiles::{bit_of, vertices_in};
use super::{Bfs, Graph, TILE, Vertex, tile_of};

/// The lanes of a bearing. The first two are the diagonals of the grid, which together give the
/// Manhattan distance, and the others are landmarks.
const LANES: usize = 16;
const DIAGONALS: usize = 2;
/// A landmark costs a search of the whole map, which takes this many ends of trips to repay.
const ENDS_PER_LANDMARK: usize = 64;

/// For each landmark, the least and the greatest distance of some cells from it.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Bearing {
    least: [u16; LANES],
    most: [u16; LANES],
}

impl Bearing {
    /// No way between the cells of the two is shorter.
    #[inline(always)]
    pub fn gap(&self, other: &Self) -> u32 {
        let mut widest = 0;
        for lane in 0..LANES {
            let beyond = self.least[lane].saturating_sub(other.most[lane]);
            widest = widest.max(beyond | other.least[lane].saturating_sub(self.most[lane]));
        }
        widest.into()
    }

    /// Of the square with these two vertices at opposite corners, before any landmark is known.
    fn of_square(graph: &Graph, corners: [Vertex; 2]) -> Self {
        let [first, last] = corners.map(|vertex| graph.cell(vertex));
        let falling = |x: u32, y: u32| (x + u32::from(u16::MAX / 2) - y) as u16;
        let mut bearing = Self { least: [0; LANES], most: [u16::MAX; LANES] };
        (bearing.least[0], bearing.most[0]) =
            ((first.x + first.y) as u16, (last.x + last.y) as u16);
        (bearing.least[1], bearing.most[1]) = (falling(first.x, last.y), falling(last.x, first.y));
        bearing
    }

    /// Takes in one of the cells. They must come nearest first.
    fn note(&mut self, lane: usize, distance: u32) {
        // Capping distances only shrinks their differences.
        let distance = distance.min(u32::from(u16::MAX - 1)) as u16;
        if self.most[lane] == u16::MAX {
            self.least[lane] = distance;
        }
        self.most[lane] = distance;
    }

    /// The distance to the nearest landmark.
    fn remoteness(&self) -> Option<u16> {
        self.most[DIAGONALS..].iter().copied().min()
    }
}

pub struct Landmarks {
    tiles: Vec<Bearing>,
    ends: HashMap<Vertex, Bearing>,
    _memory: Charge,
}

impl Landmarks {
    /// Chooses landmarks among the `ends` of trips, each as far as can be from those before.
    pub fn new(graph: &Graph, ends: &[Vertex], budget: &Budget) -> Result<Self, Stop> {
        let count = graph.tiles().len();
        let _memory = budget.charge((count + 2 * ends.len()) * size_of::<Bearing>())?;
        let corners = |tile: usize| [0, TILE - 1].map(|cell| (tile * TILE + cell) as Vertex);
        let tiles = (0..count).map(|tile| Bearing::of_square(graph, corners(tile))).collect();
        let bearings = ends.iter().map(|&end| (end, Bearing::of_square(graph, [end; 2])));
        let mut landmarks = Self { tiles, ends: bearings.collect(), _memory };

        let (mut bfs, mut ends_by_tile) = (Bfs::new(graph), vec![0; count]);
        ends.iter().for_each(|&end| ends_by_tile[tile_of(end)] |= bit_of(end));
        for lane in (DIAGONALS..LANES).take(ends.len() / ENDS_PER_LANDMARK) {
            budget.poll()?;
            let remoteness = |end: &Vertex| landmarks.ends[end].remoteness();
            let Some(landmark) = ends.iter().copied().max_by_key(remoteness) else { break };
            bfs.run(landmark, |tile, cells, distance| {
                landmarks.tiles[tile].note(lane, distance);
                for end in vertices_in(tile, cells & ends_by_tile[tile]) {
                    landmarks.ends.entry(end).and_modify(|bearing| bearing.note(lane, distance));
                }
                true
            });
        }
        Ok(landmarks)
    }

    /// No way between the two vertices is shorter.
    pub fn estimate(&self, graph: &Graph, [one, other]: [Vertex; 2]) -> u32 {
        self.of_vertex(graph, one).gap(&self.of_vertex(graph, other))
    }

    /// Its gap to a vertex holds for those of its cells that are connected to that vertex.
    #[inline]
    pub fn of_tile(&self, tile: usize) -> &Bearing {
        &self.tiles[tile]
    }

    /// Only the ends of trips know their landmarks.
    pub fn of_vertex(&self, graph: &Graph, vertex: Vertex) -> Bearing {
        self.ends.get(&vertex).copied().unwrap_or_else(|| Bearing::of_square(graph, [vertex; 2]))
    }
}
