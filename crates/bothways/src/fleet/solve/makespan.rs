//! The portfolio for the makespan. When the cheap pass fails, the [`Planner`] shortens plans and the
//! [`Prover`] raises bounds, in ever longer slices, until they meet.
//!
//! Slices are measured in work done, never in time, so that a run can be repeated. The unit of work
//! is one step of one tile in the router, about ten nanoseconds.

use std::cmp::Reverse;

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::planner::Planner;
use super::prover::Prover;
use super::{search_jointly, with_grace};
use crate::fleet::graph::{Bfs, DistanceTable};
use crate::fleet::prioritised::{PartialPlan, Pass};
use crate::fleet::problem::{Appointments, Incumbent, Method, Problem};
use crate::fleet::{Instance, Proof, joint, solvability};
use crate::geometry::steps_apart;
use crate::{Engine, Options};

/// The detour that the cheap pass allows. A wider one costs more in distance tables than it saves.
const CHEAP_MARGIN: u32 = 12;
/// The first slice's work for each step of the agents' trips: enough to mend a few collisions.
const FIRST_SLICE: u64 = 8;
/// Less would not repay setting up the methods.
const SHORTEST_SLICE: u64 = 20_000;
/// From this much work on, some tens of milliseconds, a slice is worth sharing between two threads.
const SHARED_SLICE: u64 = 4_000_000;
/// Over a minute, so only a run without limits gets here. It keeps sums of work from overflowing.
const LONGEST_SLICE: u64 = 1 << 33;

/// Once it has a plan, it takes no slice of more than `patience` for each step of the trips.
pub fn search(
    instance: &Instance,
    options: &Options,
    patience: u64,
    measured: &mut Option<Problem>,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    incumbent.prove(as_the_crow_flies(instance));
    let problem = Problem::new(instance, budget)?;
    let wants_pass = options.engine == Engine::Auto && incumbent.is_open();
    let mut pass = wants_pass.then(|| Pass::cheap(&problem, budget)).transpose()?;
    let lengths = problem.measure(CHEAP_MARGIN, budget, |agent, table| {
        incumbent.prove(by_distance(agent, table));
        match &mut pass {
            Some(pass) if incumbent.is_open() => pass.route(agent, table),
            _ => Ok(()),
        }
    })?;
    let partial = pass.map(Pass::finish);
    let problem = measured.insert(problem.measured(&lengths));
    match partial {
        _ if !incumbent.is_open() => Ok(()),
        None => search_jointly(instance, problem, options.engine, incumbent, budget),
        Some(partial) if partial.unrouted() == 0 => {
            incumbent.note(Method::CheapPass);
            incumbent.offer(partial.paths);
            Ok(())
        }
        Some(partial) => {
            alternate(instance, problem, partial, (options, patience), incumbent, budget)
        }
    }
}

/// Takes over from a `partial` plan, in which some agents found no way.
pub fn alternate(
    instance: &Instance,
    problem: &Problem,
    partial: PartialPlan,
    (options, patience): (&Options, u64),
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    if let Some(impasse) = solvability::impasse(problem, budget)? {
        incumbent.prove(Proof::Impasse(impasse));
        return Ok(());
    }
    if joint::is_tuned_for(instance) {
        return search_jointly(instance, problem, Engine::Auto, incumbent, budget);
    }
    let mut rng = Rng::with_seed(options.seed);
    let mut planner = Planner::new(problem, partial, rng.fork(), budget);
    let prover = Prover::new(instance, problem, rng, budget);
    let ending = run_slices(problem, &mut planner, prover, patience, incumbent, budget);
    if ending == Err(Stop::Time) {
        let _ = with_grace(options, budget, |budget| planner.salvage(incumbent, budget));
    }
    ending
}

