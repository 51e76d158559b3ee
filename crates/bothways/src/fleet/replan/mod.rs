//! Planning again from an earlier plan, and running a plan on robots that are late.
//!
//! | Module | Job |
//! | --- | --- |
//! | [`initial`] | Finds each agent's earlier path, and its place on it |
//! | [`repair`] | Keeps the paths that still fit, and routes the other agents around them |
//! | [`restore`] | After a search, takes back the changes that gained nothing |
//! | [`advance`] | Moves a fleet some steps along its plan |
//! | [`dependencies`] | Turns a plan into an order of moves, which needs no clock |

mod advance;
mod dependencies;
mod initial;
mod repair;
mod restore;
#[cfg(test)]
mod tests;

use bothways_search::{Budget, Outcome, Stop};

pub use self::dependencies::{Action, ActionId, Dependencies};
pub use self::initial::{Initial, OtherFloor};
use self::repair::{fitting, repair};
use self::restore::restore;
use super::problem::{Incumbent, Path, Problem, arrival};
use super::solve::{prove_distances, resume, with_grace};
use super::{Instance, Objective, Solution, check_plan};
use crate::Options;

/// Like [`solve`](super::solve), but starts from an earlier plan.
///
/// A path changes only to repair a fault or to gain on the objective, so the result is never worse
/// than an earlier plan that is still valid. [`Solution::kept`] counts the paths that did not change.
///
/// ```
/// use bothways::fleet::{self, Agent, Initial, Instance, Rules};
/// use bothways::{Grid, Options};
///
/// let agents = vec![Agent::new((0, 0), (8, 0)), Agent::new((0, 2), (1, 2))];
/// let instance = Instance::new(Grid::from_fn(9, 3, |_| true)?, agents, Rules::default())?;
/// let plan = fleet::solve(&instance, &Options::default()).outcome.into_plan().unwrap();
///
/// // A step later, the second agent has arrived and gets a new goal.
/// let (now, rest) = plan.advance(&instance, 1);
/// let mut agents = now.agents().to_vec();
/// agents[1].goal = (5, 1).into();
/// let next = Instance::new(now.grid().clone(), agents, now.rules())?;
///
/// let solution = fleet::replan(&next, &Initial::new(rest).made_for(&now), &Options::default())?;
/// assert_eq!(solution.kept, Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the earlier plan is for another floor.
pub fn replan(
    instance: &Instance,
    initial: &Initial,
    options: &Options,
) -> Result<Solution, OtherFloor> {
    let budget = &options.budget();
    let earlier = initial.remainder(instance)?.judged_by(options.objective);
    let is_valid = budget.depth().is_none_or(|most| earlier.makespan() <= most)
        && check_plan(instance, &earlier).is_ok();
    let mut incumbent = Incumbent::new(budget, options.objective, options.gap);
    let mut solution = match Problem::of(instance, budget) {
        Ok(problem) => {
            let old = fitting(instance, &problem, &earlier);
            if is_valid {
                incumbent.offer(old.clone());
            }
            let ending = search(instance, &problem, &old, options, &mut incumbent, budget);
            incumbent.conclude(Some(&problem), ending.err())
        }
        Err(stop) => {
            let outcome = Outcome::from_bounds(is_valid.then(|| earlier.clone()), 0, Some(stop));
            Solution { outcome, ..incumbent.conclude(None, Some(stop)) }
        }
    };
    if let Some(plan) = solution.outcome.plan() {
        check_plan(instance, plan).expect("a solver's plan is valid");
        let pairs = plan.paths().iter().zip(earlier.paths());
        solution.kept = Some(pairs.filter(|(new, old)| new == old).count());
    }
    Ok(Solution { stats: options.stats_of(budget), ..solution })
}

/// The `old` paths are each good alone, or empty. The incumbent holds them if they are a plan.
fn search(
    instance: &Instance,
    problem: &Problem,
    old: &[Path],
    options: &Options,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    prove_distances(problem, incumbent);
    let is_valid = |paths: &Vec<Path>| check_plan(instance, &problem.plan(paths)).is_ok();
    if incumbent.paths().is_none() && incumbent.is_open() {
        let repaired = repair(instance, problem, old, options.seed, budget)?;
        // A repair does not choose from lists of goals, so it may leave one unused.
        repaired.filter(is_valid).into_iter().for_each(|paths| incumbent.offer(paths));
    }
    let first = incumbent.paths().map(<[_]>::to_vec);
    let ending = resume(instance, problem, options, incumbent, budget);
    let Some(mut best) = incumbent.take_paths() else { return ending };
    match first {
        Some(first) if merit(&first, options) <= merit(&best, options) => best = first,
        first => {
            let counts_all = options.objective == Objective::SumOfCosts || options.improve;
            let free_until = if counts_all { 0 } else { cost(Objective::Makespan, &best) };
            // The plan is valid even if this is cut short.
            let _ = with_grace(options, budget, |budget| {
                restore(
                    instance,
                    problem,
                    first.as_deref().unwrap_or(old),
                    &mut best,
                    free_until,
                    budget,
                )
            });
        }
    }
    incumbent.offer(best);
    ending
}

/// What a change must lower.
fn merit(paths: &[Path], options: &Options) -> (u32, Option<u32>) {
    (cost(options.objective, paths), options.improve.then(|| cost(Objective::SumOfCosts, paths)))
}

fn cost(objective: Objective, paths: &[Path]) -> u32 {
    objective.of(paths.iter().map(|path| arrival(path)))
}
