//! Makes a plan of old paths that no longer all fit, with few changes.

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::restore::restore;
use crate::fleet::graph::Graph;
use crate::fleet::negotiation::HorizonSearch;
use crate::fleet::prioritised::Pass;
use crate::fleet::problem::{Incumbent, Path, Problem, makespan};
use crate::fleet::solve::{or_skip, prove_distances};
use crate::fleet::{Goal, Instance, Objective, Plan};
use crate::geometry::steps_apart;

/// The detour that a new path may take: enough to get around a closed aisle.
const MARGIN: u32 = 64;
/// The steps that negotiation has beyond the longest path, so that some agents can wait.
const SLACK: u32 = 16;
/// The work for each step of the trips after which negotiation leaves the job to a fresh search, and
/// the least, for small fleets. A repair takes a hundredth of that as a rule.
const PATIENCE: u64 = 3000;
const LEAST_WORK: u64 = 100_000;

/// The paths of `plan` that would do their agents' jobs on an empty floor, and empty ones for the rest.
pub fn fitting(instance: &Instance, problem: &Problem, plan: &Plan) -> Vec<Path> {
    let fit = |(agent, cells): (usize, &Vec<_>)| {
        let is_walk = cells.iter().all(|&cell| instance.grid().is_free(cell))
            && cells.array_windows().all(|&[from, to]| steps_apart(from, to) <= 1);
        let path = is_walk.then(|| cells.iter().map(|&it| problem.graph.vertex(it)).collect());
        let path = path.filter(|path| does_job(instance, problem, agent, path));
        let is_fixed = instance.agents()[agent].goal == Goal::Fixed;
        if is_fixed { vec![problem.jobs[agent].start] } else { path.unwrap_or_default() }
    };
    plan.paths().iter().enumerate().map(fit).collect()
}

fn does_job(instance: &Instance, problem: &Problem, agent: usize, walk: &Path) -> bool {
    let (job, graph, goals) =
        (&problem.jobs[agent], &problem.graph, instance.agents()[agent].goal.cells());
    let Some((&end, under_way)) = walk.split_last() else { return false };
    let (mut moves, mut stage) = (walk.array_windows().filter(|[from, to]| from != to), 0);
    let vanishes = |&vertex| {
        stage = job.stage_on(vertex, stage);
        stage == job.last_stage() && !job.stays && goals.contains(&graph.cell(vertex))
    };
    moves.all(|&[from, to]| graph.allows(from, Graph::direction(from, to)))
        && !under_way.iter().any(vanishes)
        && job.stage_on(end, stage) == job.last_stage()
        && job.may_stop_on(end)
}

/// A plan that keeps as many of the `old` paths as comes easily; `None` if none comes.
pub fn repair(
    instance: &Instance,
    problem: &Problem,
    old: &[Path],
    seed: u64,
    budget: &Budget,
) -> Result<Option<Vec<Path>>, Stop> {
    // An agent may wait until all the others are home.
    let horizon = makespan(old) + problem.longest_length() + MARGIN;
    let most = budget.depth().unwrap_or(u32::MAX);
    if problem.longest_length() > most {
        return Ok(None);
    }
    budget.note("repair");
    let mut pass = Pass::thorough(problem, horizon.min(most), budget)?;
    let mut others = Vec::new();
    for agent in problem.longest_first() {
        if !pass.keep(agent, &old[agent])? {
            others.push(agent);
        }
    }
    let partial = pass.route_all(&others, MARGIN)?;
    if partial.unrouted() == 0 {
        return Ok(Some(partial.paths));
    }
    let Some(mut paths) = or_skip(negotiate(problem, &partial.paths, seed, budget))? else {
        return Ok(None);
    };
    // Negotiation moves bystanders too. The plan is valid even if this is cut short.
    let _ = restore(instance, problem, old, &mut paths, u32::MAX, budget);
    Ok(Some(paths))
}

/// The first plan that negotiation makes of `paths`, some of which are empty.
fn negotiate(
    problem: &Problem,
    paths: &[Path],
    seed: u64,
    budget: &Budget,
) -> Result<Option<Vec<Path>>, Stop> {
    let quiet = &budget.share(u64::MAX, budget.depth());
    let mut first = Incumbent::new(quiet, Objective::Makespan, f64::INFINITY);
    prove_distances(problem, &mut first);
    let horizon = makespan(paths).max(problem.longest_length()) + SLACK;
    let horizon = horizon.min(budget.depth().unwrap_or(horizon));
    let mut search = HorizonSearch::new(problem, paths, horizon, Rng::with_seed(seed), quiet)?;
    search.advance(LEAST_WORK.max(PATIENCE * problem.total_length()), &mut first)?;
    Ok(first.take_paths())
}
