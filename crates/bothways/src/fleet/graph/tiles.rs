//! The free cells of a grid, stored as 8x8 tiles.
//!
//! A tile is one 64-bit word to breadth-first search and two vectors to the router, and tiles that are
//! all wall take no room. Cells that are near on the map are near in memory.

use crate::fleet::{Goal, Instance};
use crate::{Cell, Grid};

/// A cell, numbered `64 * tile + 8 * row + column`.
pub type Vertex = u32;

/// The cells of a tile.
pub const TILE: usize = 64;
pub const SIDE: u32 = 8;

#[inline]
pub fn tile_of(vertex: Vertex) -> usize {
    vertex as usize / TILE
}

/// The vertex as a set of cells of its tile.
#[inline]
pub fn bit_of(vertex: Vertex) -> u64 {
    1 << (vertex as usize % TILE)
}

/// The members of a set of cells of a tile.
pub fn vertices_in(tile: usize, mut cells: u64) -> impl Iterator<Item = Vertex> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros())?;
        cells &= cells - 1;
        Some((tile * TILE) as Vertex + cell)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    East,
    West,
    South,
    North,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::East, Self::West, Self::South, Self::North];
    /// The bits of east and west.
    pub const ACROSS: u8 = Self::East.bit() | Self::West.bit();

    /// The direction as a set.
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// A quarter turn anticlockwise.
    #[inline]
    pub fn left(self) -> Self {
        [Self::North, Self::South, Self::East, Self::West][self as usize]
    }

    /// The members of a set.
    #[inline]
    pub fn among(set: u8) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&direction| set & direction.bit() != 0)
    }

    /// The cells of a tile from which a move this way leaves it.
    #[inline]
    pub const fn edge(self) -> u64 {
        [0x8080_8080_8080_8080, 0x0101_0101_0101_0101, 0xff << 56, 0xff][self as usize]
    }

    /// Where a move this way takes those of `cells` that stay in their tile.
    #[inline(always)]
    pub const fn within(self, cells: u64) -> u64 {
        (cells & !self.edge()).rotate_left([1, 63, 8, 56][self as usize])
    }

    /// Where it takes the others, in the next tile.
    #[inline(always)]
    pub const fn across(self, cells: u64) -> u64 {
        (cells & self.edge()).rotate_right([7, 57, 56, 8][self as usize])
    }
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub free: u64,
    /// By direction. Tile 0 is all wall, and stands in for every missing neighbour.
    pub neighbours: [u32; 4],
    corner: Cell,
}

#[derive(Clone, Debug)]
pub struct Graph {
    tiles: Vec<Tile>,
    /// By tile and direction, the cells from which that move is allowed.
    exits: Vec<[u64; 4]>,
    has_lanes: bool,
    /// The tile at each place, row by row, inside a border of zeros.
    places: Vec<u32>,
    places_across: usize,
}

impl Graph {
    #[cfg(test)]
    pub fn new(grid: &Grid) -> Self {
        Self::without(grid, [])
    }

    /// The graph on which an instance's agents move: its fixed agents are walls.
    pub fn of(instance: &Instance) -> Self {
        let fixed = instance.agents().iter().filter(|agent| agent.goal == Goal::Fixed);
        Self::without(instance.grid(), fixed.map(|agent| agent.start))
    }

    /// The graph in which the free cells `held` are walls. They still have vertices, with no moves.
    pub fn without(grid: &Grid, held: impl IntoIterator<Item = Cell>) -> Self {
        let places_across = grid.width().div_ceil(SIDE) as usize + 2;
        let places_down = grid.height().div_ceil(SIDE) as usize + 2;
        let mut words = vec![0_u64; places_across * places_down];
        for (y, row) in grid.rows().enumerate() {
            let band = &mut words[(y / 8 + 1) * places_across + 1..];
            for (word, cells) in band.iter_mut().zip(row.chunks(8)) {
                let bits = cells.iter().rev().fold(0, |bits, &free| bits << 1 | u64::from(free));
                *word |= bits << (y % 8 * 8);
            }
        }
        let mut places = vec![0; words.len()];
        let used = || (0..words.len()).filter(|&place| words[place] != 0);
        used().zip(1..).for_each(|(place, tile)| places[place] = tile);
        let tile_at = |place: usize| {
            let around = [place + 1, place - 1, place + places_across, place - places_across];
            let [x, y] = [place % places_across, place / places_across].map(|at| at as u32 - 1);
            let corner = Cell::new(x * SIDE, y * SIDE);
            Tile { free: words[place], neighbours: around.map(|at| places[at]), corner }
        };
        let wall = Tile { free: 0, neighbours: [0; 4], corner: Cell::new(0, 0) };
        let tiles = std::iter::once(wall).chain(used().map(tile_at)).collect();
        let has_lanes = grid.has_lanes();
        let mut graph = Self { tiles, exits: Vec::new(), has_lanes, places, places_across };
        for cell in held {
            let vertex = graph.vertex(cell);
            graph.tiles[tile_of(vertex)].free &= !bit_of(vertex);
        }
        graph.exits = graph.tiles.iter().map(|tile| graph.open_sides(tile)).collect();
        for (cell, lane) in grid.lanes() {
            let (vertex, way) = (graph.vertex(cell), Direction::ALL[lane as usize]);
            for from in [vertex, graph.beside(vertex, way)] {
                graph.exits[tile_of(from)][way.opposite() as usize] &= !bit_of(from);
            }
        }
        graph
    }

