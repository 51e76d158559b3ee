//! Hop puzzles: making and loading them.

use bothways::files;
use bothways::formats::{self, Origin};
use bothways::hop::{self as library, Directions, Rules};
use bothways::render::Scene;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Keywords, Object, Pair, cells, pairs, path, read};
use crate::errors::{output_error, refused, value_error};
use crate::result::notebook_frame;

/// A board with identical pieces that step and jump, as in Halma.
///
/// `grid` is given as for an `Instance`, with holes for walls. `starts` and `goals` are `(x, y)`
/// cells, and any piece may take any goal.
#[pyclass(module = "bothways", frozen, eq)]
pub struct Puzzle {
    pub hop: library::Puzzle,
    pub origin: Origin,
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [&self.hop, &other.hop].map(|it| (it.grid(), it.start(), it.goal()));
        ours == theirs
    }
}

impl From<library::Puzzle> for Puzzle {
    fn from(hop: library::Puzzle) -> Self {
        Self { hop, origin: Origin::default() }
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(grid: &Object<'_>, starts: &Object<'_>, goals: &Object<'_>) -> PyResult<Self> {
        let grid = crate::grid::grid(grid)?;
        let (starts, goals) = (cells(starts, "starts", "piece")?, cells(goals, "goals", "piece")?);
        let make = |starts: &[_], goals: &[_]| {
            library::Puzzle::new(grid.clone(), starts.to_vec(), goals.to_vec(), Rules::default())
        };
        // The library's errors name no argument, so each is tried in turn.
        make(&[], &[]).map_err(refused("grid"))?;
        make(&starts, &starts).map_err(refused("starts"))?;
        Ok(make(&starts, &goals).map_err(refused("goals"))?.into())
    }

    /// Reads two drawings, start then goal, with an empty line between: `.` is an empty cell,
    /// `o` a piece and `#` a hole.
    #[staticmethod]
    fn parse(text: &Object<'_>) -> PyResult<Self> {
        let text: String = read(text, "text", "a string")?;
        Ok(formats::hop::parse(&text, Rules::default()).map_err(value_error)?.into())
    }

    /// The rows of the board, in `.` and `#`.
    #[getter]
    fn grid(&self) -> Vec<String> {
        formats::rows::draw(self.hop.grid())
    }

    /// Where the pieces stand at first, as `(x, y)`, row by row.
    #[getter]
    fn starts(&self) -> Vec<Pair> {
        pairs(self.hop.start())
    }

    /// Where they must end, as `(x, y)`, row by row.
    #[getter]
    fn goals(&self) -> Vec<Pair> {
        pairs(self.hop.goal())
    }

    /// Writes a hop file.
    fn save(&self, file: &Object<'_>) -> PyResult<()> {
        files::save_hop(&self.hop, path(file, "file")?).map_err(output_error)
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        notebook_frame(py, &Scene::of_puzzle(&self.hop, &self.origin.title()))
    }

    fn __repr__(&self) -> String {
        let (grid, pieces) = (self.hop.grid(), self.hop.start().len());
        format!("<Puzzle width={} height={} pieces={pieces}>", grid.width(), grid.height())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (self.grid(), self.starts(), self.goals())).into_pyobject(py)
    }
}

/// Reads a hop file, which holds the text that `Puzzle.parse` takes.
#[pyfunction]
pub fn load_puzzle(file: &Object<'_>) -> PyResult<Puzzle> {
    let file = path(file, "file")?;
    let hop = files::load_hop(&file, Rules::default()).map_err(value_error)?;
    Ok(Puzzle { hop, origin: Origin::of_file(&file) })
}

pub fn take_rules(keywords: &mut Keywords<'_>) -> PyResult<Rules> {
    let count: Option<u32> = keywords.take("directions", "4, 6 or 8")?;
    let directions = count.map(Directions::try_from).transpose().map_err(value_error)?;
    Ok(Rules { directions: directions.unwrap_or_default(), chains: keywords.switch("chains")? })
}
