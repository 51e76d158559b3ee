//! The board of an instance: rows of text, another file, or a size with obstacles.

use serde::Deserialize;
use serde_saphyr::Spanned;

use super::coordinates::Coordinates;
use super::keys::OtherKeys;
use super::syntax::line_of;
use crate::Grid;
use crate::formats::drawing::Legend;
use crate::formats::rows::RowLegend;
use crate::formats::{InputError, Line, Lines};

/// Reads the board in the file that an instance names.
pub type MapFiles<'a> = &'a mut dyn FnMut(&str) -> Result<Grid, InputError>;

#[derive(Deserialize)]
pub struct Map {
    #[serde(alias = "Rows", alias = "ROWS")]
    rows: Option<Spanned<Rows>>,
    #[serde(alias = "File", alias = "FILE")]
    file: Option<Spanned<String>>,
    #[serde(alias = "Dimensions", alias = "DIMENSIONS")]
    dimensions: Option<Coordinates>,
    #[serde(alias = "Obstacles", alias = "OBSTACLES")]
    obstacles: Option<Vec<Coordinates>>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of rows, each in quotes")]
enum Rows {
    List(Vec<String>),
    /// As after `rows: |`.
    Block(String),
}

impl Map {
    /// The board of a mapping that begins on `line` of `text`. Obstacles are added to any of them.
    pub fn grid(&self, text: &str, line: usize, files: MapFiles<'_>) -> Result<Grid, InputError> {
        self.others.refuse(text, line)?;
        let mut grid = match (&self.rows, &self.file, self.dimensions) {
            (Some(_), Some(file), _) => {
                Err(InputError::at(line_of(file), "the map has both `rows` and `file`; keep one"))
            }
            (Some(rows), ..) => drawn(&rows.value, text, line_of(rows)),
            (_, Some(file), _) => files(&file.value).map_err(|error| match error.line {
                None if error.stop.is_none() => error.seen_from(line_of(file)),
                _ => error,
            }),
            (.., Some(dimensions)) => {
                let size = dimensions.cell("the size")?;
                let open = Grid::from_fn(size.x as usize, size.y as usize, |_| true);
                open.map_err(|error| InputError::at(dimensions.line, error))
            }
            _ => Err(InputError::at(line, "the map needs `rows`, `file` or `dimensions`")),
        }?;
        let (width, height) = (grid.width(), grid.height());
        if let Some(size) = self.dimensions
            && size.cell("the size")? != (width, height).into()
        {
            let cause = format!("the map is {width} x {height}, but `dimensions` says otherwise");
            return Err(InputError::at(size.line, cause));
        }
        for obstacle in self.obstacles.iter().flatten() {
            let cell = obstacle.cell("the obstacle")?;
            let place = if !grid.contains(cell) {
                format!("off the {width} x {height} map")
            } else if grid.lane(cell).is_some() {
                "on a lane; draw a wall there instead".to_owned()
            } else {
                grid.set_free(cell, false);
                continue;
            };
            return Err(InputError::at(obstacle.line, format!("the obstacle {cell} is {place}")));
        }
        Ok(grid)
    }
}

/// The board of rows that begin about line `first` of `text`.
fn drawn(rows: &Rows, text: &str, first: usize) -> Result<Grid, InputError> {
    let rows: Vec<&str> = match rows {
        Rows::List(rows) => rows.iter().map(String::as_str).collect(),
        Rows::Block(block) => block.trim_end().lines().map(str::trim_end).collect(),
    };
    RowLegend::rectangle(rows.iter().copied()).map_err(|error| {
        let Some(y) = error.line else { return InputError::at(first, error.cause) };
        let holds_row = |line: &Line<'_>| line.text.contains(rows[y]);
        // The parser keeps no place for a part of an untagged value.
        let line = Lines::new(text).skip(first - 1 + y).find(holds_row);
        InputError::at(line.map_or(first, |it| it.number), format!("row {y}: {}", error.cause))
    })
}
