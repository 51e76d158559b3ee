//! `solve` as a whole: against the brute force, under limits, and on fleets too large for it.

use std::num::NonZeroUsize;

use bothways_search::Length;
use fastrand::Rng;

use crate::fleet::testing::{
    ALL_RULES, Lists, assert_exact, assert_sound, brute_force, drawn, job_instance, least_cost,
    narrow_instance, random_instance, random_rules, small_instance, two_rooms, with_random_jobs,
};
use crate::fleet::{
    Agent, Impasse, Instance, Objective, Proof, ProofCheck, Rules, Solution, check_plan,
    check_proof, solve,
};
use crate::{Engine, Limits, Options, Status, Stop};

fn limited(limits: Limits) -> Options {
    Options { limits, threads: Some(NonZeroUsize::MIN), ..Options::default() }
}

fn tiny_instances(count: u64) -> impl Iterator<Item = (Instance, Option<u32>)> {
    (0..count).map(|seed| {
        let make = if seed % 8 < 4 { small_instance } else { narrow_instance };
        let instance = make(&mut Rng::with_seed(seed), ALL_RULES[seed as usize % 4]);
        let optimum = brute_force(&instance);
        (instance, optimum)
    })
}

#[track_caller]
fn assert_proof_fits(instance: &Instance, solution: &Solution) {
    assert_eq!(solution.proof.lower_bound(), solution.outcome.lower_bound());
    assert!(check_proof(instance, &solution.proof).is_ok(), "{solution:?}: {instance:?}");
}

#[test]
fn every_engine_agrees_with_the_brute_force() {
    let others = [Engine::Bfs, Engine::Bidirectional, Engine::Astar, Engine::Deepening];
    for (index, (instance, optimum)) in tiny_instances(1200).enumerate() {
        for engine in [Engine::Auto, others[index / 8 % 4]] {
            let solution = solve(&instance, &Options { engine, ..limited(Limits::default()) });
            assert_exact(&instance, &solution.outcome, optimum);
            assert_proof_fits(&instance, &solution);
        }
    }
}

#[test]
fn bounds_hold_wherever_the_search_is_stopped() {
    for (instance, optimum) in tiny_instances(300) {
        for power in 0..10 {
            let by_polls = Limits { polls: Some(3_u64.pow(power) / 2), ..Limits::default() };
            let by_memory =
                Limits { memory: Some(16 << (2 * power)), polls: Some(3000), ..Limits::default() };
            for limits in [by_polls, by_memory] {
                let solution = solve(&instance, &limited(limits));
                assert_sound(&instance, &solution.outcome, optimum);
                assert_proof_fits(&instance, &solution);
            }
        }
    }
}

#[test]
fn plain_engines_heed_their_limits_on_a_crowd() {
    let instance = two_rooms(170, Rules::default());
    for engine in [Engine::Bfs, Engine::Bidirectional, Engine::Astar, Engine::Deepening] {
        let options =
            Options { engine, ..limited(Limits { polls: Some(2000), ..Limits::default() }) };
        assert_eq!(solve(&instance, &options).outcome.stop(), Some(Stop::Effort), "{engine:?}");
    }
}

#[test]
fn a_limit_on_steps_is_met_or_refuted() {
    for (instance, optimum) in tiny_instances(400) {
        let Some(optimum @ 1..) = optimum else { continue };
        let within = |depth| {
            solve(&instance, &limited(Limits { depth: Some(depth), ..Limits::default() })).outcome
        };
        assert_exact(&instance, &within(optimum), Some(optimum));
        let short = within(optimum - 1);
        assert_eq!(
            (short.status(), short.lower_bound(), short.stop()),
            (Status::Unknown, Some(optimum), Some(Stop::Depth))
        );
    }
}

#[test]
fn a_busy_door_is_the_reason_under_all_rules() {
    for rules in ALL_RULES {
        let instance = two_rooms(70, rules);
        let solution =
            solve(&instance, &limited(Limits { polls: Some(100_000), ..Limits::default() }));
        let gap =
            solution.outcome.plan().unwrap().makespan() - solution.outcome.lower_bound().unwrap();
        // The bound does not see that agents who may not follow also queue beside the door.
        assert!(gap <= if rules.following { 0 } else { 5 }, "{gap} under {rules:?}");
        assert!(
            solution.proof.cells().iter().all(|cell| cell.y == 4)
                && !solution.proof.cells().is_empty()
        );
    }
}

#[test]
fn a_one_way_rush_has_a_bottleneck_that_the_checker_verifies() {
    let grid = two_rooms(0, Rules::default()).grid().clone();
    let agents = (0..50)
        .map(|index| Agent::new((index % 10, index / 10), (11 + index % 10, 9 - index / 10)))
        .collect();
    let instance = Instance::new(grid, agents, Rules::default()).unwrap();
    let solution = solve(&instance, &limited(Limits { polls: Some(100_000), ..Limits::default() }));
    assert_eq!(solution.outcome.status(), Status::Optimal);
    assert_eq!(check_proof(&instance, &solution.proof), Ok(ProofCheck::Verified));
    assert!(solution.proof.explain(&instance).contains(" agents must pass ("));
}

