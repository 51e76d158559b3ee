//! The least total distance over all pairings of pieces with targets.
//!
//! Measured in steps or jumps, it is a lower bound when there are no chains, because a move takes
//! one piece one such stride. Under any rules it tells how near a position is to the target.

use smallvec::SmallVec;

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
    pairs: SmallVec<[Pair; FEW]>,
}

/// A piece, the column of its target, and the price that the assignment put on that column.
#[derive(Clone, Copy)]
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
        let pairs = if size <= FEW {
            self.pairs::<FEW>(position, size)
        } else {
            self.pairs::<MANY>(position, size)
        };
        let cost =
            pairs.iter().map(|pair| self.distance(pair.piece.into(), pair.column) as u32).sum();
        Paired { pairing: self, cost, pairs }
    }

    fn pairs<const MOST: usize>(
        &self,
        position: CellSet<WORDS>,
        size: usize,
    ) -> SmallVec<[Pair; FEW]> {
        let (mut pieces, mut columns) = ([0; MOST], [0; MOST]);
        let misplaced = (position - self.target).cells().zip((self.target - position).cells());
        for (place, (piece, target)) in misplaced.enumerate() {
            (pieces[place], columns[place]) = (piece as u16, self.columns[target]);
        }
        let cost = |row: usize, place: usize| self.distance(pieces[row].into(), columns[place]);
        let Assignment { rows, prices } = assign::<MOST>(size, cost);
        let piece = |place: usize| pieces[usize::from(rows[place])];
        (0..size)
            .map(|place| Pair { piece: piece(place), column: columns[place], price: prices[place] })
            .collect()
    }

    /// The least distance less price from `cell` to the target of any of `pairs`.
    #[inline]
    fn cheapest(&self, cell: usize, pairs: &[Pair]) -> i32 {
        pairs.iter().map(|pair| self.distance(cell, pair.column) - pair.price).min().unwrap_or(0)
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
        self.pairs.iter().map(move |pair| (pair.piece.into(), targets[usize::from(pair.column)]))
    }

    /// For each cell that the piece on `from` may move to, a cost that the best pairing then cannot
    /// be below. The prices stay a solution of the dual problem, so nothing is solved again.
    #[inline]
    pub fn least_after_moving(&self, from: usize) -> impl Fn(usize) -> i32 {
        let rest = self.cost as i32 - self.pairing.cheapest(from, &self.pairs);
        move |to| rest + self.pairing.cheapest(to, &self.pairs)
    }

    /// Likewise a cost that it cannot be above: the piece keeps its target or swaps with one other.
    #[inline]
    pub fn most_after_moving(&self, from: usize) -> impl Fn(usize) -> i32 {
        let pairing = self.pairing;
        let own = self.pairs.iter().find(|pair| usize::from(pair.piece) == from);
        let own = own.map_or(pairing.columns[from], |pair| pair.column);
        let mut swaps = self.pairs.clone();
        for pair in &mut swaps {
            let distance = |column| pairing.distance(pair.piece.into(), column);
            pair.price = distance(pair.column) - distance(own);
        }
        let rest = self.cost as i32 - pairing.distance(from, own);
        move |to| rest + pairing.cheapest(to, &swaps).min(pairing.distance(to, own))
    }
}
