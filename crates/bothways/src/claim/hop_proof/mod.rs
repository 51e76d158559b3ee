//! Derives the claim of a hop proof from the puzzle alone, with one file for each kind of argument.

mod moves;
mod pairing;
mod reach;
mod search;

use bothways_search::Budget;

use self::moves::{UNREACHED, distances};
use crate::fleet::ProofCheck;
use crate::hop::{self, Proof, Puzzle};
use crate::{Cell, Options};

/// Returns `None` if the proof does not hold.
pub fn check(puzzle: &Puzzle, proof: &Proof, options: &Options) -> Option<ProofCheck> {
    let budget = &Budget::start(&options.limits);
    ProofCheck::by_deriving(match *proof {
        _ if !proof.applies_under(puzzle.rules()) => Ok(false),
        Proof::Trivial => Ok(true),
        Proof::CutOff { cell, pieces, targets } => {
            Ok(pieces != targets && count_region(puzzle, cell) == [pieces, targets])
        }
        Proof::Reach { moves } => Ok(reach::least_moves(puzzle) >= moves.into()),
        Proof::Pairing { moves } => {
            pairing::least_moves(puzzle, budget).map(|least| least >= moves.into())
        }
        Proof::Search { moves } => {
            let plain = search::finds_no_plan_below(puzzle, moves, budget);
            let solve = |options: &Options| hop::solve(puzzle, options).outcome;
            return ProofCheck::by_searching(plain, Some(moves), options, budget, solve);
        }
    })
}

/// The pieces and the targets that are connected to `cell`.
fn count_region(puzzle: &Puzzle, cell: Cell) -> [u32; 2] {
    let distance = distances(puzzle, &[cell], 1);
    let inside = |end: &[Cell]| end.iter().filter(|&&it| distance(it) != UNREACHED).count() as u32;
    [inside(puzzle.start()), inside(puzzle.goal())]
}
