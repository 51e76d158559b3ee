//! How pieces move.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One move takes a piece to an adjacent empty cell, or over one adjacent piece to the empty cell
/// straight behind it. Nothing is captured, and holes cannot be jumped. The default is Solitaire:
/// four directions and single jumps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// Which cells are adjacent.
    pub directions: Directions,
    /// Whether any run of jumps by one piece is one move.
    pub chains: bool,
}

/// The directions in which pieces step and jump. In text and JSON it is their number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub enum Directions {
    /// Along rows and columns.
    #[default]
    Four,
    /// Also along the diagonal from bottom left to top right, as in Chinese Checkers.
    Six,
    /// Also along both diagonals, as in Halma.
    Eight,
}

const NOT_DIRECTIONS: &str = "the number of directions must be 4, 6 or 8";

impl Directions {
    /// What one step in each direction adds to x and y.
    pub(crate) fn offsets(self) -> &'static [(i32, i32)] {
        const ALL: [(i32, i32); 8] =
            [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1), (1, 1), (-1, -1)];
        &ALL[..u32::from(self) as usize]
    }
}

impl From<Directions> for u32 {
    fn from(directions: Directions) -> Self {
        match directions {
            Directions::Four => 4,
            Directions::Six => 6,
            Directions::Eight => 8,
        }
    }
}

impl TryFrom<u32> for Directions {
    type Error = &'static str;

    fn try_from(count: u32) -> Result<Self, Self::Error> {
        match count {
            4 => Ok(Self::Four),
            6 => Ok(Self::Six),
            8 => Ok(Self::Eight),
            _ => Err(NOT_DIRECTIONS),
        }
    }
}

impl FromStr for Directions {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse::<u32>().map_err(|_| NOT_DIRECTIONS)?.try_into()
    }
}

impl fmt::Display for Directions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        u32::from(*self).fmt(formatter)
    }
}
