//! The fast path for Solitaire: four pieces on a whole 8 x 8 board, under the default rules.
//!
//! A depth-first [search] with a memo enters only the positions whose [pairing bound](kernel) fits
//! the moves left.

mod kernel;
mod position;
mod search;
#[cfg(test)]
mod tests;

use bothways_search::Budget;

pub(crate) use self::position::{Position, SIDE};
pub(crate) use self::search::Solitaire;
use super::first_plan::first_plan;
use super::moves::Moves;
use super::solve::Findings;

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
