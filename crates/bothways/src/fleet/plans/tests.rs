//! Each way of finding plans, on its own, against the plan checker.

use bothways_search::Budget;
use fastrand::Rng;

use super::negotiation::Negotiation;
use super::pushing::Pusher;
use super::{Draft, Pass, first_plan, polish};
use crate::fleet::board::{Atlas, Flood, Path, Problem, makespan};
use crate::fleet::testing::{ALL_RULES, brute_force, narrow_instance, random_instance};
use crate::fleet::{Instance, check_plan};

fn with_problem(instance: &Instance, test: impl FnOnce(&Problem, &Budget)) {
    let budget = Budget::unlimited();
    let atlas = Atlas::new(instance, &budget).unwrap();
    let problem = Problem::new(&atlas);
    if problem.trips.iter().all(|trip| trip.length < Flood::FAR) {
        test(&problem, &budget);
    }
}

/// Thirty agents on boards of several tiles, under each set of rules.
fn roomy_instances() -> impl Iterator<Item = Instance> {
    (0..40).map(|seed| {
        random_instance(&mut Rng::with_seed(seed), (19, 13), 8, 30, ALL_RULES[seed as usize % 4])
    })
}

#[track_caller]
fn assert_valid(instance: &Instance, problem: &Problem, paths: &[Path]) {
    assert_eq!(check_plan(instance, &problem.plan(paths)), Ok(()), "{instance:?}");
}

fn push(problem: &Problem, attempts: u64, seed: u64, budget: &Budget) -> Option<Vec<Path>> {
    let mut pusher = Pusher::new(problem, Rng::with_seed(seed), budget).unwrap();
    first_plan::search(problem, &mut pusher, attempts, budget).unwrap()
}

#[test]
fn complete_drafts_are_plans() {
    let mut complete = 0;
    for instance in roomy_instances() {
        with_problem(&instance, |problem, budget| {
            // Short trips first, so that the horizon moves while agents rest.
            let mut pass = Pass::thorough(problem.atlas, problem.rules, 0, budget).unwrap();
            let mut flood = Flood::new(problem.graph);
            for agent in problem.longest_first().into_iter().rev() {
                let start = problem.trips[agent].start;
                pass.route(agent, &problem.atlas.compass(&mut flood, agent, start, 9)).unwrap();
            }
            let first = pass.finish();
            for draft in [&first, &first.retry(problem, 40, budget).unwrap()] {
                if draft.unrouted() == 0 {
                    assert_valid(&instance, problem, &draft.paths);
                    complete += 1;
                }
            }
        });
    }
    assert!(complete > 25, "{complete}");
}

#[test]
fn negotiation_ends_in_a_plan_at_each_horizon() {
    for instance in roomy_instances() {
        with_problem(&instance, |problem, budget| {
            let draft = Draft::in_convoys(problem, 45, budget).unwrap();
            let mut negotiation =
                Negotiation::new(problem, &draft.paths, 45, Rng::with_seed(0), budget).unwrap();
            for horizon in [45, 80, problem.trips[problem.longest_first()[0]].length + 6] {
                negotiation.set_horizon(horizon).unwrap();
                while negotiation.collisions() > 0 {
                    assert!(negotiation.rounds() < 20_000, "{instance:?}");
                    negotiation.round().unwrap();
                }
                assert_valid(&instance, problem, &negotiation.paths());
                assert!(makespan(&negotiation.paths()) <= horizon);
            }
        });
    }
}

#[test]
fn pushing_finds_a_plan_exactly_when_there_is_one() {
    for seed in 0..600 {
        let instance = narrow_instance(&mut Rng::with_seed(seed), ALL_RULES[seed as usize % 4]);
        with_problem(&instance, |problem, budget| {
            let paths = push(problem, u64::MAX, seed, budget);
            assert_eq!(paths.is_some(), brute_force(&instance).is_some(), "{instance:?}");
            paths.inspect(|paths| assert_valid(&instance, problem, paths));
        });
    }
}

#[test]
fn polishing_keeps_a_plan_valid_and_makes_no_agent_later() {
    let mut saved = 0;
    for instance in roomy_instances() {
        with_problem(&instance, |problem, budget| {
            let Some(rough) = push(problem, 5000, 0, budget) else { return };
            let mut paths = rough.clone();
            polish(problem, &mut paths, budget).unwrap();
            assert_valid(&instance, problem, &paths);
            saved += rough
                .iter()
                .zip(&paths)
                .map(|(rough, path)| rough.len().checked_sub(path.len()).unwrap())
                .sum::<usize>();
        });
    }
    assert!(saved > 500, "{saved}");
}
