//! Chooses the method for a fleet instance.

#[cfg(test)]
mod corpus;
mod cost_prover;
mod lists;
mod makespan;
mod planner;
mod prover;
mod resume;
mod sum_of_costs;
#[cfg(test)]
mod tests;
mod tidy;

use std::cmp::Reverse;

use bothways_search::{Budget, Stop};

pub(super) use self::cost_prover::repeat_cost_search;
pub(super) use self::resume::resume;
use self::tidy::tidy;
pub(super) use self::tidy::with_grace;
use super::graph::Bfs;
use super::problem::{Incumbent, Problem};
use super::{Instance, Objective, Proof, Solution, check_plan, joint};
use crate::{Engine, Options};

/// Finds a plan that minimises the [`objective`](Options::objective), or as good a plan and as high a
/// bound as the limits allow.
///
/// A run that no limit cuts short gives the same plan again for the same seed, on any number of
/// threads. A search for the sum of costs may not, once it takes about a quarter of its time limit.
///
/// ```
/// use bothways::fleet::{self, Agent, Instance, Rules};
/// use bothways::{Cell, Grid, Options, Status};
///
/// // Two agents trade places in a corridor with one alcove.
/// let grid = Grid::from_fn(3, 2, |cell| cell.y == 0 || cell == Cell::new(1, 1))?;
/// let agents = vec![Agent::new((0, 0), (2, 0)), Agent::new((2, 0), (0, 0))];
/// let instance = Instance::new(grid, agents, Rules::default())?;
///
/// let solution = fleet::solve(&instance, &Options::default());
/// assert_eq!(solution.outcome.status(), Status::Optimal);
/// assert_eq!(solution.outcome.lower_bound(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(instance: &Instance, options: &Options) -> Solution {
    let budget = &options.budget();
    let solution = solve_within(instance, options, budget);
    if let Some(plan) = solution.outcome.plan() {
        check_plan(instance, plan).expect("a solver's plan is valid");
    }
    Solution { stats: options.stats_of(budget), ..solution }
}

/// The same on a `budget` that is running, and unchecked.
pub(crate) fn solve_within(instance: &Instance, options: &Options, budget: &Budget) -> Solution {
    let (mut incumbent, mut problem) =
        (Incumbent::new(budget, options.objective, options.gap), None);
    let ending = search(instance, options, &mut problem, &mut incumbent, budget);
    incumbent.conclude(problem.as_ref(), ending.err())
}

/// The steps that each agent needs alone, added up; `None` if one has no way.
pub(crate) fn sum_of_distances(instance: &Instance, budget: &Budget) -> Result<Option<u64>, Stop> {
    Ok(Problem::of(instance, budget)?.sum_of_distances())
}

/// Leaves the problem in `measured`, since the incumbent's paths mean nothing without it.
fn search(
    instance: &Instance,
    options: &Options,
    measured: &mut Option<Problem>,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let ending = match options.objective {
        _ if instance.has_lists() => lists::search(instance, options, measured, incumbent, budget),
        Objective::Makespan => {
            makespan::search(instance, options, u64::MAX, measured, incumbent, budget)
        }
        Objective::SumOfCosts => {
            sum_of_costs::search(instance, options, measured, incumbent, budget)
        }
    };
    let Some(problem) = measured else { return ending };
    if options.objective == Objective::Makespan && options.improve && ending.is_ok() {
        sum_of_costs::improve(instance, problem, options, incumbent, budget);
    }
    tidy(instance, problem, options, incumbent, budget);
    ending
}

/// Proves what the lengths of a measured problem's jobs do.
pub(super) fn prove_distances(problem: &Problem, incumbent: &mut Incumbent) {
    let lengths = problem.jobs.iter().map(|job| job.length).enumerate();
    let Some((agent, steps)) = lengths.min_by_key(|&(_, steps)| Reverse(steps)) else { return };
    incumbent.prove(match incumbent.objective() {
        _ if steps == Bfs::FAR => Proof::CutOff { agent },
        Objective::Makespan => Proof::Distance { agent, steps },
        Objective::SumOfCosts => {
            Proof::Distances { steps: problem.total_length().try_into().unwrap_or(u32::MAX - 1) }
        }
    });
}

/// Searches the joint states of the whole fleet.
fn search_jointly(
    instance: &Instance,
    problem: &Problem,
    engine: Engine,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let (everyone, objective) = (Vec::from_iter(0..problem.agents()), incumbent.objective());
    let outcome =
        joint::solve_group(instance, &problem.graph, &everyone, objective, engine, budget);
    incumbent.absorb(problem, everyone, outcome)
}

/// A method that does not fit in memory is left out; the others may still fit.
pub(super) fn or_skip<T: Default>(result: Result<T, Stop>) -> Result<T, Stop> {
    result.or_else(|stop| if stop == Stop::Memory { Ok(T::default()) } else { Err(stop) })
}

/// The same for a method that is set up once: `None` if it does not fit.
fn if_it_fits<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    or_skip(result.map(Some))
}
