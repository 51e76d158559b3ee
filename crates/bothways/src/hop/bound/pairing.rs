//! The least total distance over all pairings of pieces with targets.
//!
//! Measured in steps or jumps, it is a lower bound when there are no chains, because a move takes
//! one piece one such stride. Under any rules it tells how near a position is to the target.

use super::assignment::{Assignment, assign};
use crate::hop::Puzzle;
use crate::hop::board::{Board, Stride};
use crate::hop::cell_set::CellSet;

/// Scratch arrays come in two sizes, because clearing large ones would outweigh a small problem.
const FEW: usize = 16;
/// Each misplaced piece has an empty target, so they take half of the board at most.
const MANY: usize = Puzzle::MAX_CELLS / 2;

/// The distances from every cell to every cell of a target position.
pub struct Pairing<const WORDS: usize> {
    target: CellSet<WORDS>,
    /// A row for each cell of the board, and in it a column for each cell of the target.
    distances: Vec<i32>,
    width: usize,
    /// The column of each cell of the target.
    columns: Vec<u16>,
}

/// The best pairing of one position. Pieces that stand on a target are left out: by the triangle
/// inequality, pairing them with that target costs nothing.
pub struct Paired<'a, const WORDS: usize> {
    pairing: &'a Pairing<WORDS>,
    cost: u32,
    size: usize,
    pairs: Pairs,
}

enum Pairs {
    Few([Pair; FEW]),
    Many(Vec<Pair>),
}

#[derive(Clone, Copy, Default)]
struct Pair {
    piece: u16,
    column: u16,
    price: i32,
}

impl<const WORDS: usize> Pairing<WORDS> {
    /// The distance between two cells is the sum of their distances in each of `strides`.
    pub fn new(board: &Board, target: CellSet<WORDS>, strides: &[Stride]) -> Self {
        let (cells, width) = (board.cells().len(), target.len());
        let (mut distances, mut columns) = (vec![0; cells * width], vec![0; cells]);
        for (column, cell) in target.cells().enumerate() {
            columns[cell] = column as u16;
            for &stride in strides {
                for (row, distance) in
                    distances.chunks_exact_mut(width).zip(board.distances([cell], stride))
                {
                    row[column] += i32::from(distance);
                }
            }
        }
        Self { target, distances, width, columns }
    }

    pub fn pair(&self, position: CellSet<WORDS>) -> Paired<'_, WORDS> {
        let size = (position - self.target).len();
        let mut pairs = if size <= FEW {
            Pairs::Few([Pair::default(); FEW])
        } else {
            Pairs::Many(vec![Pair::default(); size])
        };
        let cost = match &mut pairs {
            Pairs::Few(pairs) => self.fill::<FEW>(position, &mut pairs[..size]),
            Pairs::Many(pairs) => self.fill::<MANY>(position, pairs),
        };
        Paired { pairing: self, cost, size, pairs }
    }

    fn fill<const MOST: usize>(&self, position: CellSet<WORDS>, pairs: &mut [Pair]) -> u32 {
        let (mut pieces, mut columns) = ([0; MOST], [0; MOST]);
        let misplaced = (position - self.target).cells().zip((self.target - position).cells());
        for (place, (piece, target)) in misplaced.enumerate() {
            (pieces[place], columns[place]) = (piece as u16, self.columns[target]);
        }
        let cost = |row: usize, place: usize| self.distance(pieces[row].into(), columns[place]);
        let Assignment { rows, prices } = assign::<MOST>(pairs.len(), cost);
        for (place, pair) in pairs.iter_mut().enumerate() {
            let piece = pieces[usize::from(rows[place])];
            *pair = Pair { piece, column: columns[place], price: prices[place] };
        }
        pairs.iter().map(|pair| self.distance(pair.piece.into(), pair.column) as u32).sum()
    }

    #[inline]
    fn distance(&self, cell: usize, column: u16) -> i32 {
        self.distances[cell * self.width + usize::from(column)]
    }
}

impl<const WORDS: usize> Paired<'_, WORDS> {
    /// The total distance.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// Each misplaced piece, with its target.
    pub fn trips(&self) -> impl Iterator<Item = (usize, usize)> {
        let targets: Vec<_> = self.pairing.target.cells().collect();
        self.pairs().iter().map(move |pair| (pair.piece.into(), targets[usize::from(pair.column)]))
    }

    /// A height for `cell` such that, once a piece has moved, the best pairing costs at least
    /// [`cost`](Self::cost) plus the height that it gained. This is the dual of the assignment
    /// problem, and bounds each successor without solving that again.
    #[inline]
    pub fn height(&self, cell: usize) -> i32 {
        let heights =
            self.pairs().iter().map(|pair| self.pairing.distance(cell, pair.column) - pair.price);
        heights.min().unwrap_or(0)
    }

    #[inline]
    fn pairs(&self) -> &[Pair] {
        match &self.pairs {
            Pairs::Few(pairs) => &pairs[..self.size],
            Pairs::Many(pairs) => pairs,
        }
    }
}
