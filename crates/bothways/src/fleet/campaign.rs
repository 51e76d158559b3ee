//! When the cheap pass fails, plans shorten and bounds rise in turn, cheapest means first, until they meet.
//!
//! Turns are measured in work done, never in time, so that a run can be repeated. The unit of work
//! is one step of one tile in the router, about ten nanoseconds.

use std::time::Duration;

use bothways_search::{Budget, Limits, Stop};
use fastrand::Rng;

use super::board::Problem;
use super::bounds::{Prover, order};
use super::plans::{Draft, Planner, polish};
use super::standing::Standing;
use super::{Instance, team};
use crate::Engine;

/// The first turn's work for each step of the agents' trips: enough to mend a few collisions.
const FIRST_TURN: u64 = 8;
const SHORTEST_TURN: u64 = 20_000;
const LONGEST_TURN: u64 = 1 << 33;
/// The time for tidying a plan after a limit has stopped the search.
const GRACE: Duration = Duration::from_millis(200);

/// Takes over from a `draft` in which some agents found no way.
pub fn run(
    instance: &Instance,
    problem: &Problem,
    draft: Draft,
    seed: u64,
    standing: &mut Standing,
    budget: &Budget,
) -> Result<(), Stop> {
    if let Some(proof) = order::prove(problem, budget)? {
        standing.prove(proof);
        return Ok(());
    }
    let ending = if team::is_tuned_for(instance) {
        standing.search_whole(instance, Engine::Auto)
    } else {
        let mut rng = Rng::with_seed(seed);
        let planner = Planner::new(problem, draft, rng.fork(), budget);
        take_turns(problem, planner, Prover::new(instance, problem, rng, budget), standing)
    };
    if let Some(plan) = standing.plan() {
        let mut paths = problem.paths(plan);
        let grace = Budget::start(&Limits { time: Some(GRACE), ..Limits::default() });
        // Polishing that is cut short still leaves a valid plan.
        let _ = polish(problem, &mut paths, if ending.is_ok() { budget } else { &grace });
        standing.offer(problem.plan(&paths));
    }
    ending
}

fn take_turns(
    problem: &Problem,
    mut planner: Planner,
    mut prover: Prover,
    standing: &mut Standing,
) -> Result<(), Stop> {
    let mut effort = SHORTEST_TURN.max(FIRST_TURN * problem.total_length());
    while standing.is_open() {
        planner.advance(effort, standing)?;
        if standing.is_open() {
            let advice = prover.advance(effort, &planner.trouble(), standing)?;
            planner.heed(advice, standing)?;
        }
        effort = LONGEST_TURN.min(effort + effort / 3);
    }
    Ok(())
}
