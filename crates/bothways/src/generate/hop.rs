//! Hop puzzles of a chosen length.

use bothways_search::Budget;
use fastrand::Rng;

use super::climb::{Landscape, Rating, candidate_options, climb};
use super::layout::{below, neighbours, random_cell, sample};
use super::{GenerateError, require};
use crate::hop::{Puzzle, Rules, solve};
use crate::{Grid, Options, Status};

/// The effort after which a candidate counts as unproven: about a tenth of a second.
const POLLS_PER_CANDIDATE: u64 = 5000;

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
pub fn hop(puzzles: &HopPuzzles, options: &Options) -> Result<Puzzle, GenerateError> {
    let area = puzzles.width.saturating_mul(puzzles.height);
    require("the number of cells", area, 2..=Puzzle::MAX_CELLS)?;
    require("the number of pieces", puzzles.pieces, 1..=area - 1)?;
    let grid = Grid::from_fn(puzzles.width, puzzles.height, |_| true)?;
    let mut maker =
        Maker { puzzles: *puzzles, grid, options: candidate_options(options, POLLS_PER_CANDIDATE) };
    climb(&mut maker, &mut Rng::with_seed(options.seed), &Budget::start(&options.limits))
}

struct Maker {
    puzzles: HopPuzzles,
    grid: Grid,
    options: Options,
}

impl Landscape for Maker {
    type Puzzle = Puzzle;

    /// The start is the goal, so that the puzzles solved on the way are short ones.
    fn fresh(&self, rng: &mut Rng) -> Option<Puzzle> {
        let mut cells: Vec<_> = self.grid.free_cells().collect();
        let pieces = sample(&mut cells, self.puzzles.pieces, rng);
        Puzzle::new(self.grid.clone(), pieces.to_vec(), pieces.to_vec(), self.puzzles.rules).ok()
    }

    fn changed(&self, puzzle: &Puzzle, rng: &mut Rng) -> Option<Puzzle> {
        let mut ends = [puzzle.start().to_vec(), puzzle.goal().to_vec()];
        let piece = &mut ends[below(2, rng)][below(self.puzzles.pieces, rng)];
        *piece = if rng.bool() {
            neighbours(&self.grid, *piece).nth(below(4, rng))?
        } else {
            random_cell(&self.grid, rng)
        };
        let [start, goal] = ends;
        Puzzle::new(self.grid.clone(), start, goal, self.puzzles.rules).ok()
    }

    fn rate(&mut self, puzzle: &mut Puzzle) -> Option<Rating> {
        self.options.limits.depth = Some(self.puzzles.moves);
        let outcome = solve(puzzle, &self.options).outcome;
        let moves = outcome.lower_bound().filter(|_| outcome.status() == Status::Optimal)?;
        let is_exact = moves == self.puzzles.moves;
        Some(Rating { score: moves.into(), is_acceptable: is_exact, is_perfect: is_exact })
    }
}
