//! Fleets: making and loading them.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use bothways::Limits;
use bothways::files;
use bothways::fleet::{self, Agent, End, InstanceError, Rules};
use bothways::formats::{self, NameError, Origin};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{
    COUNT, Keywords, Object, Pair, cells, files_of, items, origin_of, path, read, wrong_type,
};
use crate::errors::{output_error, refused, value_error};
use crate::search::Search;

/// Rules are given to `solve`, so until then an instance has those that allow the most.
const LOOSEST: Rules = Rules::DEFAULT.with_vanish(true);

/// A board with agents, each to go from its start to its goal.
///
/// `grid` is a string of lines, a list of strings, nested lists or a 2-D array. In text `#` is a
/// wall and `.` is floor; otherwise all but zero is a wall. Cells are `(x, y)`, column first,
/// whereas lists and arrays are indexed `[y][x]`.
#[pyclass(module = "bothways", frozen, eq)]
pub struct Instance {
    pub fleet: fleet::Instance,
    pub origin: Origin,
}

impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        self.fleet.grid() == other.fleet.grid() && self.fleet.agents() == other.fleet.agents()
    }
}

#[pymethods]
impl Instance {
    #[new]
    #[pyo3(signature = (grid, starts, goals, names=None))]
    fn new(
        grid: &Object<'_>,
        starts: &Object<'_>,
        goals: &Object<'_>,
        names: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let grid = crate::grid::grid(grid)?;
        let (starts, goals) = (cells(starts, "starts", "agent")?, cells(goals, "goals", "agent")?);
        let names = names.map_or_else(|| Ok(vec![None; starts.len()]), agent_names)?;
        for (what, count) in [("goal", goals.len()), ("name", names.len())] {
            let (agents, first) = (starts.len(), starts.len().min(count));
            if count != agents {
                let missing = if count < agents { what } else { "start" };
                return Err(value_error(format!(
                    "starts has length {agents} but {what}s has {count}: \
                     agent {first} has no {missing}"
                )));
            }
        }
        let ends = starts.into_iter().zip(goals);
        let agents: Vec<_> = ends
            .zip(names)
            .map(|((start, goal), name)| {
                name.into_iter().fold(Agent::new(start, goal), Agent::named)
            })
            .collect();
        let misnamed =
            |error: NameError| value_error(format!("names: agent {}: {error}", error.agent));
        formats::check_names(&agents).map_err(misnamed)?;
        Ok(fleet::Instance::new(grid, agents, LOOSEST).map_err(misfit)?.into())
    }

    /// Reads a drawn maze: `#` is a wall, `a` to `z` are starts and `A` to `Z` their goals.
    #[staticmethod]
    fn parse(text: &Object<'_>) -> PyResult<Self> {
        let text: String = read(text, "text", "a string")?;
        Ok(formats::maze::parse(&text, LOOSEST).map_err(value_error)?.into())
    }

    /// The rows of the board, in `.` and `#`.
    #[getter]
    fn grid(&self) -> Vec<String> {
        formats::rows::draw(self.fleet.grid())
    }

    /// Each agent's start, as `(x, y)`.
    #[getter]
    fn starts(&self) -> Vec<Pair> {
        self.fleet.agents().iter().map(|agent| agent.start.into()).collect()
    }

    /// Each agent's goal, as `(x, y)`.
    #[getter]
    fn goals(&self) -> Vec<Pair> {
        self.fleet.agents().iter().map(|agent| agent.destination().into()).collect()
    }

    /// Each agent's name, or None for one that goes by its index.
    #[getter]
    fn names(&self) -> Vec<Option<&str>> {
        self.fleet.agents().iter().map(|agent| agent.name.as_deref()).collect()
    }

    /// Writes .yaml, a drawn maze in .txt, or a MovingAI .map or .scen, which names the map that
    /// has its own stem.
    fn save(&self, file: &Object<'_>) -> PyResult<()> {
        files::save_fleet(&self.fleet, path(file, "file")?).map_err(output_error)
    }

    fn __repr__(&self) -> String {
        let (grid, agents) = (self.fleet.grid(), self.fleet.agents().len());
        format!("<Instance width={} height={} agents={agents}>", grid.width(), grid.height())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let parts = (self.grid(), self.starts(), self.goals(), self.names());
        let arguments = (parts, files_of(&self.origin));
        (py.get_type::<Self>().getattr("_unpickle")?, arguments).into_pyobject(py)
    }

    #[staticmethod]
    fn _unpickle(parts: [Object<'_>; 4], files: [PathBuf; 2]) -> PyResult<Self> {
        let [grid, starts, goals, names] = &parts;
        Ok(Self { origin: origin_of(files), ..Self::new(grid, starts, goals, Some(names))? })
    }
}

impl From<fleet::Instance> for Instance {
    fn from(fleet: fleet::Instance) -> Self {
        Self { fleet, origin: Origin::default() }
    }
}

impl Instance {
    /// The instance that an argument holds, under the rules among `keywords`.
    pub fn ruled(value: &Object<'_>, keywords: &mut Keywords<'_>) -> PyResult<Self> {
        let given = value.cast::<Self>().map_err(|_| wrong_type(value, "instance", "an Instance"));
        let Self { fleet, origin } = given?.get();
        let rules = take_rules(keywords)?;
        let fleet = fleet::Instance::new(fleet.grid().clone(), fleet.agents().to_vec(), rules);
        let shared = |error| value_error(format!("goals: {error}, which needs vanish=True"));
        Ok(Self { fleet: fleet.map_err(shared)?, origin: origin.clone() })
    }
}

pub fn take_rules(keywords: &mut Keywords<'_>) -> PyResult<Rules> {
    Ok(Rules::default()
        .with_following(!keywords.switch("no_following")?)
        .with_vanish(keywords.switch("vanish")?))
}

fn agent_names(names: &Object<'_>) -> PyResult<Vec<Option<String>>> {
    items(names, "names", "a list of strings", |agent, name| {
        read(name, format_args!("names: the name of agent {agent}"), "a string")
    })
}

fn misfit(error: InstanceError) -> PyErr {
    refused(if error.end == End::Start { "starts" } else { "goals" })(error)
}

/// Reads the first `agents` agents, or all, of a MovingAI map and `scenario`.
///
/// Alone, `file` is a drawn maze, a libMultiRobotPlanning YAML file, or a scenario with its map
/// beside it.
#[pyfunction]
#[pyo3(signature = (file, scenario=None, agents=None))]
pub fn load(
    py: Python<'_>,
    file: &Object<'_>,
    scenario: Option<&Object<'_>>,
    agents: Option<&Object<'_>>,
) -> PyResult<Instance> {
    let file = path(file, "file")?;
    let scenario = scenario.map(|scenario| path(scenario, "scenario")).transpose()?;
    let agents = agents.map(|agents| read(agents, "agents", COUNT).map(NonZeroUsize::get));
    let agents = agents.transpose()?;
    let loaded = Search::default().run(py, |options| {
        let limits = Limits { time: None, ..options.limits.clone() };
        files::load_fleet_within(&file, scenario.as_deref(), agents, LOOSEST, &limits)
    });
    let (fleet, origin) = loaded?.map_err(value_error)?;
    for warning in &origin.warnings {
        py.import("warnings")?.call_method1("warn", (warning.to_string(),))?;
    }
    Ok(Instance { fleet, origin })
}
