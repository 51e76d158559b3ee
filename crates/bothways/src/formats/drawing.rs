//! Boards drawn with one mark a cell, as in maps, mazes, hop files and saved results.

use super::{InputError, Line};
use crate::{Cell, Grid, Lane};

/// The marks of one format.
pub trait Legend {
    /// The marks of cells that pieces may stand on. With the arrows among them, it has lanes.
    const FREE: &[u8];
    /// The marks of walls or holes.
    const BLOCKED: &[u8];
    /// The marks in words, for the message about an unknown one.
    const HELP: &str;

    fn is_free(mark: u8) -> bool {
        among(mark, Self::FREE)
    }

    /// Refuses a row with an unknown mark. The marks of one that passes are a byte each.
    fn check(row: Line<'_>) -> Result<(), InputError> {
        let is_known = |mark: u8| Self::is_free(mark) | among(mark, Self::BLOCKED);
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
        let first_line = rows.first().map_or(1, |row| row.number);
        let grid = grid.map_err(|error| InputError::at(first_line, error))?;
        // Most boards have none, which this vectorised loop finds out.
        let has_arrow = |row: &Line<'_>| row.text.bytes().fold(false, |is, it| is | is_arrow(it));
        if !Self::FREE.contains(&b'>') || !rows.iter().any(has_arrow) {
            return Ok(grid);
        }
        let lane = |(mark, cell): (u8, Cell)| Some((cell, Lane::from_mark(mark.into())?));
        Ok(grid.with_lanes(find_marks(rows, is_arrow).filter_map(lane)))
    }

    /// The board of rows that must be equally long. An error's line is its row, counted from 0.
    fn rectangle<'a>(texts: impl Iterator<Item = &'a str>) -> Result<Grid, InputError> {
        let rows: Vec<_> = texts.zip(0..).map(|(text, number)| Line { number, text }).collect();
        rows.iter().try_for_each(|&row| Self::check_exact(row, rows[0].text.len()))?;
        Self::grid(&rows).map_err(|error| InputError::new(error.cause))
    }
}

/// Whether `mark` is one of `set`, without branches.
#[inline(always)]
pub fn among(mark: u8, set: &[u8]) -> bool {
    set.iter().fold(false, |found, &member| found | (member == mark))
}

#[inline(always)]
fn is_arrow(mark: u8) -> bool {
    among(mark, b"><^v")
}

/// The marks for which `wanted` holds, row by row, with their cells.
pub fn find_marks(
    rows: &[Line<'_>],
    wanted: impl Fn(u8) -> bool + Copy,
) -> impl Iterator<Item = (u8, Cell)> {
    rows.iter().zip(0..).flat_map(move |(row, y)| {
        let marks = row.text.bytes().zip(0..).filter(move |&(mark, _)| wanted(mark));
        marks.map(move |(mark, x)| (mark, Cell { x, y }))
    })
}

/// The rows of a board, with `.` for a free cell and an arrow for a one-way one.
pub fn draw_rows(grid: &Grid, blocked: u8) -> Vec<Vec<u8>> {
    let mark = |&is_free: &bool| if is_free { b'.' } else { blocked };
    let mut rows: Vec<Vec<u8>> = grid.rows().map(|row| row.iter().map(mark).collect()).collect();
    for (cell, lane) in grid.lanes() {
        rows[cell.y as usize][cell.x as usize] = lane.mark() as u8;
    }
    rows
}

/// The rows of a board in `.` and `#`, with `marks` drawn on top in their order.
pub fn draw_board(grid: &Grid, marks: impl Iterator<Item = (Cell, u8)>) -> Vec<Vec<u8>> {
    let mut rows = draw_rows(grid, b'#');
    for (cell, mark) in marks.filter(|&(cell, _)| grid.contains(cell)) {
        rows[cell.y as usize][cell.x as usize] = mark;
    }
    rows
}
