//! The fast path for Solitaire: four pieces on a whole 8 x 8 board, under the default rules.
//!
//! A depth-first search with a memo enters only the positions whose [pairing bound](kernel) fits the
//! moves left, and tries first the moves that lower it.

mod kernel;
#[cfg(test)]
mod tests;

use bothways_search::{Budget, Stop};
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

use self::kernel::{Branches, Targets};
use super::Rules;
use super::first_plan::first_plan;
use super::moves::Moves;
use super::solve::Findings;
use crate::Cell;

/// The columns and the rows of the board.
pub(crate) const SIDE: u32 = 8;
/// No position is further from another than if each piece walked from corner to corner.
const MOST_MOVES: u32 = 4 * 2 * (SIDE - 1);
/// Entering this many positions takes some tens of microseconds.
const POSITIONS_PER_POLL: u32 = 2048;
/// The bits of a memo's size: few for the contest's 8 moves, where fresh pages would cost more than
/// the search, and enough for most positions within the bound otherwise.
const SHALLOW_MEMO_BITS: u32 = 10;
const DEEP_MEMO_BITS: u32 = 15;

/// Four pieces, a byte each: `16 * y + x`, so that a step off the board sets a bit of `0x88`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position(u32);

impl Position {
    /// The cells must be distinct and on the board.
    pub fn new(cells: [Cell; 4]) -> Self {
        Self(u32::from_le_bytes(cells.map(|cell| (16 * cell.y + cell.x) as u8)))
    }

    pub fn cells(self) -> [Cell; 4] {
        self.0.to_le_bytes().map(|square| Cell::new(u32::from(square % 16), u32::from(square / 16)))
    }

    /// The start and the goal of `moves`, if they are those of a game of Solitaire.
    pub(super) fn ends_of<const WORDS: usize>(moves: &Moves<WORDS>) -> Option<[Self; 2]> {
        let cells = moves.board.cells();
        let is_whole = cells.len() == (SIDE * SIDE) as usize
            && cells.iter().all(|cell| cell.x.max(cell.y) < SIDE);
        let rules = Rules { directions: moves.board.directions(), chains: moves.chains };
        (is_whole && rules == Rules::default() && moves.pieces == 4).then(|| {
            [moves.start, moves.goal]
                .map(|mut end| Self::new([(); 4].map(|()| cells[end.pop().unwrap_or(0)])))
        })
    }

    #[inline(always)]
    fn with(self, piece: usize, square: u8) -> Self {
        Self(self.0 & !(0xff << (8 * piece)) | u32::from(square) << (8 * piece))
    }

    /// The occupied cells as bits, which forgets which piece is where.
    #[inline(always)]
    fn occupied(self) -> u64 {
        let numbers = (self.0 & 0x0707_0707 | self.0 >> 1 & 0x3838_3838).to_le_bytes();
        numbers.into_iter().fold(0, |bits, number| bits | 1 << number)
    }

    /// How far apart the pieces stand.
    fn spread(self) -> u32 {
        let cells = self.cells();
        let apart = |one: usize, other: usize| {
            cells[one].x.abs_diff(cells[other].x) + cells[one].y.abs_diff(cells[other].y)
        };
        apart(0, 1) + apart(0, 2) + apart(0, 3) + apart(1, 2) + apart(1, 3) + apart(2, 3)
    }
}

/// Solves the game of `moves`, which has these `ends` and is known to need `lower_bound` moves.
pub(super) fn solve<const WORDS: usize>(
    moves: &Moves<WORDS>,
    ends: [Position; 2],
    mut lower_bound: u32,
    budget: &Budget,
) -> Findings<WORDS> {
    let path = Solitaire::default().shortest(ends, &mut lower_bound, budget);
    let set_of = |position: &Position| moves.board.numbers(&position.cells()).collect();
    let positions =
        path.as_ref().map_or_else(|_| first_plan(moves), |path| path.iter().map(set_of).collect());
    Findings { positions, lower_bound, stop: path.err() }
}

/// A position on the path being tried.
#[derive(Clone, Copy, Default)]
struct Frame {
    position: Position,
    landings: [u8; 16],
    bounds: [u8; 16],
    /// The lanes of the moves still to try: those that lower the bound, and 16 + the others.
    untried: u32,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    occupied: u64,
    /// The search's epoch plus the moves that were left.
    mark: u64,
}

/// The solver. It keeps its memo between puzzles, and tells old entries by their epoch.
pub(crate) struct Solitaire {
    level: Level,
    memo: Vec<Visit>,
    epoch: u64,
    frames: [Frame; MOST_MOVES as usize + 1],
    until_poll: u32,
}

