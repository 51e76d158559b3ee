//! Fleets.

use bothways::files;
use bothways::fleet::{self, End, Goal, Rules};
use bothways::formats::{self, Origin};
use bothways::render::Scene;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::arguments::{
    Keywords, Object, Pair, PickledOrigin, items, pairs, path, pickled, read, unpickled, wrong_type,
};
use crate::errors::{output_error, refused, value_error};
use crate::jobs::{Columns, goal_lists};
use crate::result::notebook_frame;

/// Rules are given to `solve`, so until then an instance has those that allow the most.
pub const LOOSEST: Rules = Rules::DEFAULT.with_vanish(true);

/// A board with agents, each to go from its start to its goal.
///
/// `grid` is a string of lines, a list of strings, nested lists, a 2-D array, a data frame, or
/// another instance, whose floor is shared at no cost. In text `#` is a wall, `.` is floor and `>`,
/// `<`, `^` and `v` are lanes; otherwise all but zero is a wall. Cells are `(x, y)`, column first,
/// whereas lists and arrays are indexed `[y][x]`.
///
/// An agent whose goal is None ends anywhere, or on one of its `potential_goals`. It stands on its
/// `via` cells first, and never moves if it is `fixed`. Each of these is a list with an item for
/// every agent, or a dictionary by index or name. In a notebook an instance shows as its floor.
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
    #[pyo3(signature = (
        grid, starts, goals, names=None, *, via=None, potential_goals=None, fixed=None
    ))]
    fn new<'py>(
        grid: &Object<'py>,
        starts: &Object<'py>,
        goals: Option<&Object<'py>>,
        names: Option<&Object<'py>>,
        via: Option<&Object<'py>>,
        potential_goals: Option<&Object<'py>>,
        fixed: Option<&Object<'py>>,
    ) -> PyResult<Self> {
        let floor = grid.cast::<Self>().ok().map(|floor| &floor.get().origin);
        let origin = Origin { frame: floor.and_then(|it| it.frame), ..Origin::default() };
        let grid = crate::grid::grid(grid)?;
        let agents = Columns { starts, goals, names, via, potential_goals, fixed }.agents()?;
        let hint = formats::inversion_hint(&grid, &agents).map(|hint| format!("; {hint}"));
        let has_list: Vec<_> = agents.iter().map(|agent| agent.goal.cell().is_none()).collect();
        let fleet = fleet::Instance::new(grid, agents, LOOSEST).map_err(|error| {
            let argument = match error.end {
                End::Start => "starts",
                End::Via => "via",
                _ if has_list[error.agent] => "potential_goals",
                _ => "goals",
            };
            value_error(format!("{argument}: {error}{}", hint.unwrap_or_default()))
        });
        Ok(Self { fleet: fleet?, origin })
    }

    /// Reads a drawn maze: `#` is a wall, `a` to `z` are starts and `A` to `Z` their goals.
    #[staticmethod]
    fn parse(text: &Object<'_>) -> PyResult<Self> {
        let text: String = read(text, "text", "a string")?;
        Ok(formats::maze::parse(&text, LOOSEST).map_err(value_error)?.into())
    }

    /// The rows of the board, in `.`, `#` and the arrows of lanes.
    #[getter]
    fn grid(&self) -> Vec<String> {
        formats::rows::draw(self.fleet.grid())
    }

    /// Each agent's start, as `(x, y)`.
    #[getter]
    fn starts(&self) -> Vec<Pair> {
        self.fleet.agents().iter().map(|agent| agent.start.into()).collect()
    }

    /// Each agent's goal, as `(x, y)`, or None if it has no single one.
    #[getter]
    fn goals(&self) -> Vec<Option<Pair>> {
        self.fleet.agents().iter().map(|agent| agent.goal.cell().map(Pair::from)).collect()
    }

    /// For each agent, the cells that it must visit on its way.
    #[getter]
    fn via(&self) -> Vec<Vec<Pair>> {
        self.fleet.agents().iter().map(|agent| pairs(&agent.via)).collect()
    }

    /// For each agent, the cells of which any will do as its goal, or None.
    #[getter]
    fn potential_goals<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        goal_lists(py, self.fleet.agents())
    }

    /// For each agent, whether it never moves.
    #[getter]
    fn fixed(&self) -> Vec<bool> {
        self.fleet.agents().iter().map(|agent| agent.goal == Goal::Fixed).collect()
    }

    /// Each agent's name, or None for one that goes by its index.
    #[getter]
    fn names(&self) -> Vec<Option<&str>> {
        self.fleet.agents().iter().map(|agent| agent.name.as_deref()).collect()
    }

    /// The cells that hold these `(x, y)` points in metres, on a ROS map.
    fn to_cells(&self, points: &Object<'_>) -> PyResult<Vec<Pair>> {
        let frame = self.origin.frame.ok_or_else(|| value_error("only a ROS map has metres"))?;
        items(points, "points", "a list of (x, y) points", |index, point| {
            let point = read(point, format_args!("points: item {index}"), "an (x, y) pair")?;
            frame.locate(point, self.fleet.grid()).map(Pair::from).map_err(refused("points"))
        })
    }

    /// Writes .yaml, a drawn maze in .txt, or a MovingAI .map or .scen, which names the map that
    /// has its own stem. Only YAML holds jobs.
    fn save(&self, file: &Object<'_>) -> PyResult<()> {
        files::save_fleet(&self.fleet, path(file, "file")?).map_err(output_error)
    }

    fn __repr__(&self) -> String {
        let (grid, agents) = (self.fleet.grid(), self.fleet.agents().len());
        format!("<Instance width={} height={} agents={agents}>", grid.width(), grid.height())
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        let Self { fleet, origin } = self;
        // Agents are not shown as vanishing unless their goals need it.
        let plain =
            fleet::Instance::new(fleet.grid().clone(), fleet.agents().to_vec(), Rules::DEFAULT);
        notebook_frame(py, &Scene::of_instance(plain.as_ref().unwrap_or(fleet), &origin.title()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (via, lists, fixed) = (self.via(), self.potential_goals(py)?, self.fixed());
        let parts = (self.grid(), self.starts(), self.goals(), self.names(), via, lists, fixed);
        let arguments = (parts, pickled(&self.origin));
        (py.get_type::<Self>().getattr("_unpickle")?, arguments).into_pyobject(py)
    }

    #[staticmethod]
    fn _unpickle(parts: [Object<'_>; 7], origin: PickledOrigin) -> PyResult<Self> {
        let [grid, starts, rest @ ..] = &parts;
        let [goals, names, via, lists, fixed] = rest.each_ref().map(Some);
        let instance = Self::new(grid, starts, goals, names, via, lists, fixed)?;
        Ok(Self { origin: unpickled(origin), ..instance })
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
        let shared = |error| value_error(format!("goals: {error}; for that, pass vanish=True"));
        Ok(Self { fleet: fleet.map_err(shared)?, origin: origin.clone() })
    }
}

pub fn take_rules(keywords: &mut Keywords<'_>) -> PyResult<Rules> {
    Ok(Rules::default()
        .with_following(!keywords.switch("no_following")?)
        .with_vanish(keywords.switch("vanish")?)
        .with_rotations(!keywords.switch("no_rotations")?))
}
