//! A validated hop puzzle.

use super::Rules;
use crate::{Cell, Grid};

/// A board, where its pieces stand, and where they must end. The blocked cells are holes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    grid: Grid,
    start: Vec<Cell>,
    goal: Vec<Cell>,
    rules: Rules,
}

/// Why a [`Puzzle`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board has more than [`Puzzle::MAX_CELLS`] cells that are not holes.
    #[error("a hop board of {0} cells is past the limit of {most}", most = Puzzle::MAX_CELLS)]
    TooLarge(usize),
    /// The start and the goal differ in their number of pieces.
    #[error("the number of pieces is {start} in the start but {goal} in the goal")]
    PieceCounts {
        /// The pieces of the start.
        start: usize,
        /// The pieces of the goal.
        goal: usize,
    },
    /// A piece is outside the board.
    #[error("the piece at {0} is off the board")]
    OffBoard(Cell),
    /// A piece is on a hole.
    #[error("the piece at {0} is on a hole")]
    OnHole(Cell),
    /// Two pieces of the start, or two of the goal, are on one cell.
    #[error("two pieces are at {0}")]
    Shared(Cell),
    /// The board has one-way cells, which mean nothing to a jump.
    #[error("a hop board has no lanes")]
    Lanes,
}

impl Puzzle {
    /// The most cells on a board, not counting holes: 32 x 32, or any other shape.
    pub const MAX_CELLS: usize = 1024;

    /// Checks that the pieces fit the board. Their order does not matter.
    ///
    /// # Errors
    ///
    /// If the board is too large or has lanes, or the pieces do not fit it or differ in number.
    pub fn new(
        grid: Grid,
        mut start: Vec<Cell>,
        mut goal: Vec<Cell>,
        rules: Rules,
    ) -> Result<Self, PuzzleError> {
        let cells = grid.free_cells().count();
        if cells > Self::MAX_CELLS {
            return Err(PuzzleError::TooLarge(cells));
        }
        if grid.has_lanes() {
            return Err(PuzzleError::Lanes);
        }
        if start.len() != goal.len() {
            return Err(PuzzleError::PieceCounts { start: start.len(), goal: goal.len() });
        }
        for pieces in [&mut start, &mut goal] {
            pieces.sort_unstable_by_key(|cell| (cell.y, cell.x));
            match pieces.iter().find(|&&cell| !grid.is_free(cell)) {
                Some(&cell) if grid.contains(cell) => return Err(PuzzleError::OnHole(cell)),
                Some(&cell) => return Err(PuzzleError::OffBoard(cell)),
                None => {}
            }
            if let Some(pair) = pieces.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(PuzzleError::Shared(pair[0]));
            }
        }
        Ok(Self { grid, start, goal, rules })
    }

    /// The board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where the pieces stand at first, row by row.
    pub fn start(&self) -> &[Cell] {
        &self.start
    }

    /// Where they must end, row by row.
    pub fn goal(&self) -> &[Cell] {
        &self.goal
    }

    /// How they move.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}
