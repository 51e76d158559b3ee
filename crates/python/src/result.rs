//! Results: reading them, saving them and showing them.

use std::time::Duration;

use bothways::files::{self, Format, Output};
use bothways::fleet::{self, Dependencies, Objective, Plan};
use bothways::formats::{self, Origin};
use bothways::render::{Picture, Scene};
use bothways::{Rejection, Report, Stats};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::arguments::{Keywords, NATURAL, Object, PickledOrigin, path, pickled, read, unpickled};
use crate::errors::{output_error, value_error};
use crate::instance::Instance;
use crate::paths;
use crate::puzzle::Puzzle;
use crate::search::Search;

/// A verdict with its reason, and a plan if one was found. In a notebook it shows as the viewer.
#[pyclass(module = "bothways", name = "Result", frozen, subclass)]
pub struct Solved {
    report: Report,
    origin: Origin,
    /// Kept out of the report, so that a solve that is repeated saves the same file.
    stats: Option<Stats>,
    /// The paths or moves, kept so that `result.paths[agent]` in a loop makes them only once.
    lists: PyOnceLock<Py<PyList>>,
}

/// The result of `solve` or `check`.
#[pyclass(module = "bothways", frozen, extends = Solved)]
pub struct FleetResult;

/// The result of `hop`.
#[pyclass(module = "bothways", frozen, extends = Solved)]
pub struct HopResult;

impl Solved {
    /// A `FleetResult` or a `HopResult`.
    pub fn wrap(py: Python<'_>, mut report: Report, origin: Origin) -> PyResult<Object<'_>> {
        let is_fleet = matches!(report, Report::Fleet(..));
        let stats = match &mut report {
            Report::Fleet(_, solution) => solution.stats.take(),
            Report::Hop(_, solution) => solution.stats.take(),
        };
        let base =
            PyClassInitializer::from(Self { report, origin, stats, lists: PyOnceLock::new() });
        if is_fleet {
            Bound::new(py, base.add_subclass(FleetResult)).map(Bound::into_any)
        } else {
            Bound::new(py, base.add_subclass(HopResult)).map(Bound::into_any)
        }
    }

    pub fn planned(&self) -> PyResult<(&fleet::Instance, &Plan)> {
        let none = || format!("there is no plan; the status is {}", self.report.status());
        self.report.fleet_plan().ok_or_else(|| value_error(none()))
    }

    fn lists(&self, py: Python<'_>) -> PyResult<Option<Py<PyList>>> {
        let plan = match &self.report {
            Report::Fleet(_, solution) => solution.outcome.plan().map(|plan| plan.paths()),
            Report::Hop(_, solution) => solution.outcome.plan().map(|plan| plan.moves()),
        };
        let Some(plan) = plan else { return Ok(None) };
        let lists = self.lists.get_or_try_init(py, || paths::to_lists(py, plan).map(Bound::unbind));
        Ok(Some(lists?.clone_ref(py)))
    }
}

#[pymethods]
impl Solved {
    /// "optimal", "feasible" (a plan, but a limit came before the proof), "unsolvable", or
    /// "unknown" (no plan within the limits).
    #[getter]
    fn status(&self) -> String {
        self.report.status().to_string()
    }

    /// No plan costs less than this. None when no plan exists.
    #[getter]
    fn lower_bound(&self) -> Option<u32> {
        self.report.lower_bound()
    }

    /// In plain words, why no plan costs less than the lower bound, or why there is none.
    #[getter]
    fn reason(&self) -> String {
        self.report.reason()
    }

    /// The reason as data, as in the JSON result.
    #[getter]
    fn proof<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let json = match &self.report {
            Report::Fleet(_, solution) => serde_json::to_string(&solution.proof),
            Report::Hop(_, solution) => serde_json::to_string(&solution.proof),
        };
        from_json(py, json.map_err(value_error)?.as_bytes())
    }

