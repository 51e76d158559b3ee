//! Brings each agent home as early as the others allow.

use bothways_search::{Budget, Stop};

use super::intervals::{IntervalSearch, Request};
use super::timetable::Timetable;
use crate::fleet::board::{Path, Problem, makespan};

/// Expansions that a search may try per step of the path that it is to replace.
const PATIENCE: usize = 12;
/// One agent's early arrival can free another's way, so passes repeat while they save this fraction
/// of the sum of costs.
const WORTHWHILE: usize = 30;

/// Reroutes the agents that are late. The paths are a valid plan whenever it stops.
pub fn polish(problem: &Problem, paths: &mut [Path], budget: &Budget) -> Result<(), Stop> {
    let mut timetable = Timetable::new(problem.graph, problem.rules, makespan(paths), budget)?;
    for path in &*paths {
        budget.poll()?;
        timetable.toggle(path)?;
    }
    let mut search = IntervalSearch::new(problem.graph);
    let sum_of_costs = |paths: &[Path]| paths.iter().map(Path::len).sum::<usize>();
    loop {
        let before = sum_of_costs(paths);
        for agent in problem.longest_first().into_iter().rev() {
            let (deadline, patience) =
                (paths[agent].len() as u32 - 1, PATIENCE * paths[agent].len());
            if deadline == problem.trips[agent].length {
                continue;
            }
            timetable.toggle(&paths[agent])?;
            let request = Request {
                problem,
                timetable: &timetable,
                wanted_from: &[],
                agent,
                deadline,
                patience,
            };
            if let Some(path) =
                search.route(&request, budget)?.filter(|path| cost(path) < cost(&paths[agent]))
            {
                paths[agent] = path;
            }
            timetable.toggle(&paths[agent])?;
        }
        if before - sum_of_costs(paths) <= before / WORTHWHILE {
            return Ok(());
        }
    }
}

/// The arrival, and then the number of moves.
fn cost(path: &Path) -> (usize, usize) {
    (path.len(), path.chunk_by(|a, b| a == b).count())
}
