//! The fast path for Solitaire: four pieces on a whole 8 x 8 board, under the default rules.
//!
//! A depth-first [search] with a [memo] enters only the positions whose [pairing bound](kernel) fits
//! the moves left.

mod kernel;
mod memo;
mod position;
mod search;
#[cfg(test)]
mod tests;

use bothways_search::Budget;

pub(crate) use self::position::{Position, SIDE, puzzle_of};
pub(crate) use self::search::Solitaire;
use super::auto;
use super::findings::Findings;
use super::moves::Moves;

pub(crate) const METHOD: &str = "depth-first search with a pairing bound";

/// The effort after which the general engine takes over: some milliseconds. The few games that need
/// more are far above their bound, where this search would outgrow its memo.
const POLLS: u64 = 200;

/// Solves the game of `moves`, which has these `ends` and is known to need `lower_bound` moves.
pub(super) fn solve<const WORDS: usize>(
    moves: &Moves<WORDS>,
    ends: [Position; 2],
    mut lower_bound: u32,
    seed: u64,
    budget: &Budget,
) -> Findings<WORDS> {
    budget.note(METHOD);
    let attempt = &budget.share(POLLS, budget.depth());
    let Ok(path) = Solitaire::default().shortest(ends, &mut lower_bound, attempt) else {
        return auto::solve(moves, lower_bound, seed, budget);
    };
    let set_of = |position: &Position| moves.board.numbers(&position.cells()).collect();
    Findings { positions: path.iter().map(set_of).collect(), lower_bound, stop: None }
}