    /// The time, methods and states of the search, as `--stats` puts them in the JSON result. None
    /// for a result that was read or checked.
    #[getter]
    fn stats<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        from_json(py, &serde_json::to_vec(&self.stats).map_err(value_error)?)
    }

    /// The limit that ended the search early, if any: "time_limit", "memory_limit" or "max_steps".
    #[getter]
    fn stopped_by(&self) -> Option<&'static str> {
        self.report.stop().map(formats::json::stop_name)
    }

    /// Writes the file whole or not at all. Its extension picks the format: .json, .html, .svg,
    /// .gif, and for a fleet's plan .yaml, .csv, .txt, .paths, .metres.csv or .deps.json.
    fn save(&self, file: &Object<'_>) -> PyResult<()> {
        let (py, file) = (file.py(), path(file, "file")?);
        let output = Output::new(&file, &self.origin.files()).map_err(output_error)?;
        if output.format().needs_fleet_plan() && self.report.fleet_plan().is_none() {
            return Err(value_error(format!("{}: there is no fleet plan to save", file.display())));
        }
        py.detach(|| output.save(&self.report, &self.origin)).map_err(output_error)
    }

    /// The JSON result, which holds the instance and the rules too.
    fn to_json(&self, py: Python<'_>) -> PyResult<String> {
        let mut bytes = Vec::new();
        py.detach(|| Format::Json.write(&self.report, &self.origin, &mut bytes))?;
        String::from_utf8(bytes).map_err(value_error)
    }

    /// For each cell, as `[y][x]`, the steps that agents spend on it before their last arrival, or
    /// the moves that pieces do. These are the viewer's counts; all are 0 without a plan.
    fn congestion(&self, py: Python<'_>) -> Vec<Vec<u32>> {
        let counts = py.detach(|| Scene::new(&self.report, "").congestion());
        counts.chunks(self.report.grid().width() as usize).map(<[u32]>::to_vec).collect()
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        notebook_frame(py, &Scene::new(&self.report, &self.origin.title()))
    }

    fn __repr__(&self) -> String {
        let (class, length) = match self.report {
            _ if self.report.objective() == Some(Objective::SumOfCosts) => {
                ("FleetResult", "sum_of_costs")
            }
            Report::Fleet(..) => ("FleetResult", "makespan"),
            Report::Hop(..) => ("HopResult", "length"),
        };
        let figures = [(length, self.report.length()), ("lower_bound", self.lower_bound())];
        let figures = figures.map(|(name, figure)| figure.map(|it| format!(" {name}={it}")));
        let figures: String = figures.into_iter().flatten().collect();
        format!("<{class} {}{figures}: {}>", self.status(), self.reason())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (self.to_json(py)?, pickled(&self.origin), self.origin.runtime);
        (py.get_type::<Self>().getattr("_unpickle")?, arguments).into_pyobject(py)
    }

    #[staticmethod]
    fn _unpickle<'py>(
        py: Python<'py>,
        json: &str,
        origin: PickledOrigin,
        runtime: Duration,
    ) -> PyResult<Object<'py>> {
        let claim = formats::json::parse(json).map_err(value_error)?;
        let report = py.detach(|| claim.trust_proof()).map_err(invalid)?;
        Self::wrap(py, report, Origin { runtime, ..unpickled(origin) })
    }
}

#[pymethods]
impl FleetResult {
    /// The instance that was solved.
    #[getter]
    fn instance(this: &Bound<'_, Self>) -> Option<Instance> {
        let Solved { report: Report::Fleet(fleet, _), origin, .. } = this.as_super().get() else {
            return None;
        };
        Some(Instance { fleet: fleet.clone(), origin: origin.clone() })
    }

    /// What the status, the bound and the proof speak of: "makespan" or "sum-of-costs".
    #[getter]
    fn objective(this: &Bound<'_, Self>) -> Option<&'static str> {
        this.as_super().get().report.objective().map(Objective::name)
    }

    /// By what percentage the plan may be above the optimum, rounded up to a tenth.
    #[getter]
    fn gap(this: &Bound<'_, Self>) -> Option<f64> {
        this.as_super().get().report.gap()
    }

    /// If the status and the bound are those among plans of at most so many steps, that number.
    #[getter]
    fn max_steps(this: &Bound<'_, Self>) -> Option<u32> {
        this.as_super().get().report.within()
    }

    /// The step of the last move. None without a plan.
    #[getter]
    fn makespan(this: &Bound<'_, Self>) -> Option<u32> {
        this.as_super().get().report.steps()
    }

    /// The steps of all agents' last arrivals, added up. None without a plan.
    #[getter]
    fn sum_of_costs(this: &Bound<'_, Self>) -> Option<u64> {
        this.as_super().get().report.fleet_plan().map(|(_, plan)| plan.sum_of_costs())
    }

    /// The moves of all agents, with waits left out. None without a plan.
    #[getter]
    fn sum_of_moves(this: &Bound<'_, Self>) -> Option<u64> {
        this.as_super().get().report.fleet_plan().map(|(_, plan)| plan.sum_of_moves())
    }

    /// The steps that each agent needs alone, added up. None if one has no way, or a limit came first.
    #[getter]
    fn sum_of_distances(this: &Bound<'_, Self>) -> Option<u64> {
        let Report::Fleet(_, solution) = &this.as_super().get().report else { return None };
        solution.sum_of_distances
    }

    /// For each agent, its `(x, y)` cells from step 0 to its last arrival. None without a plan.
    #[getter]
    fn paths(this: &Bound<'_, Self>) -> PyResult<Option<Py<PyList>>> {
        this.as_super().get().lists(this.py())
    }

    /// How many paths are those of `initial`. None without that, or without a plan.
    #[getter]
    fn kept(this: &Bound<'_, Self>) -> Option<usize> {
        let Report::Fleet(_, solution) = &this.as_super().get().report else { return None };
        solution.kept
    }

    /// The instance after so many steps, and the rest of the paths, for `initial`.
    ///
    /// Agents that have vanished and `via` cells that have been visited are left out.
    #[pyo3(signature = (steps))]
    fn advance<'py>(
        this: &Bound<'py, Self>,
        steps: &Object<'py>,
    ) -> PyResult<(Instance, Bound<'py, PyList>)> {
        let solved = this.as_super().get();
        let (instance, plan) = solved.planned()?;
        let (fleet, rest) = plan.advance(instance, read(steps, "steps", NATURAL)?);
        let origin = Origin { is_benchmark: false, ..solved.origin.clone() };
        Ok((Instance { fleet, origin }, paths::to_lists(this.py(), rest.paths())?))
    }

