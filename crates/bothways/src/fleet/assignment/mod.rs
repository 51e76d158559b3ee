//! Lists of goals, as a layer above the solver.
//!
//! A plan for the lists is a plan for some assignment of goals, and the other way round. So the
//! [`bottleneck`] or the [`cheapest`] assignment bounds the cost, and solving one gives a plan. What is
//! proven of one assignment holds for no other: the bound rises further only as the [`ranking`] runs
//! out of cheaper ones, or by a [`flow`] if all share one list.
//!
//! After Hönig et al., "Conflict-based search with optimal task assignment", 2018.

mod bottleneck;
mod cheapest;
mod ends;
mod flow;
mod market;
mod ranking;
#[cfg(test)]
mod tests;
mod trials;

use bothways_search::{Budget, Stop};

pub use self::ends::{assigned_by, end_on_first_goals};
use self::flow::Flow;
use self::market::Market;
pub use self::market::to_serve;
use self::ranking::Ranking;
pub use self::trials::Solver;
use self::trials::Trials;
use super::problem::{Incumbent, Problem};
use super::{Instance, Objective};

/// The polls of the first try at an assignment, for each agent: enough for light traffic.
const FIRST_POLLS: u64 = 8;
/// The nodes that the flow may visit for each poll of a round, which takes about as long.
const FLOW_WORK: u64 = 512;
/// A fleet with fewer joint states is searched whole as well, which spares solving each assignment.
const FEW_STATES: f64 = 1e7;

/// Solves an instance with lists. The `problem` is measured, and lets their agents end anywhere.
/// It may stop once the bound is `enough`.
pub fn search(
    instance: &Instance,
    problem: &Problem,
    solver: Solver,
    enough: u32,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let objective = incumbent.objective();
    let market = &Market::new(instance, problem, budget)?;
    market.prove(objective, incumbent, budget)?;
    let first_polls = FIRST_POLLS * problem.agents() as u64;
    let mut trials = Trials::new(instance, problem, market, objective, solver, budget);
    let mut ranking = Ranking::new(market, objective, first_polls, budget)?;
    let mut flow =
        Flow::new(instance, problem, market, budget).filter(|_| objective == Objective::Makespan);
    let mut polls = first_polls;
    // Each round doubles the effort. It goes in equal parts to many assignments and to the best one.
    while incumbent.is_open() && incumbent.lower() < enough {
        ranking.advance(polls, &mut trials, incumbent)?;
        match flow.as_mut().map(|flow| flow.advance(polls.saturating_mul(FLOW_WORK), incumbent)) {
            None | Some(Ok(None)) => {}
            Some(Err(Stop::Memory)) => flow = None,
            Some(Err(stop)) => return Err(stop),
            Some(Ok(Some(paths))) => trials.adopt(paths, incumbent),
        }
        if instance.placements() < FEW_STATES && incumbent.is_open() {
            trials.search_jointly(polls, incumbent)?;
        }
        polls = polls.saturating_mul(2);
        trials.pursue_favourite(polls, incumbent)?;
    }
    Ok(())
}
