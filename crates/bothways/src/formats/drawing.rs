//! Boards drawn with one mark a cell, as in maps, mazes, hop files and saved results.

use super::{InputError, Line};
use crate::{Cell, Grid};

/// The marks of one format.
pub(crate) trait Legend {
    /// The marks in words, for the message about an unknown one.
    const HELP: &str;

    /// Whether `mark` is a cell that pieces may stand on.
    fn is_free(mark: u8) -> bool;

    /// Whether `mark` is a wall or a hole.
    fn is_blocked(mark: u8) -> bool;

    /// Refuses a row with an unknown mark. The marks of one that passes are a byte each.
    fn check(row: Line<'_>) -> Result<(), InputError> {
        let is_known = |mark: u8| Self::is_free(mark) | Self::is_blocked(mark);
        // With no early exit, the loop is vectorised.
        if row.text.bytes().fold(true, |known, mark| known & is_known(mark)) {
            return Ok(());
        }
        let mut marks = row.text.chars().zip(1..);
        let stray = marks.find(|&(mark, _)| !mark.is_ascii() || !is_known(mark as u8));
        let (mark, column) = stray.unwrap_or((char::REPLACEMENT_CHARACTER, 1));
        Err(row.error(format!("unknown mark {mark:?} in column {column}; {}", Self::HELP)))
    }

    /// Like [`check`](Self::check), and refuses a row of another width too.
    fn check_exact(row: Line<'_>, width: usize) -> Result<(), InputError> {
        Self::check(row)?;
        let cells = row.text.len();
        if cells == width {
            return Ok(());
        }
        let problem = if cells < width { "short" } else { "long" };
        Err(row.error(format!("the row is too {problem}: it has {cells} cells, not {width}")))
    }

    /// The board of checked rows, as wide as the longest. What is not drawn is blocked.
    fn grid(rows: &[Line<'_>]) -> Result<Grid, InputError> {
        let width = rows.iter().map(|row| row.text.len()).max().unwrap_or(0);
        let grid = Grid::from_rows(width, rows.len(), |y, cells| {
            for (cell, mark) in cells.iter_mut().zip(rows[y].text.bytes()) {
                *cell = Self::is_free(mark);
            }
        });
        grid.map_err(|error| InputError::at(rows.first().map_or(1, |row| row.number), error))
    }
}

/// Whether `mark` is one of `set`, without branches.
pub(crate) fn among<const N: usize>(mark: u8, set: &[u8; N]) -> bool {
    set.iter().fold(false, |found, &member| found | (member == mark))
}

/// The marks for which `wanted` holds, row by row, with their cells.
pub(crate) fn find_marks(
    rows: &[Line<'_>],
    wanted: impl Fn(u8) -> bool + Copy,
) -> impl Iterator<Item = (u8, Cell)> {
    rows.iter().zip(0..).flat_map(move |(row, y)| {
        let marks = row.text.bytes().zip(0..).filter(move |&(mark, _)| wanted(mark));
        marks.map(move |(mark, x)| (mark, Cell { x, y }))
    })
}

/// Appends the marks of one row of a [`Grid`].
pub(crate) fn draw_row(row: &[bool], free: u8, blocked: u8, out: &mut Vec<u8>) {
    out.extend(row.iter().map(|&is_free| if is_free { free } else { blocked }));
}

/// The rows of a board in `.` and `#`, with `marks` drawn on top in their order.
pub(crate) fn draw_board(grid: &Grid, marks: impl Iterator<Item = (Cell, u8)>) -> Vec<Vec<u8>> {
    let mut rows = vec![Vec::new(); grid.height() as usize];
    grid.rows().zip(&mut rows).for_each(|(cells, row)| draw_row(cells, b'.', b'#', row));
    for (cell, mark) in marks.filter(|&(cell, _)| grid.contains(cell)) {
        rows[cell.y as usize][cell.x as usize] = mark;
    }
    rows
}
