//! A bare board as rows of text, the way that programs pass one.
//!
//! ```
//! use bothways::formats::rows;
//!
//! let grid = rows::parse([". @", "T#."])?;
//! assert_eq!(rows::draw(&grid), ["..#", "##."]);
//! # Ok::<(), bothways::formats::InputError>(())
//! ```

use super::drawing::{Legend, among};
use super::{InputError, Line};
use crate::Grid;

/// Those of mazes and of MovingAI maps.
struct Marks;

impl Legend for Marks {
    const HELP: &str = "use '.' or a space for floor and '#' for a wall, or a MovingAI map's marks";

    fn is_free(mark: u8) -> bool {
        among(mark, b". GSE")
    }

    fn is_blocked(mark: u8) -> bool {
        among(mark, b"#@TOW")
    }
}

/// Reads rows of equal length. An error counts them from 0, as `y` does.
pub fn parse<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<Grid, InputError> {
    let rows: Vec<_> =
        texts.into_iter().zip(0..).map(|(text, number)| Line { number, text }).collect();
    // As floor, the indentation of a string in a program would quietly shift every cell.
    let is_indented = |row: &Line| row.text.starts_with(' ');
    if rows.iter().all(is_indented) && rows.iter().any(|row| row.text.contains('.')) {
        return Err(InputError::new("the rows are indented; remove that, or write floor as '.'"));
    }
    for &row in &rows {
        let refuse =
            |error: InputError| InputError::new(format!("row {}: {}", row.number, error.cause));
        Marks::check_exact(row, rows[0].text.len()).map_err(refuse)?;
    }
    Marks::grid(&rows).map_err(|error| InputError::new(error.cause))
}

/// The rows in `.` and `#`.
pub fn draw(grid: &Grid) -> Vec<String> {
    grid.rows().map(|row| row.iter().map(|&free| if free { '.' } else { '#' }).collect()).collect()
}
