//! Lower bounds on the moves to a target position, and the test of solvability.

mod assignment;
mod pairing;
mod reach;

pub use pairing::Pairing;
pub use reach::{Leeway, Reach};

use bothways_search::Heuristic;

use super::board::{Board, Stride, UNREACHABLE};
use super::cell_set::CellSet;
use super::moves::Moves;
use super::{Proof, Puzzle};

/// The bounds that are sound under the rules in force.
pub struct Bounds<const WORDS: usize> {
    pub reach: Reach<WORDS>,
    /// `None` under chains, where a move may go any distance.
    pub pairing: Option<Pairing<WORDS>>,
}

impl<const WORDS: usize> Bounds<WORDS> {
    pub fn new(moves: &Moves<WORDS>, target: CellSet<WORDS>) -> Self {
        let pairing = || Pairing::new(moves.board, target, &[Stride::StepOrJump]);
        Self { reach: Reach::new(moves.board, target), pairing: (!moves.chains).then(pairing) }
    }
}

impl<const WORDS: usize> Heuristic<CellSet<WORDS>> for &Bounds<WORDS> {
    fn estimate(&self, position: &CellSet<WORDS>) -> u32 {
        let pairing = self.pairing.as_ref().map_or(0, |pairing| pairing.pair(*position).cost());
        pairing.max(self.reach.bound(*position))
    }
}

/// The best bound on a solvable puzzle that needs no search.
pub fn without_search<const WORDS: usize>(moves: &Moves<WORDS>) -> Proof {
    let bounds = Bounds::new(moves, moves.goal);
    let backward = Reach::new(moves.board, moves.start).bound(moves.goal);
    let reach = bounds.reach.bound(moves.start).max(backward);
    match bounds.pairing.map(|pairing| pairing.pair(moves.start).cost()) {
        _ if reach == 0 => Proof::Trivial,
        Some(moves) if moves >= reach => Proof::Pairing { moves },
        _ => Proof::Reach { moves: reach },
    }
}

/// The proof that there is no plan, if there is none. No move leaves a connected region, and within
/// one, steps alone can turn any position into any other with as many pieces.
pub fn cut_off(puzzle: &Puzzle, board: &Board) -> Option<Proof> {
    let mut is_counted = vec![false; board.cells().len()];
    for cell in board.numbers(puzzle.start()) {
        if is_counted[cell] {
            continue;
        }
        let distances = board.distances([cell], Stride::Step);
        let inside = |end| board.numbers(end).filter(|&other| distances[other] != UNREACHABLE);
        let pieces =
            inside(puzzle.start()).inspect(|&other| is_counted[other] = true).count() as u32;
        let targets = inside(puzzle.goal()).count() as u32;
        if pieces != targets {
            return Some(Proof::CutOff { cell: board.cells()[cell], pieces, targets });
        }
    }
    None
}
