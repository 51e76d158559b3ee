//! Seeded makers of solvable instances.

use bothways::generate::{self, GenerateError, HopPuzzles, Mazes, TestFile, Warehouse};
use bothways::{Options, formats};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{COUNT, Keywords, NATURAL, Object, read};
use crate::errors::value_error;
use crate::instance::{self, Instance};
use crate::puzzle::{self, Puzzle};
use crate::search::Search;

/// Makes the rows of a connected board, on which a cell is a wall with a chance of `walls` in 100.
#[pyfunction]
#[pyo3(signature = (**keywords), text_signature = "(*, size=(32, 32), walls=20, seed=0)")]
pub fn generate_map(py: Python<'_>, keywords: Option<&Bound<PyDict>>) -> PyResult<Vec<String>> {
    let mut keywords = Keywords::new("generate_map", keywords);
    let [width, height] = take_size(&mut keywords, [32; 2])?;
    let walls = keywords.take("walls", NATURAL)?.unwrap_or(20);
    let seed = keywords.take("seed", NATURAL)?.unwrap_or(0);
    keywords.finish()?;
    let grid = py.detach(|| generate::map(width, height, walls, seed)).map_err(failure)?;
    Ok(formats::rows::draw(&grid))
}

/// Places `agents` agents on `grid`, so that a plan exists under all rules.
#[pyfunction]
#[pyo3(signature = (grid, agents, **keywords), text_signature = "(grid, agents, *, seed=0)")]
pub fn generate_scenario(
    grid: &Object,
    agents: &Object,
    keywords: Option<&Bound<PyDict>>,
) -> PyResult<Instance> {
    let (py, mut keywords) = (grid.py(), Keywords::new("generate_scenario", keywords));
    let (grid, agents) = (crate::grid::grid(grid)?, read(agents, "agents", COUNT)?);
    let seed = keywords.take("seed", NATURAL)?.unwrap_or(0);
    keywords.finish()?;
    Ok(py.detach(|| generate::scenario(grid, agents, seed)).map_err(failure)?.into())
}

/// Makes a warehouse with one-way aisles, in which a plan exists under all rules.
///
/// Of the `agents`, some may be `idle`, `fixed`, or `charging` at any of as many chargers. The others
/// visit `via` cells and then a goal.
#[pyfunction]
#[pyo3(
    signature = (**keywords),
    text_signature = "(*, size=(41, 21), agents=20, via=1, idle=0, fixed=0, charging=0, seed=0)"
)]
pub fn generate_floor(py: Python<'_>, keywords: Option<&Bound<PyDict>>) -> PyResult<Instance> {
    let (mut keywords, mut request) =
        (Keywords::new("generate_floor", keywords), Warehouse::default());
    [request.width, request.height] = take_size(&mut keywords, [request.width, request.height])?;
    let Warehouse { agents, via, idle, fixed, charging, .. } = &mut request;
    for (name, count) in
        [("agents", agents), ("via", via), ("idle", idle), ("fixed", fixed), ("charging", charging)]
    {
        *count = keywords.take(name, NATURAL)?.unwrap_or(*count);
    }
    let seed = keywords.take("seed", NATURAL)?.unwrap_or(0);
    keywords.finish()?;
    Ok(py.detach(|| generate::floor(&request, seed)).map_err(failure)?.into())
}

/// Makes a maze whose least makespan is `steps`, and if `hard`, twice its longest trip or more.
#[pyfunction]
#[pyo3(
    signature = (**keywords),
    text_signature = "(*, size=(16, 16), agents=3, steps=None, hard=False, no_following=False, \
        vanish=False, no_rotations=False, seed=0, time_limit=30.0)"
)]
pub fn generate_maze(py: Python<'_>, keywords: Option<&Bound<PyDict>>) -> PyResult<Instance> {
    let mut keywords = Keywords::new("generate_maze", keywords);
    let (mazes, rules) = (take_mazes(&mut keywords)?, instance::take_rules(&mut keywords)?);
    Ok(make(py, keywords, |options| generate::maze(&mazes, rules, options))?.instance.into())
}

