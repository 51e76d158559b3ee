//! One-way lanes.

use crate::Cell;

/// The arrow on a cell of a one-way lane. No move into or out of the cell may go against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    /// `>`, towards x + 1.
    Right,
    /// `<`, towards x - 1.
    Left,
    /// `v`, towards y + 1.
    Down,
    /// `^`, towards y - 1.
    Up,
}

impl Lane {
    /// Every arrow.
    pub const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Down, Self::Up];

    /// How maps draw it.
    pub fn mark(self) -> char {
        ['>', '<', 'v', '^'][self as usize]
    }

    /// The arrow that maps draw as `mark`.
    pub fn from_mark(mark: char) -> Option<Self> {
        Self::ALL.into_iter().find(|lane| lane.mark() == mark)
    }

    /// Whether a move between neighbours goes against the arrow.
    pub fn opposes(self, from: Cell, to: Cell) -> bool {
        match self {
            Self::Right => to.x < from.x,
            Self::Left => to.x > from.x,
            Self::Down => to.y < from.y,
            Self::Up => to.y > from.y,
        }
    }
}
