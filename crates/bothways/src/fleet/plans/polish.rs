//! Brings each agent home as early as the others allow.

use bothways_search::{Budget, Stop};

use super::intervals::{IntervalSearch, Request};
use super::timetable::Timetable;
use crate::fleet::board::{Path, Problem, makespan};

/// Intervals that a search may expand per step of the path that it is to replace.
const POLISH_PATIENCE: usize = 20;

/// Reroutes every agent that is late, once. The paths are a valid plan whenever it stops.
pub fn polish(problem: &Problem, paths: &mut [Path], budget: &Budget) -> Result<(), Stop> {
    let mut timetable = Timetable::new(problem.graph, problem.rules, makespan(paths), budget)?;
    for path in &*paths {
        budget.poll()?;
        timetable.toggle(path)?;
    }
    let mut search = IntervalSearch::default();
    for agent in problem.longest_first().into_iter().rev() {
        let deadline = paths[agent].len() as u32 - 1;
        if deadline == problem.trips[agent].length {
            continue;
        }
        timetable.toggle(&paths[agent])?;
        let patience = POLISH_PATIENCE * paths[agent].len();
        let request =
            Request { problem, timetable: &timetable, wanted_from: &[], agent, deadline, patience };
        let cost = |path: &Path| (path.len(), path.chunk_by(|a, b| a == b).count());
        if let Some(path) = search.route(&request, budget)?
            && cost(&path) < cost(&paths[agent])
        {
            paths[agent] = path;
        }
        timetable.toggle(&paths[agent])?;
    }
    Ok(())
}