/// Makes a hop puzzle that takes exactly `moves` moves under the given rules.
#[pyfunction]
#[pyo3(
    signature = (**keywords),
    text_signature = "(*, size=(8, 8), pieces=4, moves=8, directions=4, chains=False, seed=0, \
        time_limit=30.0)"
)]
pub fn generate_hop(py: Python<'_>, keywords: Option<&Bound<PyDict>>) -> PyResult<Puzzle> {
    let mut keywords = Keywords::new("generate_hop", keywords);
    let [width, height] = take_size(&mut keywords, [8; 2])?;
    let pieces = keywords.take("pieces", COUNT)?.unwrap_or(4);
    let moves = keywords.take("moves", NATURAL)?.unwrap_or(8);
    let rules = puzzle::take_rules(&mut keywords)?;
    let puzzles = HopPuzzles { width, height, pieces, moves, rules };
    make(py, keywords, |options| generate::hop(&puzzles, options)).map(Puzzle::from)
}

/// Makes the input of a test of "The Morning after Halloween", and its answers.
#[pyfunction]
#[pyo3(
    signature = (**keywords),
    text_signature = "(*, cases=10, size=(16, 16), agents=3, steps=None, hard=False, seed=0, \
        time_limit=30.0)"
)]
pub fn generate_halloween(
    py: Python<'_>,
    keywords: Option<&Bound<PyDict>>,
) -> PyResult<(String, String)> {
    let mut keywords = Keywords::new("generate_halloween", keywords);
    let (cases, mazes) = (take_cases(&mut keywords)?, take_mazes(&mut keywords)?);
    make(py, keywords, |options| generate::halloween(&mazes, cases, options)).map(texts)
}

/// Makes the input of a test of "Solitaire", and its answers. If `counted`, the number of cases
/// comes first.
#[pyfunction]
#[pyo3(
    signature = (**keywords),
    text_signature = "(*, cases=10, counted=False, seed=0, time_limit=30.0)"
)]
pub fn generate_solitaire(
    py: Python<'_>,
    keywords: Option<&Bound<PyDict>>,
) -> PyResult<(String, String)> {
    let mut keywords = Keywords::new("generate_solitaire", keywords);
    let (cases, is_counted) = (take_cases(&mut keywords)?, keywords.switch("counted")?);
    make(py, keywords, |options| generate::solitaire(cases, is_counted, options)).map(texts)
}

/// Runs a maker that searches, with the last of the keywords.
fn make<T: Send>(
    py: Python<'_>,
    mut keywords: Keywords,
    maker: impl FnOnce(&Options) -> Result<T, GenerateError> + Send,
) -> PyResult<T> {
    let search = Search::take_seed_and_time(&mut keywords)?;
    keywords.finish()?;
    search.run(py, maker)?.map_err(failure)
}

fn take_size(keywords: &mut Keywords, usual: [usize; 2]) -> PyResult<[usize; 2]> {
    Ok(keywords.take("size", "a (width, height) pair")?.unwrap_or(usual))
}

fn take_cases(keywords: &mut Keywords) -> PyResult<usize> {
    Ok(keywords.take("cases", COUNT)?.unwrap_or(10))
}

fn take_mazes(keywords: &mut Keywords) -> PyResult<Mazes> {
    let [width, height] = take_size(keywords, [16; 2])?;
    let agents = keywords.take("agents", COUNT)?.unwrap_or(3);
    let (steps, is_hard) = (keywords.take("steps", NATURAL)?, keywords.switch("hard")?);
    Ok(Mazes { width, height, agents, steps, is_hard })
}

fn texts(file: TestFile) -> (String, String) {
    (file.input, file.answers)
}

fn failure(error: GenerateError) -> PyErr {
    match error {
        GenerateError::Request(_) => value_error(error),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
