//! Hop puzzles of a chosen length.

use bothways_search::Budget;
use fastrand::Rng;

use super::climb::{Fit, Landscape, Rating, candidate_options, climb};
use super::parts::nearest;
use super::random::{below, random_cell, sample};
use super::{GenerateError, require};
use crate::geometry::{SIDES, shifted};
use crate::hop::{Puzzle, Rules, solve};
use crate::{Grid, Options, Status};

/// The effort after which a candidate counts as unproven: about a tenth of a second.
const POLLS_PER_CANDIDATE: u64 = 5000;
/// The room that the pieces have at first.
const CELLS_PER_PIECE: usize = 2;

/// The hop puzzles wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HopPuzzles {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The number of pieces.
    pub pieces: usize,
    /// The fewest moves.
    pub moves: u32,
    /// How the pieces move.
    pub rules: Rules,
}

/// Makes a puzzle on a board without holes that is proven to take exactly the moves asked for.
///
/// # Errors
///
/// If the request cannot be met, or the search for it gives up or meets a limit.
pub fn hop(puzzles: &HopPuzzles, options: &Options) -> Result<Puzzle, GenerateError> {
    let area = puzzles.width.saturating_mul(puzzles.height);
    require("the number of cells", area, 2..=Puzzle::MAX_CELLS)?;
    require("the number of pieces", puzzles.pieces, 1..=area - 1)?;
    let grid = Grid::from_fn(puzzles.width, puzzles.height, |_| true)?;
    let mut maker = HopMaker {
        puzzles: *puzzles,
        grid,
        options: candidate_options(options, POLLS_PER_CANDIDATE),
    };
    let (rng, budget) = (&mut Rng::with_seed(options.seed), &Budget::start(&options.limits));
    climb(&mut maker, rng, budget).map(|(puzzle, _)| puzzle)
}

struct HopMaker {
    puzzles: HopPuzzles,
    grid: Grid,
    options: Options,
}

impl Landscape for HopMaker {
    type Puzzle = Puzzle;

    /// The start is the goal, so that the puzzles solved on the way are short ones.
    fn fresh(&self, rng: &mut Rng) -> Option<Puzzle> {
        let around = nearest(&self.grid, random_cell(&self.grid, rng));
        let mut cells: Vec<_> = around.take(CELLS_PER_PIECE * self.puzzles.pieces).collect();
        let pieces = sample(&mut cells, self.puzzles.pieces, rng);
        Puzzle::new(self.grid.clone(), pieces.to_vec(), pieces.to_vec(), self.puzzles.rules).ok()
    }

    /// The pieces of each end keep together. Scattered ones would have nothing to jump, which makes
    /// a dull puzzle and a slow proof.
    fn changed(&self, puzzle: &Puzzle, rng: &mut Rng) -> Option<Puzzle> {
        let mut ends = [puzzle.start().to_vec(), puzzle.goal().to_vec()];
        let (pieces, side) = (&mut ends[below(2, rng)], SIDES[below(SIDES.len(), rng)]);
        if rng.bool() {
            pieces.iter_mut().for_each(|piece| *piece = shifted(*piece, side));
        } else {
            let [moved, beside] = [(); 2].map(|()| below(pieces.len(), rng));
            pieces[moved] = shifted(pieces[beside], side);
        }
        let [start, goal] = ends;
        Puzzle::new(self.grid.clone(), start, goal, self.puzzles.rules).ok()
    }

    fn rate(&mut self, puzzle: &Puzzle) -> Option<Rating> {
        self.options.limits.depth = Some(self.puzzles.moves);
        let outcome = solve(puzzle, &self.options).outcome;
        let moves = outcome.lower_bound().filter(|_| outcome.status() == Status::Optimal)?;
        let fit = if moves == self.puzzles.moves { Fit::Final } else { Fit::Amiss };
        Some(Rating { optimum: moves, score: moves.into(), fit })
    }
}
