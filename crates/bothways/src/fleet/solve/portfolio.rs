//! When the cheap pass fails, the [`Planner`] shortens plans and the [`Prover`] raises bounds, in
//! ever longer slices, until they meet.
//!
//! Slices are measured in work done, never in time, so that a run can be repeated. The unit of work
//! is one step of one tile in the router, about ten nanoseconds.

use std::time::Duration;

use bothways_search::{Budget, Limits, Stop};
use fastrand::Rng;

use super::planner::Planner;
use super::prover::Prover;
use crate::fleet::prioritised::{PartialPlan, polish};
use crate::fleet::problem::{Incumbent, Problem};
use crate::fleet::{Instance, Objective, Proof, joint, solvability};
use crate::{Engine, Options};

/// The first slice's work for each step of the agents' trips: enough to mend a few collisions.
const FIRST_SLICE: u64 = 8;
/// Less would not repay setting up the methods.
const SHORTEST_SLICE: u64 = 20_000;
/// Over a minute, so only a run without limits gets here. It keeps sums of work from overflowing.
const LONGEST_SLICE: u64 = 1 << 33;
/// The time for polishing a plan after the time limit has stopped the search.
const GRACE: Duration = Duration::from_millis(200);

/// Takes over from a `partial` plan, in which some agents found no way.
pub fn run(
    instance: &Instance,
    problem: &Problem,
    partial: PartialPlan,
    options: &Options,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    if let Some(impasse) = solvability::impasse(problem, budget)? {
        incumbent.prove(Proof::Impasse(impasse));
        return Ok(());
    }
    let ending = if joint::is_tuned_for(instance) {
        search_jointly(instance, problem, Engine::Auto, incumbent, budget)
    } else {
        let mut rng = Rng::with_seed(options.seed);
        let planner = Planner::new(problem, partial, rng.fork(), budget);
        alternate(problem, planner, Prover::new(instance, problem, rng, budget), incumbent)
    };
    if let Some(mut paths) = incumbent.paths().map(<[_]>::to_vec) {
        let limits = Limits { time: Some(GRACE), observer: None, ..options.limits.clone() };
        let grace = (ending == Err(Stop::Time)).then(|| Budget::start(&limits));
        // Polishing that is cut short still leaves a valid plan.
        let _ = polish(problem, &mut paths, grace.as_ref().unwrap_or(budget));
        incumbent.offer(paths);
    }
    ending
}

/// Searches the joint states of the whole fleet.
pub fn search_jointly(
    instance: &Instance,
    problem: &Problem,
    engine: Engine,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let everyone = Vec::from_iter(0..problem.agents());
    let outcome = joint::solve_group(
        instance,
        &problem.graph,
        &everyone,
        Objective::Makespan,
        engine,
        budget,
    );
    incumbent.absorb(problem, everyone, outcome)
}

fn alternate(
    problem: &Problem,
    mut planner: Planner,
    mut prover: Prover,
    incumbent: &mut Incumbent,
) -> Result<(), Stop> {
    let mut effort = SHORTEST_SLICE.max(FIRST_SLICE * problem.total_length());
    while incumbent.is_open() {
        planner.advance(effort, incumbent)?;
        if incumbent.is_open() {
            let advice = prover.advance(effort, &planner.conflicts(), incumbent)?;
            planner.heed(advice, incumbent)?;
        }
        effort = LONGEST_SLICE.min(effort + effort / 3);
    }
    Ok(())
}
