//! The board of an instance: rows of text, another file, or a size with obstacles.

use std::iter::successors;

use serde::Deserialize;
use serde_saphyr::Spanned;

use super::coordinates::Coordinates;
use super::keys::OtherKeys;
use super::syntax::line_of;
use crate::formats::drawing::Legend;
use crate::formats::floor::CellSize;
use crate::formats::rows::RowLegend;
use crate::formats::{InputError, Line, Lines};
use crate::geometry::shifted;
use crate::{Grid, Lane};

/// Reads the board in the file that an instance names.
pub type MapFiles<'a> = &'a mut dyn FnMut(&str, Option<CellSize>) -> Result<Grid, InputError>;

#[derive(Deserialize)]
pub struct Map {
    #[serde(alias = "Rows", alias = "ROWS")]
    rows: Option<Spanned<Rows>>,
    #[serde(alias = "File", alias = "FILE")]
    file: Option<Spanned<String>>,
    #[serde(alias = "cellSize")]
    cell_size: Option<Spanned<String>>,
    #[serde(alias = "Dimensions", alias = "DIMENSIONS")]
    dimensions: Option<Coordinates>,
    #[serde(alias = "Obstacles", alias = "OBSTACLES")]
    obstacles: Option<Vec<Coordinates>>,
    #[serde(alias = "Lanes", alias = "LANES")]
    lanes: Option<Vec<Aisle>>,
    #[serde(flatten)]
    others: OtherKeys,
}

/// A straight run of one-way cells.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Aisle {
    from: Coordinates,
    to: Coordinates,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of rows, each in quotes")]
enum Rows {
    List(Vec<String>),
    /// As after `rows: |`.
    Block(String),
}

impl Map {
    /// The board of a mapping that begins on `line` of `text`. Obstacles and lanes are added to any kind.
    pub fn grid(&self, text: &str, line: usize, files: MapFiles<'_>) -> Result<Grid, InputError> {
        self.others.refuse(text, line)?;
        let cell_size = self.cell_size.as_ref().map(|size| {
            let parsed = match self.file {
                Some(_) => size.value.parse(),
                None => Err(InputError::new("`cell_size` is only for a `file`")),
            };
            parsed.map_err(|error| error.seen_from(line_of(size)))
        });
        let cell_size = cell_size.transpose()?;
        let mut grid = match (&self.rows, &self.file, self.dimensions) {
            (Some(_), Some(file), _) => {
                Err(InputError::at(line_of(file), "the map has both `rows` and `file`; keep one"))
            }
            (Some(rows), ..) => drawn(&rows.value, text, line_of(rows)),
            (_, Some(file), _) => files(&file.value, cell_size).map_err(|error| match error.line {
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
        self.lanes.iter().flatten().try_fold(grid, |grid, aisle| aisle.paint(grid))
    }
}

impl Aisle {
    /// Where two aisles cross, either arrow will do: each allows moves across it.
    fn paint(&self, grid: Grid) -> Result<Grid, InputError> {
        let (from, to) = (self.from.cell("the lane's end")?, self.to.cell("the lane's end")?);
        let error =
            |cause| InputError::at(self.from.line, format!("the lane from {from} to {to} {cause}"));
        let heading = (to.x.cmp(&from.x) as i32, to.y.cmp(&from.y) as i32);
        let lane = match heading {
            (1, 0) => Lane::Right,
            (-1, 0) => Lane::Left,
            (0, 1) => Lane::Down,
            (0, -1) => Lane::Up,
            _ => return Err(error("must run along a row or a column".to_owned())),
        };
        let cells = successors(Some(from), |&cell| (cell != to).then(|| shifted(cell, heading)));
        for cell in cells.clone() {
            if !grid.is_free(cell) {
                return Err(error(format!("meets a wall or the edge at {cell}")));
            } else if grid.lane(cell).is_some_and(|other| other.opposes(from, to)) {
                return Err(error(format!("goes against another at {cell}")));
            }
        }
        Ok(grid.with_lanes(cells.map(|cell| (cell, lane))))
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
