//! From instances and puzzles to results.

use std::path::PathBuf;
use std::time::Instant;

use bothways::{Report, files, fleet, hop as library};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Keywords, Object, wrong_type};
use crate::errors::{plan_error, value_error};
use crate::initial::initial;
use crate::instance::Instance;
use crate::puzzle::{Puzzle, take_rules};
use crate::result::Solved;
use crate::search::Search;

/// Finds the best plan, and the reason that none is better.
///
/// `objective` is "makespan" or "sum-of-costs". With `gap`, the search stops once the plan is proven
/// within that percentage of the optimum. With `improve`, the time that is left once the makespan is
/// settled goes to the sum of costs.
///
/// `initial` is an earlier plan to start from: a result, a file's path, a list of paths or a
/// dictionary of them by name. A path then changes only to repair a fault or to gain.
///
/// `time_limit` is in seconds, or None for no limit; `memory_limit` is in bytes, or a string such
/// as "8G". When one is reached, the result has the best plan and bound so far. `progress` is
/// called with a `Progress` as the search goes on; if it raises, the search stops.
#[pyfunction]
#[pyo3(
    signature = (instance, **keywords),
    text_signature = "(instance, *, objective='makespan', gap=0.0, improve=False, initial=None, \
        no_following=False, vanish=False, no_rotations=False, time_limit=30.0, \
        memory_limit=None, max_steps=None, threads=None, seed=0, engine='auto', progress=None)"
)]
pub fn solve<'py>(
    instance: &Object<'py>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Object<'py>> {
    let (py, began, mut keywords) =
        (instance.py(), Instant::now(), Keywords::new("solve", keywords));
    let Instance { fleet, mut origin } = Instance::ruled(instance, &mut keywords)?;
    let search = Search::take(&mut keywords)?.aimed(&mut keywords)?;
    let earlier = keywords.remove("initial").filter(|value| !value.is_none());
    keywords.finish()?;
    let solution = match earlier.map(|value| initial(&value, &fleet, &origin)).transpose()? {
        None => search.run(py, |options| fleet::solve(&fleet, options))?,
        Some(initial) => search
            .run(py, |options| fleet::replan(&fleet, &initial, options))?
            .map_err(value_error)?,
    };
    origin.runtime = began.elapsed();
    Solved::wrap(py, Report::Fleet(fleet, solution), origin)
}

/// Checks any tool's plan, and returns it as a result, measured against the lower bound.
///
/// `plan` has a list of `(x, y)` cells for each agent, or is an array of them, or is the path of a
/// file in any format that the command reads. Raises `InvalidPlanError` for the first fault.
#[pyfunction]
#[pyo3(
    signature = (instance, plan, **keywords),
    text_signature = "(instance, plan, *, no_following=False, vanish=False, no_rotations=False)"
)]
pub fn check<'py>(
    instance: &Object<'py>,
    plan: &Object<'py>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Object<'py>> {
    let (py, mut keywords) = (instance.py(), Keywords::new("check", keywords));
    let Instance { fleet, origin } = Instance::ruled(instance, &mut keywords)?;
    keywords.finish()?;
    let plan = match plan.extract::<PathBuf>() {
        Ok(file) => py.detach(|| files::load_plan(file, &fleet, &origin)).map_err(value_error)?,
        Err(_) => crate::paths::plan(plan)?,
    };
    let report = py.detach(|| Report::of_plan(fleet, plan));
    Solved::wrap(py, report.map_err(|fault| plan_error(py, &fault))?, origin)
}

/// Finds the fewest moves that solve a hop puzzle, and the reason that fewer cannot.
///
/// `directions` is 4, 6 (Chinese Checkers) or 8 (Halma). With `chains`, any run of jumps by one
/// piece is one move. The other keywords are those of `solve`.
#[pyfunction]
#[pyo3(
    signature = (puzzle, **keywords),
    text_signature = "(puzzle, *, directions=4, chains=False, time_limit=30.0, \
        memory_limit=None, max_steps=None, threads=None, seed=0, engine='auto', progress=None)"
)]
pub fn hop<'py>(
    puzzle: &Object<'py>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Object<'py>> {
    let (py, mut keywords) = (puzzle.py(), Keywords::new("hop", keywords));
    let given = puzzle.cast::<Puzzle>().map_err(|_| wrong_type(puzzle, "puzzle", "a Puzzle"));
    let Puzzle { hop, origin } = given?.get();
    let (rules, search) = (take_rules(&mut keywords)?, Search::take(&mut keywords)?);
    keywords.finish()?;
    let (start, goal) = (hop.start().to_vec(), hop.goal().to_vec());
    let ruled =
        library::Puzzle::new(hop.grid().clone(), start, goal, rules).map_err(value_error)?;
    let solution = search.run(py, |options| library::solve(&ruled, options))?;
    Solved::wrap(py, Report::Hop(ruled, solution), origin.clone())
}
