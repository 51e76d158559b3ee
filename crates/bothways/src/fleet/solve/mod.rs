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

use std::time::Duration;

use bothways_search::{Budget, Limits, Stop};

pub(super) use self::cost_prover::repeat_cost_search;
pub(super) use self::resume::{prove_distances, resume};
use super::prioritised::{drop_loops, polish};
use super::problem::{Incumbent, Method, Problem};
use super::{Instance, Objective, Solution, check_plan, joint};
use crate::{Engine, Options};

/// The time for tidying a plan after the time limit has stopped the search, and the most as a part
/// of that limit.
const GRACE: Duration = Duration::from_millis(200);
const GRACE_DIVISOR: u32 = 5;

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
    if instance.has_lists() {
        return lists::search(instance, options, measured, incumbent, budget);
    }
    let ending = match options.objective {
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
    tidy(problem, options, incumbent, budget);
    ending
}

/// Brings agents home sooner where nothing else has, and drops needless moves.
fn tidy(problem: &Problem, options: &Options, incumbent: &mut Incumbent, budget: &Budget) {
    let Some(mut paths) = incumbent.take_paths() else { return };
    // Either step leaves a valid plan when it is cut short.
    if !incumbent.has_used(Method::CheapPass) && !incumbent.has_used(Method::Annealing) {
        let _ = with_grace(options, budget, |budget| polish(problem, &mut paths, budget));
    }
    let _ = with_grace(options, budget, |budget| drop_loops(problem, &mut paths, budget));
    incumbent.offer(paths);
}

/// Runs a step of tidying within the budget, or with a little more time if that is up.
pub(super) fn with_grace<T>(
    options: &Options,
    budget: &Budget,
    step: impl FnOnce(&Budget) -> T,
) -> T {
    let time = budget.time().map(|limit| GRACE.min(limit / GRACE_DIVISOR));
    let limits = Limits { time, observer: None, ..options.limits.clone() };
    if budget.poll() == Err(Stop::Time) { step(&Budget::start(&limits)) } else { step(budget) }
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