fn run_slices(
    problem: &Problem,
    planner: &mut Planner,
    mut prover: Prover,
    patience: u64,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut effort = SHORTEST_SLICE.max(FIRST_SLICE * problem.total_length());
    let most = patience.saturating_mul(1 + problem.total_length());
    let mut is_bound_rising = true;
    while incumbent.is_open() && (effort <= most || incumbent.paths().is_none()) {
        let lower = incumbent.lower();
        let advice = if is_bound_rising || effort < SHARED_SLICE {
            in_turn(planner, &mut prover, effort, incumbent)?
        } else {
            side_by_side(planner, &mut prover, effort, incumbent, budget)?
        };
        is_bound_rising = incumbent.lower() > lower;
        planner.heed(advice, incumbent)?;
        effort = LONGEST_SLICE.min(effort + effort / 3);
    }
    Ok(())
}

/// A slice in which the prover starts from what the planner has just found.
fn in_turn(
    planner: &mut Planner,
    prover: &mut Prover,
    effort: u64,
    incumbent: &mut Incumbent,
) -> Result<Option<Appointments>, Stop> {
    planner.advance(effort, incumbent)?;
    if incumbent.is_open() {
        prover.advance(effort, &planner.conflicts(), incumbent)
    } else {
        Ok(None)
    }
}

/// A slice in which neither sees what the other finds, so the result does not depend on whether they
/// have a thread each.
fn side_by_side(
    planner: &mut Planner,
    prover: &mut Prover,
    effort: u64,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<Option<Appointments>, Stop> {
    let (conflicts, quiet) = (planner.conflicts(), budget.share(u64::MAX, budget.depth()));
    let mut bounds = incumbent.bounds(&quiet);
    let mut plan = || planner.advance(effort, incumbent);
    let mut prove = || prover.advance(effort, &conflicts, &mut bounds);
    let (planned, proven) = match budget.pool() {
        Some(pool) => pool.join(plan, || Some(prove())),
        None => (plan(), None),
    };
    if !incumbent.is_open() {
        return Ok(None);
    }
    let advice = proven.unwrap_or_else(prove);
    incumbent.inherit(bounds);
    planned.and(advice)
}

/// A bound that costs nothing, should a limit come at once.
fn as_the_crow_flies(instance: &Instance) -> Proof {
    let spans = instance.agents().iter().map(|agent| steps_apart(agent.start, agent.destination()));
    let longest = spans.enumerate().min_by_key(|&(_, steps)| Reverse(steps));
    longest.map_or(Proof::Trivial, |(agent, steps)| Proof::Distance { agent, steps })
}

fn by_distance(agent: usize, table: &DistanceTable) -> Proof {
    match table.length {
        Bfs::FAR => Proof::CutOff { agent },
        steps => Proof::Distance { agent, steps },
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use super::*;
    use crate::fleet::Objective;
    use crate::fleet::solve::prove_distances;
    use crate::fleet::testing::{
        ALL_RULES, assert_valid, brute_force, narrow_instance, problem_of,
    };

    #[test]
    fn slices_side_by_side_end_in_the_same_optimum_on_any_number_of_threads() {
        for seed in 0..200 {
            let instance = narrow_instance(&mut Rng::with_seed(seed), ALL_RULES[seed as usize % 4]);
            let Some(optimum) = brute_force(&instance) else { continue };
            let problem = &problem_of(&instance);
            let [alone, together] = [1, 2].map(|threads| {
                let budget = &Budget::unlimited().with_threads(NonZeroUsize::new(threads));
                let mut incumbent = Incumbent::new(budget, Objective::Makespan, 0.0);
                prove_distances(problem, &mut incumbent);
                let partial = Pass::cheap(problem, budget).unwrap().finish();
                let mut planner = Planner::new(problem, partial, Rng::with_seed(0), budget);
                let mut prover = Prover::new(&instance, problem, Rng::with_seed(0), budget);
                let mut effort = SHORTEST_SLICE;
                while incumbent.is_open() {
                    side_by_side(&mut planner, &mut prover, effort, &mut incumbent, budget)
                        .unwrap();
                    effort *= 2;
                }
                assert_valid(&instance, problem, incumbent.paths().unwrap());
                assert_eq!(incumbent.upper(), Some(optimum), "{instance:?}");
                incumbent.conclude(Some(problem), None)
            });
            assert_eq!(alone, together);
        }
    }
}
