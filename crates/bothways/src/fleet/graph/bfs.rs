//! Breadth-first search that advances a whole tile's frontier with a few word operations.

use foldhash::HashMap;

use super::tiles::{bit_of, vertices_in};
use super::wave::Wave;
use super::{Direction, Graph, Vertex, tile_of};

/// Reusable room for searches of one graph. A search costs time only for the tiles that it reaches.
pub struct Bfs<'a> {
    graph: &'a Graph,
    heading: Heading,
    tiles: Vec<Progress>,
    /// The tiles of the even and of the odd layer, with a spare place for a branch-free push.
    layers: [Vec<u32>; 2],
    touched: Vec<u32>,
    more_sources: Vec<Vertex>,
    wave: Option<Wave<'a>>,
}

/// How a search treats lanes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Heading {
    /// It ignores them, so its distances bound both others from below.
    Either,
    /// It finds the distances from its source.
    Forward,
    /// It finds the distances to its source.
    Backward,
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
        Self {
            graph,
            heading: Heading::Either,
            tiles,
            layers,
            touched: Vec::new(),
            more_sources: Vec::new(),
            wave: None,
        }
    }

    /// Sets how the next search treats lanes. Later ones ignore them again.
    pub fn heading(&mut self, heading: Heading) -> &mut Self {
        if self.graph.has_lanes() {
            self.heading = heading;
        }
        self
    }

    /// Lets the next search start from `sources` as well as from its own.
    pub fn also_from(&mut self, sources: &[Vertex]) -> &mut Self {
        self.more_sources.extend(sources);
        self
    }

    pub fn graph(&self) -> &'a Graph {
        self.graph
    }

    /// The room for tables of distances, which is made when the first needs it.
    pub(super) fn wave(&mut self) -> &mut Wave<'a> {
        self.wave.get_or_insert_with(|| Wave::new(self.graph))
    }

    /// Makes a vertex a wall for the next search.
    pub fn block(&mut self, vertex: Vertex) {
        self.tiles[tile_of(vertex)].unseen &= !bit_of(vertex);
        self.touched.push(tile_of(vertex) as u32);
    }

    /// Calls `visit(tile, cells, distance)` for all cells, nearest to `source` first. The search goes
    /// on only from the calls that return true.
    #[inline]
    pub fn run(&mut self, source: Vertex, visit: impl FnMut(usize, u64, u32) -> bool) {
        let (graph, heading) = (self.graph, std::mem::replace(&mut self.heading, Heading::Either));
        if heading == Heading::Either && graph.is_free(source) {
            return self.spread(source, |_| [u64::MAX; 4], visit);
        }
        let is_backward = heading == Heading::Backward;
        let open = |tile| if is_backward { graph.entrances(tile) } else { graph.exits(tile) };
        self.spread(source, open, visit);
    }

    /// `open` gives, by direction, the cells of a tile from which the search may go on that way.
    #[inline]
    fn spread(
        &mut self,
        source: Vertex,
        open: impl Fn(usize) -> [u64; 4],
        mut visit: impl FnMut(usize, u64, u32) -> bool,
    ) {
        let (tiles, shapes) = (&mut self.tiles[..], self.graph.tiles());
        let [even, odd] = &mut self.layers;
        let (mut layer, mut next) = (&mut even[..], &mut odd[..]);
        let (mut size, mut distance) = (0, 0);
        for source in self.more_sources.drain(..).chain([source]) {
            let (first, cell) = (&mut tiles[tile_of(source)], bit_of(source));
            layer[size] = tile_of(source) as u32;
            size += usize::from(first.frontiers[0] == 0);
            (first.unseen, first.frontiers[0]) = (first.unseen & !cell, first.frontiers[0] | cell);
        }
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
                let (open, around) = (open(tile as usize), shapes[tile as usize].neighbours);
                let leaving = |way: Direction| cells & open[way as usize];
                offer(
                    tile,
                    Direction::ALL.iter().fold(0, |all, &way| all | way.within(leaving(way))),
                );
                for way in Direction::ALL {
                    offer(around[way as usize], way.across(leaving(way)));
                }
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

    /// The distance of each of the `targets` from `source`. It goes no farther than the last.
    pub fn distances_of(&mut self, source: Vertex, targets: &[Vertex]) -> Vec<u32> {
        let mut wanted = vec![0; self.tiles.len()];
        targets.iter().for_each(|&target| wanted[tile_of(target)] |= bit_of(target));
        let mut found: HashMap<_, _> = targets.iter().map(|&target| (target, Self::FAR)).collect();
        let mut missing = found.len();
        self.run(source, |tile, cells, distance| {
            for target in vertices_in(tile, cells & wanted[tile]) {
                found.insert(target, distance);
                missing -= 1;
            }
            missing > 0
        });
        targets.iter().map(|target| found[target]).collect()
    }

    /// The distance of every vertex from `source`.
    pub fn distances(&mut self, source: Vertex) -> Vec<u32> {
        let mut distances = vec![Self::FAR; self.graph.span()];
        self.each(source, Self::FAR, |vertex, distance| distances[vertex as usize] = distance);
        distances
    }
}
