//! From pixels to cells.

use std::ops::Range;

use super::CellSize;
use crate::formats::{InputError, Remedy};
use crate::{Grid, GridError};

/// A floor at its finest, which may be larger than a [`Grid`].
pub struct Pixels {
    pub width: usize,
    /// Row by row, whether each pixel is known to be free.
    pub free: Vec<bool>,
}

impl Pixels {
    pub fn of(grid: &Grid) -> Self {
        Self { width: grid.width() as usize, free: grid.rows().flatten().copied().collect() }
    }

    /// The cells of a floor without metres, counted from its top left corner.
    pub fn cells(&self, size: Option<CellSize>) -> Result<Grid, InputError> {
        self.coarsen(size.map_or(Ok(1.0), |size| size.in_pixels(None))?, false)
    }

    /// Cells of `side` pixels, each free only if all pixels that it touches are. What is left over at
    /// the right, and at the far edge from where the rows are counted, is dropped.
    pub fn coarsen(&self, side: f64, from_bottom: bool) -> Result<Grid, InputError> {
        let (width, height) = (self.width, self.free.len() / self.width.max(1));
        let [columns, rows] = [width, height].map(|pixels| (pixels as f64 / side) as usize);
        let span = |cell: usize, end: usize| -> Range<usize> {
            (cell as f64 * side) as usize..end.min(((cell + 1) as f64 * side).ceil() as usize)
        };
        let spans: Vec<_> = (0..columns.min(Grid::MAX_SIDE)).map(|x| span(x, width)).collect();
        let grid = Grid::from_rows(columns, rows, |y, cells| {
            cells.fill(true);
            for row in span(if from_bottom { rows - 1 - y } else { y }, height) {
                let row = if from_bottom { height - 1 - row } else { row };
                let pixels = &self.free[row * width..][..width];
                for (cell, span) in cells.iter_mut().zip(&spans) {
                    *cell &= !pixels[span.clone()].contains(&false);
                }
            }
        });
        grid.map_err(|error| match error {
            GridError::Empty => InputError::new(format!(
                "a cell of {side} pixels is larger than the floor of {width} x {height}"
            )),
            _ => InputError::new(error).mended_by(Remedy::CellSize),
        })
    }
}