    /// By direction, the free cells of a tile that have a free neighbour there.
    fn open_sides(&self, tile: &Tile) -> [u64; 4] {
        Direction::ALL.map(|way| {
            let beyond = self.tiles[tile.neighbours[way as usize] as usize].free;
            tile.free & (way.opposite().within(tile.free) | way.opposite().across(beyond))
        })
    }

    /// Whether some moves cannot be made in reverse.
    pub fn has_lanes(&self) -> bool {
        self.has_lanes
    }

    /// By direction, the cells of a tile from which that move is allowed.
    #[inline]
    pub fn exits(&self, tile: usize) -> [u64; 4] {
        self.exits[tile]
    }

    /// By direction, the cells of a tile that a move may enter from that side.
    #[inline]
    pub fn entrances(&self, tile: usize) -> [u64; 4] {
        Direction::ALL.map(|side| {
            let (way, beyond) = (side.opposite(), self.tiles[tile].neighbours[side as usize]);
            let [own, beyond] = [tile, beyond as usize].map(|tile| self.exits[tile][way as usize]);
            way.within(own) | way.across(beyond)
        })
    }

    #[inline]
    pub fn allows(&self, from: Vertex, direction: Direction) -> bool {
        self.exits[tile_of(from)][direction as usize] & bit_of(from) != 0
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// A width and a height that hold all tiles, in cells.
    pub fn size(&self) -> [u32; 2] {
        [self.places_across, self.places.len() / self.places_across]
            .map(|it| (it as u32 - 2) * SIDE)
    }

    /// The size of a table indexed by vertex.
    pub fn span(&self) -> usize {
        self.tiles.len() * TILE
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vertex> {
        self.tiles.iter().enumerate().flat_map(|(index, tile)| vertices_in(index, tile.free))
    }

    pub fn vertex(&self, cell: Cell) -> Vertex {
        let place =
            (cell.y / SIDE + 1) as usize * self.places_across + (cell.x / SIDE + 1) as usize;
        self.places[place] * TILE as u32 + cell.y % SIDE * SIDE + cell.x % SIDE
    }

    pub fn cell(&self, vertex: Vertex) -> Cell {
        let corner = self.tiles[tile_of(vertex)].corner;
        Cell::new(corner.x + vertex % SIDE, corner.y + vertex / SIDE % SIDE)
    }

    #[inline]
    pub fn is_free(&self, vertex: Vertex) -> bool {
        self.tiles[tile_of(vertex)].free & bit_of(vertex) != 0
    }

    /// The vertex beside `vertex`, free or not.
    #[inline]
    pub fn beside(&self, vertex: Vertex, direction: Direction) -> Vertex {
        let (within, way) = (vertex % TILE as u32, direction as usize);
        let across = self.tiles[tile_of(vertex)].neighbours[way] * TILE as u32;
        let across = across + (within ^ [7, 7, 56, 56][way]);
        let inside = vertex.wrapping_add_signed([1, -1, 8, -8][way]);
        if direction.edge() >> within & 1 != 0 { across } else { inside }
    }

    /// The moves that are allowed from `vertex`, with where they lead.
    #[inline]
    pub fn moves(&self, vertex: Vertex) -> impl Iterator<Item = (Direction, Vertex)> {
        let moves = Direction::ALL.map(|direction| (direction, self.beside(vertex, direction)));
        moves.into_iter().filter(move |&(direction, _)| self.allows(vertex, direction))
    }

    /// The free vertices beside `vertex`, whatever the lanes.
    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let around = Direction::ALL.map(|direction| self.beside(vertex, direction));
        around.into_iter().filter(|&next| self.is_free(next))
    }

    pub fn degree(&self, vertex: Vertex) -> usize {
        self.neighbours(vertex).count()
    }

    /// The longest run of vertices with at most two neighbours through `vertex`, from end to end.
    pub fn corridor(&self, vertex: Vertex) -> Vec<Vertex> {
        let mut corridor = vec![vertex];
        for _ in 0..2 {
            corridor.reverse();
            while let [.., end] = corridor[..] {
                let behind = corridor[corridor.len().saturating_sub(2)];
                let goes_on = |&next: &Vertex| {
                    next != behind && next != corridor[0] && self.degree(next) <= 2
                };
                let Some(next) = self.neighbours(end).find(goes_on) else { break };
                corridor.push(next);
            }
        }
        corridor
    }

    /// The way from a vertex to one of its neighbours.
    #[inline]
    pub fn direction(from: Vertex, to: Vertex) -> Direction {
        match (to.wrapping_sub(from) % SIDE, (to / SIDE).wrapping_sub(from / SIDE) % SIDE) {
            (1, _) => Direction::East,
            (7, _) => Direction::West,
            (_, 1) => Direction::South,
            _ => Direction::North,
        }
    }
}
