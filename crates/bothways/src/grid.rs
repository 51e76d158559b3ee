//! Rectangular boards of free and blocked cells.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Lane;

/// A place on a board: column `x` and row `y`, from 0 at the top left. In JSON it is `[x, y]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(u32, u32)", into = "(u32, u32)")]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }
}

impl From<(u32, u32)> for Cell {
    fn from((x, y): (u32, u32)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (u32, u32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A faulty plan may step past the top or left edge, where a coordinate wraps around.
        write!(formatter, "({}, {})", self.x.cast_signed(), self.y.cast_signed())
    }
}

/// A board on which every cell is free or blocked, and free cells may be one-way. Everything
/// outside it is blocked. Clones share their cells.
///
/// ```
/// use bothways::{Cell, Grid};
///
/// let ring = Grid::from_fn(3, 3, |cell| cell != Cell::new(1, 1))?;
/// assert_eq!(ring.free_cells().count(), 8);
/// assert!(!ring.is_free(Cell::new(3, 0)));
/// # Ok::<(), bothways::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: u32,
    height: u32,
    free: Arc<Vec<bool>>,
    /// By cell, or empty if there are none.
    lanes: Arc<Vec<Option<Lane>>>,
}

/// Why a [`Grid`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    /// A side is zero.
    #[error("the board has no cells")]
    Empty,
    /// A side is longer than [`Grid::MAX_SIDE`].
    #[error("a board of {width} x {height} is past the limit of {0} x {0}", Grid::MAX_SIDE)]
    TooLarge {
        /// The number of columns asked for.
        width: usize,
        /// The number of rows asked for.
        height: usize,
    },
}

impl Grid {
    /// The most columns or rows.
    pub const MAX_SIDE: usize = 8192;

    /// A board whose free cells are those for which `is_free` holds, asked row by row. The size is
    /// checked before anything is allocated.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_free: impl FnMut(Cell) -> bool,
    ) -> Result<Self, GridError> {
        Self::from_rows(width, height, |y, row| {
            row.iter_mut().zip(0..).for_each(|(free, x)| *free = is_free(Cell { x, y: y as u32 }));
        })
    }

    /// A board whose rows start blocked and are handed to `fill`, from the top.
    pub(crate) fn from_rows(
        width: usize,
        height: usize,
        mut fill: impl FnMut(usize, &mut [bool]),
    ) -> Result<Self, GridError> {
        Self::check_size(width, height)?;
        let mut free = vec![false; width * height];
        free.chunks_exact_mut(width).enumerate().for_each(|(y, row)| fill(y, row));
        Ok(Self {
            width: width as u32,
            height: height as u32,
            free: free.into(),
            lanes: Arc::default(),
        })
    }

    /// Whether a board may have this size, for a reader that must know before it gathers the cells.
    pub fn check_size(width: usize, height: usize) -> Result<(), GridError> {
        if width == 0 || height == 0 {
            return Err(GridError::Empty);
        }
        if width.max(height) > Self::MAX_SIDE {
            return Err(GridError::TooLarge { width, height });
        }
        Ok(())
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether `cell` lies on the board, free or not.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Whether a piece may stand on `cell`.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && self.free[self.index(cell)]
    }

    /// The rows from the top, with `true` for a free cell.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[bool]> {
        self.free.chunks_exact(self.width as usize)
    }

    /// The free cells, row by row.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.rows().zip(0..).flat_map(|(row, y)| {
            row.iter().zip(0..).filter(|(free, _)| **free).map(move |(_, x)| Cell { x, y })
        })
    }

    /// The same board with these cells free and one-way. Cells outside it are left out.
    #[must_use]
    pub fn with_lanes(mut self, lanes: impl IntoIterator<Item = (Cell, Lane)>) -> Self {
        for (cell, lane) in lanes {
            if self.contains(cell) {
                self.set_free(cell, true);
                let (index, lanes) = (self.index(cell), Arc::make_mut(&mut self.lanes));
                lanes.resize(self.free.len(), None);
                lanes[index] = Some(lane);
            }
        }
        self
    }

    /// Whether any cell is one-way.
    pub fn has_lanes(&self) -> bool {
        !self.lanes.is_empty()
    }

    /// The arrow on a cell, if it is one-way.
    pub fn lane(&self, cell: Cell) -> Option<Lane> {
        self.lanes.get(self.index(cell)).copied().flatten().filter(|_| self.contains(cell))
    }

    /// The one-way cells, row by row.
    pub fn lanes(&self) -> impl Iterator<Item = (Cell, Lane)> {
        let cell = |index: u32| Cell::new(index % self.width, index / self.width);
        self.lanes.iter().zip(0..).filter_map(move |(lane, index)| Some((cell(index), (*lane)?)))
    }

    /// Whether a move between neighbours goes against the arrow on either.
    pub fn is_against_lane(&self, from: Cell, to: Cell) -> bool {
        [from, to].iter().any(|&cell| self.lane(cell).is_some_and(|lane| lane.opposes(from, to)))
    }

    /// Makes a cell of the board free or blocked.
    pub(crate) fn set_free(&mut self, cell: Cell, is_free: bool) {
        let index = self.index(cell);
        Arc::make_mut(&mut self.free)[index] = is_free;
    }

    /// The number of cells, free or not.
    pub(crate) fn area(&self) -> usize {
        self.free.len()
    }

    /// Where a cell of the board is in a row-major table of [`area`](Self::area) entries.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }
}
