//! Shortens a plan where it stands, which suits one that was good until a few of its jobs changed.

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::ejection::try_chain;
use super::routes::Routes;
use crate::fleet::problem::{Incumbent, Problem, makespan};

/// The work without a gain, for each step of the trips, after which annealing is the better bet.
const PATIENCE: u64 = 100;
/// The steps by which a chain may make the plan longer.
const SLACK: u32 = 8;

/// Runs ejection chains on the plan in hand for as long as they gain.
pub fn refine(
    problem: &Problem,
    rng: Rng,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let Some(plan) = incumbent.paths().filter(|_| incumbent.is_open()) else { return Ok(()) };
    budget.note("ejection chains");
    let horizon = budget.depth().unwrap_or(u32::MAX).min(makespan(plan) + SLACK);
    let mut routes = Routes::new(problem, horizon, rng, budget)?;
    routes.replace_all(plan)?;
    let mut last_gain = routes.work();
    while let Some(wanted) = incumbent.wanted()
        && routes.work() < last_gain + PATIENCE * (1 + problem.total_length())
    {
        budget.poll()?;
        try_chain(&mut routes)?;
        if routes.sum_of_costs() <= wanted.into() {
            incumbent.offer(routes.paths().to_vec());
            last_gain = routes.work();
        }
    }
    Ok(())
}