#[test]
fn unsolvable_fleets_get_the_plainest_reason() {
    let reason =
        |rows: &str| solve(&drawn(rows, Rules::default()), &limited(Limits::default())).proof;
    assert_eq!(reason("a.#A/b.#./B.#."), Proof::CutOff { agent: 0 });
    assert!(matches!(reason("abcdefgh.ABCDEFHG"), Proof::Impasse(Impasse::Passage { .. })));
    assert!(matches!(reason("abc./.##./ABC."), Proof::Impasse(Impasse::Ring { .. })));
}

#[test]
fn a_run_repeats_on_any_number_of_threads() {
    let instance = random_instance(&mut Rng::with_seed(5), (72, 72), 3, 1200, Rules::default());
    let [alone, together] = [1, 2].map(NonZeroUsize::new).map(|threads| {
        solve(&instance, &Options { threads, seed: 7, ..limited(Limits::default()) })
    });
    assert_eq!(alone.outcome.status(), Status::Optimal);
    assert_eq!(alone, together);
}

#[test]
fn an_empty_fleet_is_home_at_once() {
    let outcome = solve(&two_rooms(0, Rules::default()), &Options::default()).outcome;
    assert_eq!((outcome.status(), outcome.lower_bound()), (Status::Optimal, Some(0)));
}

fn fleets_with_jobs(count: u64) -> impl Iterator<Item = Instance> {
    (0..count).map(|seed| job_instance(&mut Rng::with_seed(seed), Lists::None))
}

#[test]
fn both_objectives_agree_with_the_brute_force_on_jobs() {
    for (index, instance) in fleets_with_jobs(800).enumerate() {
        let objective = Objective::ALL[index % 2];
        let solution = solve(&instance, &limited(Limits::default()).with_objective(objective));
        let optimum = least_cost(&instance, objective, None);
        let found = (solution.outcome.lower_bound(), solution.outcome.plan().map(Length::length));
        assert_eq!(found, (optimum, optimum), "{objective:?}: {instance:?}");
        assert_proof_fits(&instance, &solution);
    }
}

#[test]
fn bounds_on_the_sum_of_costs_hold_wherever_the_search_is_stopped() {
    for (index, instance) in fleets_with_jobs(200).enumerate() {
        let depth = (index % 3 == 0).then_some(5);
        let optimum = least_cost(&instance, Objective::SumOfCosts, depth);
        for polls in (0..9).map(|power| Some(3_u64.pow(power))) {
            let options = limited(Limits { polls, depth, ..Limits::default() });
            let solution = solve(&instance, &options.with_objective(Objective::SumOfCosts));
            assert_sound(&instance, &solution.outcome, optimum);
            assert_proof_fits(&instance, &solution);
            assert!(
                solution.outcome.plan().map(|plan| plan.makespan()) <= depth.or(Some(u32::MAX))
            );
        }
    }
}

#[test]
fn improving_gives_the_least_sum_of_costs_at_the_least_makespan() {
    for instance in fleets_with_jobs(200) {
        let solution = solve(&instance, &Options { improve: true, ..limited(Limits::default()) });
        let Some(plan) = solution.outcome.plan() else { continue };
        assert_eq!(Some(plan.makespan()), brute_force(&instance));
        let least = least_cost(&instance, Objective::SumOfCosts, Some(plan.makespan()));
        assert_eq!(Some(plan.sum_of_costs()), least.map(u64::from), "{instance:?}");
    }
}

#[test]
fn a_gap_ends_the_search_on_any_number_of_threads() {
    let instance = two_rooms(40, Rules::default());
    let options = limited(Limits::default()).with_objective(Objective::SumOfCosts).with_gap(15.0);
    let [alone, together] =
        [1, 2].map(|threads| solve(&instance, &options.clone().with_threads(threads)));
    let (bound, cost) =
        (alone.outcome.lower_bound().unwrap(), alone.outcome.plan().unwrap().length());
    assert!(bound < cost && cost * 100 <= bound * 115 && alone.outcome.stop().is_none());
    assert_eq!(alone, together);
}

#[test]
fn no_plan_keeps_a_loop_that_a_wait_could_replace() {
    let crowds = (0..24).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let rules = random_rules(rng);
        let plain = random_instance(rng, (11, 9), 4, 36, rules);
        (if rng.bool() { with_random_jobs(rng, &plain, Lists::None) } else { plain }, Engine::Auto)
    });
    // A breadth-first search has no reason not to wander.
    let choosers =
        (0..150).map(|seed| (job_instance(&mut Rng::with_seed(seed), Lists::Some), Engine::Bfs));
    for (instance, engine) in crowds.chain(choosers) {
        let options = limited(Limits::default()).with_gap(100.0).with_engine(engine);
        let Some(plan) = solve(&instance, &options).outcome.into_plan() else { continue };
        let has_no_via = |&(agent, _): &(usize, _)| instance.agents()[agent].via.is_empty();
        for (agent, path) in plan.paths().iter().enumerate().filter(has_no_via) {
            for left in (1..path.len()).filter(|&step| path[step] != path[step - 1]) {
                let Some(away) = path[left..].iter().position(|&cell| cell == path[left - 1])
                else {
                    continue;
                };
                let mut paths = plan.paths().to_vec();
                paths[agent][left..left + away].fill(path[left - 1]);
                assert!(
                    check_plan(&instance, &crate::fleet::Plan::new(paths)).is_err(),
                    "{instance:?}"
                );
            }
        }
    }
}
