//! Brings each agent home as early as the others allow.

use bothways_search::{Budget, Stop};

use super::intervals::{IntervalSearch, Request};
use super::timetable::Timetable;
use crate::fleet::board::{Path, Problem, makespan};

/// Expansions that a search may try per step of the path that it is to replace.
const PATIENCE: usize = 6;
/// The detour that a new path may take.
const MARGIN: u32 = 24;
/// One agent's early arrival can free another's way, so passes repeat while they save this fraction
/// of the sum of costs.
const WORTHWHILE: usize = 30;

/// Reroutes the agents that are late. The paths are a valid plan whenever it stops.
pub fn polish(problem: &Problem, paths: &mut [Path], budget: &Budget) -> Result<(), Stop> {
    let graph = problem.graph;
    let mut timetable = Timetable::new(graph, problem.rules, makespan(paths), budget)?;
    for path in &*paths {
        budget.poll()?;
        timetable.toggle(path)?;
    }
    let mut search = IntervalSearch::new(graph);
    let sum_of_costs = |paths: &[Path]| paths.iter().map(Path::len).sum::<usize>();
    let mut late: Vec<usize> = problem.longest_first().into_iter().rev().collect();
    loop {
        let before = sum_of_costs(paths);
        late.retain(|&agent| paths[agent].len() > problem.trips[agent].length as usize + 1);
        problem.atlas.survey(&late, MARGIN, budget, |batch| {
            for (agent, compass) in &batch {
                let path = &mut paths[*agent];
                timetable.toggle(path)?;
                let request = Request {
                    graph,
                    timetable: &timetable,
                    wanted_from: &[],
                    compass,
                    deadline: path.len() as u32 - 1,
                    patience: PATIENCE * path.len(),
                };
                if let Some(better) =
                    search.route(&request, budget)?.filter(|new| cost(new) < cost(path))
                {
                    *path = better;
                }
                timetable.toggle(path)?;
            }
            Ok(())
        })?;
        if before - sum_of_costs(paths) <= before / WORTHWHILE {
            return Ok(());
        }
    }
}

/// The arrival, and then the number of moves.
fn cost(path: &Path) -> (usize, usize) {
    (path.len(), path.chunk_by(|a, b| a == b).count())
}
