//! A bound that holds under all rules, chains included.
//!
//! A move ends beside a cell that was occupied: the one it stepped from, or the last one it jumped.
//! So after `t` moves no piece is more than `t` steps from the cells that the pieces began on, and
//! likewise backwards from the target. Two things follow.
//!
//! - The rear: a cell `d` steps from the target must be vacated at least `d` moves before the end,
//!   and each move vacates one cell. So if `n` pieces are `d` or more away, `d + n - 1` moves remain.
//! - The front: if the nearest piece is `d` steps away, `d - 1` moves pass before any can land on
//!   the target, and then every cell of it takes one more.

use crate::hop::board::{Board, Stride, UNREACHABLE};
use crate::hop::cell_set::CellSet;

/// The distances in steps to the nearest cell of a target position.
pub struct Reach<const WORDS: usize> {
    distances: Vec<u16>,
    /// For each distance, the cells that are no further.
    within: Vec<CellSet<WORDS>>,
    pieces: u32,
}

/// The moves that may leave a position near enough to the target.
pub struct Leeway<const WORDS: usize> {
    /// The pieces that may move.
    pub movers: CellSet<WORDS>,
    /// The cells that they may move to.
    pub landings: CellSet<WORDS>,
}

impl<const WORDS: usize> Reach<WORDS> {
    pub fn new(board: &Board, target: CellSet<WORDS>) -> Self {
        let distances = board.distances(target.cells(), Stride::Step);
        let reachable = || {
            distances.iter().copied().enumerate().filter(|&(_, distance)| distance != UNREACHABLE)
        };
        let furthest = reachable().map(|(_, distance)| usize::from(distance)).max().unwrap_or(0);
        let mut within = vec![CellSet::EMPTY; furthest + 1];
        for (cell, distance) in reachable() {
            within[usize::from(distance)] = within[usize::from(distance)] | CellSet::of(cell);
        }
        for distance in 1..=furthest {
            within[distance] = within[distance] | within[distance - 1];
        }
        Self { distances, within, pieces: target.len() as u32 }
    }

    /// No fewer moves take `position` to the target.
    pub fn bound(&self, position: CellSet<WORDS>) -> u32 {
        let distances = position.cells().map(|cell| u32::from(self.distances[cell]));
        let rear = distances.clone().map(|distance| self.rear(position, distance)).max();
        let front =
            distances.min().filter(|&nearest| nearest > 0).map(|nearest| nearest - 1 + self.pieces);
        rear.max(front).unwrap_or(0)
    }

    /// The moves needed by the pieces that are `distance` or more away, of which there are some.
    #[inline]
    fn rear(&self, position: CellSet<WORDS>, distance: u32) -> u32 {
        distance
            .checked_sub(1)
            .map_or(0, |nearer| nearer + (position - self.within(nearer)).len() as u32)
    }

    /// Includes every move from `position` after which the bound is at most `remaining`.
    #[inline]
    pub fn leeway(&self, position: CellSet<WORDS>, remaining: u32) -> Leeway<WORDS> {
        let (mut movers, mut furthest_landing) = (position, remaining);
        // Pieces this near cannot break the rear rule, and one of them meets the front rule.
        let near = (remaining + 1).saturating_sub(self.pieces);
        if (position & self.within(near)).is_empty() {
            furthest_landing = near;
        }
        for cell in (position - self.within(near)).cells() {
            let distance = u32::from(self.distances[cell]);
            let stragglers = position - self.within(distance - 1);
            let count = stragglers.len() as u32;
            if distance + count - 1 > remaining {
                // One of them must come in so far that it no longer counts with the others. Even a
                // lone one leaves a piece `distance - 1` away: itself, or the first that it jumps.
                movers = (movers & stragglers).when(distance + count - 2 <= remaining);
                furthest_landing = furthest_landing.min(distance - 1);
            }
        }
        Leeway { movers, landings: self.within(furthest_landing) }
    }

    #[inline]
    fn within(&self, distance: u32) -> CellSet<WORDS> {
        self.within[(distance as usize).min(self.within.len() - 1)]
    }
}
