//! The moves that solve a hop puzzle.

use bothways_search::Length;

use crate::Cell;

/// A list of moves. It may be invalid: [`check_plan`](super::check_plan) tells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    moves: Vec<Vec<Cell>>,
}

impl Plan {
    /// A plan of these moves.
    pub fn new(moves: Vec<Vec<Cell>>) -> Self {
        Self { moves }
    }

    /// For each move, the cells that its piece stands on, first to last.
    pub fn moves(&self) -> &[Vec<Cell>] {
        &self.moves
    }
}

impl Length for Plan {
    fn length(&self) -> u32 {
        self.moves.len() as u32
    }
}