impl Default for Solitaire {
    fn default() -> Self {
        let frames = [Frame::default(); _];
        Self { level: Level::new(), memo: Vec::new(), epoch: 0, frames, until_poll: 1 }
    }
}

impl Solitaire {
    /// Whether at most `moves` moves lead from one of `ends` to the other.
    pub fn is_within(
        &mut self,
        ends: [Position; 2],
        moves: u32,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let (ends, _) = oriented(ends);
        Ok(self.find(ends, moves, SHALLOW_MEMO_BITS, budget)?.is_some())
    }

    /// The positions of a shortest plan between `ends`. It raises `lower_bound` as it goes.
    fn shortest(
        &mut self,
        ends: [Position; 2],
        lower_bound: &mut u32,
        budget: &Budget,
    ) -> Result<Vec<Position>, Stop> {
        let _charge = budget.charge(size_of::<Visit>() << DEEP_MEMO_BITS)?;
        let (ends, is_reversed) = oriented(ends);
        let first_bound = *lower_bound;
        loop {
            budget.report(*lower_bound, None);
            budget.allow(*lower_bound)?;
            let memo_bits = (SHALLOW_MEMO_BITS + *lower_bound - first_bound).min(DEEP_MEMO_BITS);
            if let Some(length) = self.find(ends, *lower_bound, memo_bits, budget)? {
                let mut path: Vec<_> =
                    self.frames[..=length].iter().map(|frame| frame.position).collect();
                if is_reversed {
                    path.reverse();
                }
                return Ok(path);
            }
            *lower_bound += 1;
        }
    }

    /// The length of some plan of at most `moves`, whose positions are left in the frames.
    fn find(
        &mut self,
        ends: [Position; 2],
        moves: u32,
        memo_bits: u32,
        budget: &Budget,
    ) -> Result<Option<usize>, Stop> {
        self.memo.resize(1 << memo_bits, Visit::default());
        self.epoch += u64::from(MOST_MOVES) + 1;
        dispatch!(self.level, simd => self.search(simd, ends, moves.min(MOST_MOVES) as usize, budget))
    }

    #[simd]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        [start, goal]: [Position; 2],
        moves: usize,
        budget: &Budget,
    ) -> Result<Option<usize>, Stop> {
        let targets = Targets::new(simd, goal);
        let (mut position, mut bound, mut depth) = (start, targets.bound(start), 0);
        if usize::from(bound) > moves {
            return Ok(None);
        }
        let shift = u64::BITS - self.memo.len().ilog2();
        while bound > 0 {
            self.until_poll -= 1;
            if self.until_poll == 0 {
                self.until_poll = POSITIONS_PER_POLL;
                budget.poll()?;
            }
            let left = moves - depth;
            let is_new = self.enter(position, left, shift);
            let Branches { landings, bounds } = targets.moves(position);
            let fitting = bounds.simd_lt(left as u8).to_bitmask() as u32;
            let lowering = bounds.simd_lt(bound).to_bitmask() as u32;
            let untried = if is_new { lowering | (fitting ^ lowering) << 16 } else { 0 };
            let (landings, bounds) = (landings.to_array(), bounds.to_array());
            self.frames[depth] = Frame { position, landings, bounds, untried };
            while self.frames[depth].untried == 0 {
                let Some(parent) = depth.checked_sub(1) else { return Ok(None) };
                depth = parent;
            }
            let frame = &mut self.frames[depth];
            let lane = frame.untried.trailing_zeros() as usize % 16;
            frame.untried &= frame.untried - 1;
            (position, bound) =
                (frame.position.with(lane / 4, frame.landings[lane]), frame.bounds[lane]);
            depth += 1;
        }
        self.frames[depth].position = position;
        Ok(Some(depth))
    }

    /// Notes a visit, and says whether it has more moves `left` than any that the memo recalls.
    #[inline(always)]
    fn enter(&mut self, position: Position, left: usize, shift: u32) -> bool {
        const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
        let (occupied, mark) = (position.occupied(), self.epoch + left as u64);
        let hash = (occupied ^ occupied >> 29).wrapping_mul(SCATTER);
        let visit = &mut self.memo[(hash >> shift) as usize];
        let best = if visit.occupied == occupied { visit.mark } else { 0 };
        *visit = Visit { occupied, mark: mark.max(best) };
        mark > best
    }
}

/// The ends with the more scattered first, and whether that reversed them. Moves can be undone, and
/// scattered pieces have no jumps, so a search from them runs out of spare moves sooner.
fn oriented([start, goal]: [Position; 2]) -> ([Position; 2], bool) {
    if start.spread() < goal.spread() { ([goal, start], true) } else { ([start, goal], false) }
}
