//! A bare board as rows of text, the way that programs pass one.
//!
//! ```
//! use bothways::formats::rows;
//!
//! let grid = rows::parse([". @", "T#."])?;
//! assert_eq!(rows::draw(&grid), ["..#", "##."]);
//! # Ok::<(), bothways::formats::InputError>(())
//! ```

use std::str::FromStr;

use super::InputError;
use super::drawing::{Legend, draw_rows};
use crate::Grid;

/// Those of mazes and of MovingAI maps.
pub(super) struct RowLegend;

impl Legend for RowLegend {
    const FREE: &[u8] = b". GSE><^v";
    const BLOCKED: &[u8] = b"#@TOW";
    const HELP: &str = "use '.' or a space for floor, '#' for a wall and '>', '<', '^' or 'v' for \
                        a lane, or a MovingAI map's marks";
}

/// Reads rows of equal length. An error counts them from 0, as `y` does.
pub fn parse<'a>(rows: impl IntoIterator<Item = &'a str>) -> Result<Grid, InputError> {
    let rows = Vec::from_iter(rows);
    // As floor, the indentation of a string in a program would quietly shift every cell.
    if rows.iter().all(|row| row.starts_with(' ')) && rows.iter().any(|row| row.contains('.')) {
        return Err(InputError::new("the rows are indented; remove that, or write floor as '.'"));
    }
    RowLegend::rectangle(rows.into_iter()).map_err(|error| match error.line {
        Some(y) => InputError::new(format!("row {y}: {}", error.cause)),
        None => error,
    })
}

/// Reads a line a row, as [`parse`] does. Empty lines before and after are passed over.
///
/// ```
/// let grid: bothways::Grid = "..#\n...".parse()?;
/// assert_eq!((grid.width(), grid.is_free((2, 0).into())), (3, false));
/// # Ok::<(), bothways::formats::InputError>(())
/// ```
impl FromStr for Grid {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        parse(text.trim_matches(['\n', '\r']).lines())
    }
}

/// The rows in `.`, `#` and the arrows of lanes.
pub fn draw(grid: &Grid) -> Vec<String> {
    draw_rows(grid, b'#').iter().map(|row| String::from_utf8_lossy(row).into_owned()).collect()
}
