//! Instances and floors from files.

use std::num::NonZeroUsize;

use bothways::files::{self, Loader};
use bothways::fleet;
use bothways::formats::floor::CellSize;
use bothways::formats::{InputError, Origin, Remedy, robots};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::arguments::{COUNT, Object, path, read};
use crate::errors::{refused, value_error};
use crate::instance::{Instance, LOOSEST};
use crate::search::Search;

/// Reads the first `agents` agents, or all, of a `scenario` on the floor in `file`.
///
/// The floor is any that `load_floor` reads. The scenario is a MovingAI one, or a table of robots as
/// a CSV file or a data frame. Alone, `file` is a drawn maze, a YAML instance, or a scenario with its
/// map beside it.
#[pyfunction]
#[pyo3(signature = (file, scenario=None, agents=None, *, cell_size=None))]
pub fn load(
    file: &Object<'_>,
    scenario: Option<&Object<'_>>,
    agents: Option<&Object<'_>>,
    cell_size: Option<&Object<'_>>,
) -> PyResult<Instance> {
    let (py, file, mut loader) = (file.py(), path(file, "file")?, Loader::default());
    let agents = agents.map(|agents| read(agents, "agents", COUNT).map(NonZeroUsize::get));
    (loader.agents, loader.cell_size) = (agents.transpose()?, size(cell_size)?);
    loader.rules = LOOSEST;
    if let Some(frame) = scenario.filter(|scenario| scenario.hasattr("columns").unwrap_or(false)) {
        let table: String = frame
            .call_method("to_csv", (), Some(&[("index", false)].into_py_dict(py)?))?
            .extract()?;
        let floor =
            py.detach(|| files::load_floor(&file, loader.cell_size)).map_err(input_error)?;
        let origin = Origin::of_file(&file).on_floor(&file, &floor);
        let fleet = robots::parse(floor, &table, loader.agents, LOOSEST);
        return warned(py, (fleet.map_err(refused("scenario"))?, origin));
    }
    let scenario = scenario.map(|scenario| path(scenario, "scenario")).transpose()?;
    let loaded = Search::default().run(py, |options| {
        loader.limits.cancel = options.limits.cancel.clone();
        loader.load(&file, scenario.as_deref())
    });
    warned(py, loaded?.map_err(input_error)?)
}

/// Reads a ROS map, a PNG or PGM, a spreadsheet's CSV or a MovingAI map, as an instance without
/// agents. Give it to `Instance` as the grid.
///
/// `cell_size` is a string such as "0.5m" or "10px", or a number: metres on a ROS map, and pixels on
/// any other floor. A cell is free only if all its pixels are known to be.
#[pyfunction]
#[pyo3(signature = (file, *, cell_size=None))]
pub fn load_floor(file: &Object<'_>, cell_size: Option<&Object<'_>>) -> PyResult<Instance> {
    let (py, file, cell_size) = (file.py(), path(file, "file")?, size(cell_size)?);
    let floor = py.detach(|| files::load_floor(&file, cell_size)).map_err(input_error)?;
    warned(py, floor.into_instance(&file))
}

fn size(given: Option<&Object<'_>>) -> PyResult<Option<CellSize>> {
    given.map(|size| size.to_string().parse().map_err(refused("cell_size"))).transpose()
}

fn warned(py: Python<'_>, (fleet, origin): (fleet::Instance, Origin)) -> PyResult<Instance> {
    for warning in &origin.warnings {
        py.import("warnings")?.call_method1("warn", (with_remedy(warning),))?;
    }
    Ok(Instance { fleet, origin })
}

fn input_error(error: InputError) -> PyErr {
    value_error(with_remedy(&error))
}

fn with_remedy(error: &InputError) -> String {
    let remedy = match error.remedy {
        Some(Remedy::CellSize) => "; for larger cells, pass cell_size",
        Some(Remedy::Agents) => "; load_floor reads a floor alone",
        _ => "",
    };
    format!("{error}{remedy}")
}
