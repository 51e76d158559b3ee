//! Brings each agent home as early as the others allow.

use bothways_search::{Budget, Stop};

use super::reservations::Reservations;
use super::sipp::{Request, Sipp};
use crate::fleet::problem::{Path, Problem, makespan};

/// Expansions that a search may try per step of the path that it is to replace. More finds little.
const PATIENCE: usize = 6;
/// The detour that a new path may take: enough to go around a block of shelves.
const MARGIN: u32 = 24;
/// One agent's early arrival can free another's way, so passes repeat while they save this fraction
/// of the sum of costs.
const WORTHWHILE: usize = 30;

/// Reroutes the agents that are late. The paths are a valid plan whenever it stops.
pub fn polish(problem: &Problem, paths: &mut [Path], budget: &Budget) -> Result<(), Stop> {
    polish_some(problem, paths, problem.longest_first().into_iter().rev().collect(), budget)
}

/// The same for those of the agents in `late` alone, and in that order.
pub fn polish_some(
    problem: &Problem,
    paths: &mut [Path],
    mut late: Vec<usize>,
    budget: &Budget,
) -> Result<(), Stop> {
    let graph = &problem.graph;
    let mut reservations = Reservations::new(graph, problem.rules, makespan(paths), budget)?;
    for (path, job) in paths.iter().zip(&problem.jobs) {
        budget.poll()?;
        reservations.toggle(path, job.stays)?;
    }
    let mut search = Sipp::new(graph);
    let sum_of_costs = |paths: &[Path]| paths.iter().map(Path::len).sum::<usize>();
    loop {
        let before = sum_of_costs(paths);
        late.retain(|&agent| paths[agent].len() > problem.jobs[agent].length as usize + 1);
        problem.survey(&late, MARGIN, budget, |batch| {
            for (agent, table) in &batch {
                let (path, stays) = (&mut paths[*agent], problem.jobs[*agent].stays);
                reservations.toggle(path, stays)?;
                let request = Request {
                    graph,
                    reservations: &reservations,
                    wanted_from: &[],
                    table,
                    stays,
                    deadline: path.len() as u32 - 1,
                    patience: PATIENCE * path.len(),
                };
                if let Some(better) =
                    search.route(&request, budget)?.filter(|new| cost(new) < cost(path))
                {
                    *path = better;
                }
                reservations.toggle(path, stays)?;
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
