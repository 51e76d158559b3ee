//! A board as a graph: its cells by number, and what lies next to each.

use super::{Directions, Puzzle};
use crate::Cell;

/// The distance between cells that holes part. It is more than any real one.
pub const UNREACHABLE: u16 = u16::MAX;

/// The cells that are not holes, numbered row by row.
pub struct Board {
    cells: Vec<Cell>,
    directions: Directions,
    /// For each cell, its neighbour in each direction.
    neighbours: Vec<[Option<u16>; 8]>,
}

/// How far one move goes when distances are measured.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stride {
    /// To a neighbour.
    Step,
    /// To a neighbour or the cell behind it, as if there were always a piece to jump.
    StepOrJump,
}

impl Board {
    pub fn new(puzzle: &Puzzle) -> Self {
        let cells: Vec<_> = puzzle.grid().free_cells().collect();
        let (directions, neighbours) = (puzzle.rules().directions, vec![[None; 8]; cells.len()]);
        let mut board = Self { cells, directions, neighbours };
        for (direction, &(dx, dy)) in directions.offsets().iter().enumerate() {
            // The neighbours in one direction are in row order too, so one pass finds them all.
            let mut candidates = board.cells.iter().map(row_order).zip(0..).peekable();
            for (cell, neighbours) in board.cells.iter().zip(&mut board.neighbours) {
                let wanted = (cell.y as i32 + dy, cell.x as i32 + dx);
                while candidates.next_if(|&(place, _)| place < wanted).is_some() {}
                let found = candidates.peek().filter(|&&(place, _)| place == wanted);
                neighbours[direction] = found.map(|&(_, number)| number);
            }
        }
        board
    }

    /// The cells in the order of their numbers.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn directions(&self) -> Directions {
        self.directions
    }

    pub fn number(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search_by_key(&row_order(&cell), row_order).ok()
    }

    /// The numbers of those `cells` that are on the board.
    pub fn numbers(&self, cells: &[Cell]) -> impl Iterator<Item = usize> {
        cells.iter().filter_map(|&cell| self.number(cell))
    }

    /// Each neighbour of `cell`, with the cell straight behind it if there is one.
    pub fn lines(&self, cell: usize) -> impl Iterator<Item = (usize, Option<usize>)> {
        self.neighbours[cell].iter().enumerate().filter_map(|(direction, &near)| {
            let near = usize::from(near?);
            Some((near, self.neighbours[near][direction].map(usize::from)))
        })
    }

    /// The fewest strides from each cell to the nearest of `sources`.
    pub fn distances(&self, sources: impl IntoIterator<Item = usize>, stride: Stride) -> Vec<u16> {
        let mut distances = vec![UNREACHABLE; self.cells.len()];
        let mut queue = Vec::with_capacity(self.cells.len());
        queue.extend(sources.into_iter().inspect(|&source| distances[source] = 0));
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            let distance = distances[cell] + 1;
            let mut reach = |other: usize| {
                if distances[other] == UNREACHABLE {
                    distances[other] = distance;
                    queue.push(other);
                }
            };
            for (near, far) in self.lines(cell) {
                reach(near);
                if let (Some(far), Stride::StepOrJump) = (far, stride) {
                    reach(far);
                }
            }
        }
        distances
    }
}

fn row_order(cell: &Cell) -> (i32, i32) {
    (cell.y as i32, cell.x as i32)
}
