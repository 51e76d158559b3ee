//! Cells that remember their lines.

use serde::Deserialize;
use serde_saphyr::Spanned;

use super::syntax::line_of;
use crate::Cell;
use crate::formats::InputError;

/// `[x, y]` and its line. It is signed so that a negative number gets a plain message.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "Spanned<[i32; 2]>")]
pub struct Coordinates {
    numbers: [i32; 2],
    pub line: usize,
}

impl From<Spanned<[i32; 2]>> for Coordinates {
    fn from(pair: Spanned<[i32; 2]>) -> Self {
        Self { line: line_of(&pair), numbers: pair.value }
    }
}

impl Coordinates {
    pub fn cell(self, what: &str) -> Result<Cell, InputError> {
        let [x, y] = self.numbers;
        let negative = || InputError::at(self.line, format!("{what} [{x}, {y}] is negative"));
        x.try_into().ok().zip(y.try_into().ok()).map(Cell::from).ok_or_else(negative)
    }
}
