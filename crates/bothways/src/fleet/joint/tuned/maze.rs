//! A small board as tables of places, and one agent's distances on it.

use super::bitboard::{AREA, Bitboard, Place, SIDE, place_of};
use crate::Grid;
use crate::fleet::Agent;

pub struct Maze {
    pub free: Bitboard,
    /// The places to the west, east, north and south. Where a wall is, the place itself.
    sides: [[Place; 4]; AREA],
    moves: [Neighbourhood; AREA],
}

/// Where one step leads from a place, waiting included.
#[derive(Clone, Copy, Default)]
struct Neighbourhood {
    places: [Place; 5],
    count: u8,
}

impl Maze {
    pub fn new(grid: &Grid) -> Self {
        let mut maze = Self {
            free: Bitboard::EMPTY,
            sides: [[0; 4]; AREA],
            moves: [Neighbourhood::default(); AREA],
        };
        for (bits, row) in maze.free.0.iter_mut().zip(grid.rows()) {
            *bits = row.iter().rfold(0, |bits, &free| bits << 1 | u16::from(free));
        }
        let rows = maze.free.0;
        let row = |y: usize| rows.get(y).copied().unwrap_or(0);
        for y in 0..SIDE {
            let open = [row(y) << 1, row(y) >> 1, row(y.wrapping_sub(1)), row(y + 1)];
            let mut left = row(y);
            while left != 0 {
                let x = left.trailing_zeros() as usize;
                maze.link((y * SIDE + x) as Place, open.map(|side| (side >> x & 1) as u8));
                left &= left - 1;
            }
        }
        maze
    }

    /// `open` has 1 for each side that is free. Walls follow no pattern, so nothing here branches.
    fn link(&mut self, place: Place, open: [u8; 4]) {
        const OFFSETS: [i8; 4] = [-1, 1, -(SIDE as i8), SIDE as i8];
        let moves = &mut self.moves[usize::from(place)];
        moves.places[0] = place;
        let mut count = 1;
        for side in 0..4 {
            let next = place.wrapping_add_signed(OFFSETS[side] * open[side] as i8);
            self.sides[usize::from(place)][side] = next;
            moves.places[usize::from(count)] = next;
            count += open[side];
        }
        moves.count = count;
    }

    #[inline(always)]
    pub fn sides(&self, place: Place) -> &[Place; 4] {
        &self.sides[usize::from(place)]
    }

    /// Where one step leads from `place`, waiting included.
    #[inline(always)]
    pub fn moves(&self, place: Place) -> &[Place] {
        let Neighbourhood { places, count } = &self.moves[usize::from(place)];
        &places[..usize::from(*count)]
    }
}

/// One agent on an empty maze.
pub struct Trip {
    pub start: Place,
    pub goal: Place,
    /// The places from which the goal can be reached, nearest first, and one spare entry.
    order: [Place; AREA + 1],
    reached: usize,
    distances: [u16; AREA],
    ranks: [u8; AREA],
}

impl Trip {
    pub const UNREACHED: u32 = u16::MAX as u32;

    pub fn of(maze: &Maze, agent: &Agent) -> Self {
        let (start, goal) = (place_of(agent.start), place_of(agent.destination()));
        let (mut order, mut distances) = ([goal; AREA + 1], [u16::MAX; AREA]);
        distances[usize::from(goal)] = 0;
        let (mut ranks, mut expanded, mut reached) = ([0; AREA], 0, 1);
        while expanded < reached {
            let place = order[expanded];
            ranks[usize::from(place)] = expanded as u8;
            let distance = distances[usize::from(place)] + 1;
            for &next in maze.sides(place) {
                let known = &mut distances[usize::from(next)];
                // Always written and only sometimes kept, which costs less than a branch.
                order[reached] = next;
                reached += usize::from(*known == u16::MAX);
                *known = distance.min(*known);
            }
            expanded += 1;
        }
        Self { start, goal, order, reached, distances, ranks }
    }

    /// The steps from `place` to the goal, or [`UNREACHED`](Self::UNREACHED).
    #[inline(always)]
    pub fn distance(&self, place: Place) -> u32 {
        self.distances[usize::from(place)].into()
    }

    pub fn length(&self) -> u32 {
        self.distance(self.start)
    }

    /// The places from which the goal can be reached, nearest first.
    pub fn order(&self) -> &[Place] {
        &self.order[..self.reached]
    }

    /// Where in the [order](Self::order) a place is, if it is there at all.
    #[inline(always)]
    pub fn rank(&self, place: Place) -> usize {
        self.ranks[usize::from(place)].into()
    }

    /// A shortest path. The goal must be in reach.
    pub fn path(&self, maze: &Maze) -> impl Iterator<Item = Place> {
        let nearer = |&place: &Place| {
            maze.moves(place).iter().copied().find(|&to| self.distance(to) < self.distance(place))
        };
        std::iter::successors(Some(self.start), nearer)
    }
}

/// Three agents in their roles. The leader and its mate share a [table](super::pair).
#[derive(Clone, Copy)]
pub struct Trio<'a> {
    pub maze: &'a Maze,
    pub leader: &'a Trip,
    pub mate: &'a Trip,
    pub third: &'a Trip,
}
