//! Where the four pieces stand.

use crate::geometry::steps_apart;
use crate::hop::moves::Moves;
use crate::hop::{Puzzle, Rules};
use crate::{Cell, Grid};

/// The columns and the rows of the board.
pub(crate) const SIDE: u32 = 8;

/// Four pieces, a byte each: `16 * y + x`, so that a step off the board sets a bit of `0x88`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position(pub(super) u32);

impl Position {
    /// The cells must be distinct and on the board.
    pub fn new(cells: [Cell; 4]) -> Self {
        Self(u32::from_le_bytes(cells.map(|cell| (16 * cell.y + cell.x) as u8)))
    }

    pub fn cells(self) -> [Cell; 4] {
        self.0.to_le_bytes().map(|square| Cell::new(u32::from(square % 16), u32::from(square / 16)))
    }

    /// The start and the goal of `moves`, if they are those of a game of Solitaire.
    pub(in crate::hop) fn ends_of<const WORDS: usize>(moves: &Moves<WORDS>) -> Option<[Self; 2]> {
        let cells = moves.board.cells();
        let is_whole = cells.len() == (SIDE * SIDE) as usize
            && cells.iter().all(|cell| cell.x.max(cell.y) < SIDE);
        let rules = Rules { directions: moves.board.directions(), chains: moves.chains };
        (is_whole && rules == Rules::default() && moves.pieces == 4).then(|| {
            [moves.start, moves.goal].map(|mut end| {
                Self::new(std::array::from_fn(|_| cells[end.pop().expect("there are four")]))
            })
        })
    }

    #[inline(always)]
    pub(super) fn with(self, piece: usize, square: u8) -> Self {
        Self(self.0 & !(0xff << (8 * piece)) | u32::from(square) << (8 * piece))
    }

    /// How far apart the pieces stand.
    pub(super) fn spread(self) -> u32 {
        let cells = self.cells();
        let apart = |one: usize, other: usize| steps_apart(cells[one], cells[other]);
        apart(0, 1) + apart(0, 2) + apart(0, 3) + apart(1, 2) + apart(1, 3) + apart(2, 3)
    }
}

/// The game between these `ends`, for the general solver.
pub(crate) fn puzzle_of(ends: [Position; 2]) -> Puzzle {
    let grid =
        Grid::from_fn(SIDE as usize, SIDE as usize, |_| true).expect("the size is a constant");
    let [start, goal] = ends.map(|end| end.cells().to_vec());
    Puzzle::new(grid, start, goal, Rules::default()).expect("a position is valid")
}
