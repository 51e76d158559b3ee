//! A floor saved from a spreadsheet, with a field for each cell.

use csv::StringRecord;

use super::Floor;
use crate::Grid;
use crate::formats::drawing::Legend;
use crate::formats::error::quote;
use crate::formats::rows::RowLegend;
use crate::formats::spreadsheet::{self, line_of, number};
use crate::formats::{InputError, Line};

/// Stands for an empty field until it is known what those mean.
const EMPTY: char = ' ';

/// Reads a sheet. Empty fields are floor, unless it has marks for floor: then they are its margin.
pub fn parse_sheet(text: &str) -> Result<Floor, InputError> {
    let mut records = spreadsheet::rows(text).peekable();
    let labels = records.next_if(|first| first.as_ref().is_ok_and(is_labels)).transpose()?;
    let has_row_labels = labels.is_some_and(|labels| labels[0].trim().is_empty());
    let mut rows: Vec<(usize, String)> = Vec::new();
    for record in records {
        let (record, skipped) = (record?, usize::from(has_row_labels));
        let line = line_of(&record);
        let fits = Grid::check_size(record.len() - skipped, rows.len() + 1);
        fits.map_err(|error| InputError::at(line, error))?;
        let marks = record.iter().zip(1..).skip(skipped).map(|(field, column)| {
            mark(field.trim()).ok_or_else(|| {
                let help =
                    "floor is 0, '.' or empty, a wall is 1, '#' or x, and a lane is an arrow";
                InputError::at(
                    line,
                    format!("{} in column {column} is no cell; {help}", quote(field)),
                )
            })
        });
        rows.push((line, marks.collect::<Result<_, _>>()?));
    }
    let mut rows: Vec<_> =
        rows.iter().map(|(number, text)| Line { number: *number, text }).collect();
    if rows.iter().any(|row| row.text.contains('.')) {
        drop_margin(&mut rows)?;
    } else if let Some([above, _]) = rows.array_windows().find(|[a, b]| a.number + 1 < b.number) {
        let cause = "a blank line may be floor or spacing; delete it, or write floor as 0";
        return Err(InputError::at(above.number + 1, cause));
    }
    rows.iter().try_for_each(|&row| RowLegend::check_exact(row, rows[0].text.len()))?;
    let grid = RowLegend::grid(&rows)?;
    // A spreadsheet also saves cells that are only formatted, which would add an aisle.
    let has_empty_side = rows.iter().all(|row| row.text.ends_with(EMPTY));
    let warning = rows.last().filter(|last| has_empty_side || last.is_blank()).map(|last| {
        last.error(
            "the last row or column is empty, and is taken for floor; write floor as 0 to be sure",
        )
    });
    Ok(Floor { grid, frame: None, warnings: warning.into_iter().collect() })
}

/// A field as a mark of [`RowLegend`].
fn mark(field: &str) -> Option<char> {
    Some(match field {
        "" => EMPTY,
        "0" | "." | "FALSE" | "False" | "false" => '.',
        "1" | "#" | "x" | "X" | "@" | "TRUE" | "True" | "true" => '#',
        ">" | "→" => '>',
        "<" | "←" => '<',
        "^" | "↑" => '^',
        "v" | "V" | "↓" => 'v',
        _ => match number(field)? {
            0.0 => '.',
            // An occupancy grid has 100 for occupied and -1 for unknown.
            1.0 | 100.0 | -1.0 => '#',
            _ => return None,
        },
    })
}

/// Whether a row numbers the columns, as pandas does. It takes a 2 to tell that from cells.
fn is_labels(row: &StringRecord) -> bool {
    let labels = row.iter().map(str::trim).skip(usize::from(row[0].trim().is_empty()));
    let labels: Option<Vec<usize>> = labels.map(|label| label.parse().ok()).collect();
    labels.is_some_and(|labels| {
        labels.contains(&2) && labels.array_windows().all(|[one, next]| one + 1 == *next)
    })
}

/// Drops empty rows, and empty columns at the sides. No empty field may be left.
fn drop_margin(rows: &mut Vec<Line<'_>>) -> Result<(), InputError> {
    rows.retain(|row| !row.is_blank());
    let left =
        rows.iter().map(|row| row.text.len() - row.text.trim_start().len()).min().unwrap_or(0);
    for row in rows {
        row.text = row.text[left..].trim_end();
        if let Some(x) = row.text.find(EMPTY) {
            return Err(row.error(format!("the cell in column {} is empty", left + x + 1)));
        }
    }
    Ok(())
}