    /// Each agent's moves without its waits, and the other agent's move that each must come after,
    /// as in a .deps.json file. It warns of rings, which must move as one.
    fn dependencies<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let (py, (instance, plan)) = (this.py(), this.as_super().get().planned()?);
        let (order, mut json) = (py.detach(|| Dependencies::of(instance, plan)), Vec::new());
        if let Some(warning) = order.warning() {
            py.import("warnings")?.call_method1("warn", (warning,))?;
        }
        formats::json::write_dependencies(instance, &order, &mut json)?;
        from_json(py, &json)
    }

    /// The paths as one NumPy array of shape (agents, makespan + 1, 2), with x before y.
    ///
    /// An agent that arrives early repeats its goal. Raises `ValueError` without a plan.
    fn to_array<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        paths::to_array(this.py(), this.as_super().get().planned()?.1)
    }

    /// The paths on a ROS map, as the centres of their cells in metres.
    ///
    /// Raises `ValueError` on any other floor, or without a plan.
    fn to_metres(this: &Bound<'_, Self>) -> PyResult<Vec<Vec<(f64, f64)>>> {
        let solved = this.as_super().get();
        let frame =
            solved.origin.frame.ok_or_else(|| value_error("only a ROS map gives metres"))?;
        let convert = |path: &Vec<_>| path.iter().map(|&it| frame.to_metres(it).into()).collect();
        Ok(solved.planned()?.1.paths().iter().map(convert).collect())
    }
}

#[pymethods]
impl HopResult {
    /// The puzzle that was solved.
    #[getter]
    fn puzzle(this: &Bound<'_, Self>) -> Option<Puzzle> {
        let Solved { report: Report::Hop(hop, _), origin, .. } = this.as_super().get() else {
            return None;
        };
        Some(Puzzle { hop: hop.clone(), origin: origin.clone() })
    }

    /// The number of moves. None without a plan.
    #[getter]
    fn length(this: &Bound<'_, Self>) -> Option<u32> {
        this.as_super().get().report.length()
    }

    /// For each move, the `(x, y)` cells that its piece stands on. None without a plan.
    #[getter]
    fn moves(this: &Bound<'_, Self>) -> PyResult<Option<Py<PyList>>> {
        this.as_super().get().lists(this.py())
    }
}

/// Reads a saved JSON result, and checks its plan and its proof as `bothways check` does.
///
/// If `time_limit` comes before the proof is verified, it warns, and the result has the plan with
/// only the bound and status that could be verified.
#[pyfunction]
#[pyo3(signature = (file, **keywords), text_signature = "(file, *, time_limit=30.0, seed=0)")]
pub fn load_result<'py>(
    file: &Object<'py>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Object<'py>> {
    let (py, file) = (file.py(), path(file, "file")?);
    let mut keywords = Keywords::new("load_result", keywords);
    let search = Search::take_seed_and_time(&mut keywords)?;
    keywords.finish()?;
    let claim = py.detach(|| files::load_result(&file)).map_err(value_error)?;
    let (report, proof) =
        search.run(py, |options| claim.check_within(options))?.map_err(invalid)?;
    if !proof.holds() {
        let warning = format!("{}: the proof was {proof}", file.display());
        py.import("warnings")?.call_method1("warn", (warning,))?;
    }
    Solved::wrap(py, report, Origin::of_file(&file))
}

/// The viewer, in a frame that keeps its styles and keys apart from the notebook's.
pub fn notebook_frame(py: Python<'_>, scene: &Scene) -> PyResult<String> {
    let mut page = Vec::new();
    py.detach(|| Picture::Html.write(scene, &mut page))?;
    let page = String::from_utf8(page).map_err(value_error)?;
    let page = py.import("html")?.call_method1("escape", (page,))?;
    let style = "width: 100%; height: 560px; border: 0";
    Ok(format!(r#"<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>"#))
}

fn from_json<'py>(py: Python<'py>, json: &[u8]) -> PyResult<Object<'py>> {
    py.import("json")?.call_method1("loads", (json,))
}

fn invalid(rejection: Rejection) -> PyErr {
    value_error(format!("the result is invalid: {rejection}"))
}
