//! Every engine and every rule against the brute force.

use bothways_search::Limits;
use fastrand::Rng;
use fearless_simd::Level;

use super::*;
use crate::fleet::Agent;
use crate::fleet::testing::*;
use crate::{Cell, Grid};

/// `count` small instances under each of the rules, with their optima.
fn cases(seed: u64, count: usize) -> impl Iterator<Item = (Instance, Option<u32>)> {
    let mut rng = Rng::with_seed(seed);
    ALL_RULES.repeat(count).into_iter().map(move |rules| {
        let instance = small_instance(&mut rng, rules);
        let optimum = brute_force(&instance);
        (instance, optimum)
    })
}

#[test]
fn every_engine_finds_the_optimum() {
    for (instance, optimum) in cases(1, 150) {
        for engine in Engine::ALL {
            assert_exact(&instance, &solve(&instance, engine, &Budget::unlimited()), optimum);
        }
    }
}

#[test]
fn wide_states_find_the_optimum() {
    let budget = &Budget::unlimited();
    for (instance, optimum) in cases(2, 30) {
        let (graph, agents) = (Graph::new(instance.grid()), Vec::from_iter(instance.agents()));
        let (region, rules) = (&Region::survey(&graph, &agents, budget).unwrap(), instance.rules());
        for engine in Engine::ALL.into_iter().filter(|_| region.longest_trip() != DEAD_END) {
            assert_exact(&instance, &search_hashed::<u128>(region, rules, engine, budget), optimum);
            assert_exact(
                &instance,
                &search_hashed::<Box<[Spot]>>(region, rules, engine, budget),
                optimum,
            );
        }
    }
}

#[test]
fn a_depth_limit_yields_the_optimum_or_a_bound_above_it() {
    for (instance, optimum) in cases(3, 40) {
        for (engine, depth) in
            Engine::ALL.into_iter().flat_map(|engine| (0..8).map(move |depth| (engine, depth)))
        {
            let outcome =
                solve(&instance, engine, &Budget::unlimited().share(u64::MAX, Some(depth)));
            assert_sound(&instance, &outcome, optimum);
            if optimum.is_some_and(|optimum| optimum <= depth) {
                assert_exact(&instance, &outcome, optimum);
            } else {
                assert!(
                    outcome.plan().is_none()
                        && outcome.lower_bound().is_none_or(|bound| bound > depth)
                );
            }
        }
    }
}

#[test]
fn bounds_hold_when_a_search_is_stopped() {
    for (instance, optimum) in cases(4, 25) {
        for (engine, size) in
            Engine::ALL.into_iter().flat_map(|engine| (0..16).map(move |size| (engine, size)))
        {
            let few_polls = Limits { polls: Some(size), ..Limits::default() };
            let little_memory =
                Limits { memory: Some(16 << size), polls: Some(100), ..Limits::default() };
            for limits in [few_polls, little_memory] {
                assert_sound(
                    &instance,
                    &solve(&instance, engine, &Budget::start(&limits)),
                    optimum,
                );
            }
        }
    }
}

/// Mazes of long corridors, where the third agent often lengthens the plan.
#[test]
fn the_tuned_path_agrees_with_plain_search_on_narrow_mazes() {
    let (mut rng, mut tuned, budget) = (Rng::with_seed(5), Tuned::default(), &Budget::unlimited());
    let mazes = [
        "a..............A/#.############.#",
        "a.......A/#######.#/.........",
        "a....A/.####./......",
        "a.....A/.#####./......./###.###",
        "aA#/#../#.#/#.#/#.#/#.#/#.#/#.#/#.#/#.#/#.#/#.#/#.#/#.#/.../...",
    ];
    for maze in mazes.repeat(120) {
        let (grid, agents) = (drawn(maze, Rules::default()).grid().clone(), rng.usize(2..6).min(3));
        let instance = with_random_agents(&mut rng, grid, agents, Rules::default());
        let optimum = solve(&instance, Engine::Bidirectional, budget).lower_bound();
        for level in [Level::new(), Level::baseline()] {
            tuned.level = level;
            assert_exact(&instance, &tuned.solve(&instance, budget), optimum);
            assert_eq!(tuned.fewest_steps(&instance, budget), Ok(optimum));
        }
    }
}

#[test]
fn the_tuned_path_agrees_with_plain_search_on_full_boards() {
    let (mut rng, mut tuned, budget) = (Rng::with_seed(6), Tuned::default(), &Budget::unlimited());
    for wall_percent in [0, 25, 35, 40].repeat(10) {
        let instance = random_instance(&mut rng, (16, 16), wall_percent, 3, Rules::default());
        let optimum = solve(&instance, Engine::Astar, budget).lower_bound();
        assert_exact(&instance, &tuned.solve(&instance, budget), optimum);
    }
}

#[test]
fn a_crowd_runs_into_the_budget() {
    // In a full corridor nearly every choice of moves fails only at its last agent.
    let agents = (0..3000).map(|x| Agent::new((x * 7 % 3000, 0), (x, 0))).collect();
    let corridor =
        Instance::new(Grid::from_fn(3000, 1, |_| true).unwrap(), agents, Rules::default());
    let room = random_instance(&mut Rng::with_seed(7), (12, 12), 0, 100, Rules::default());
    for (instance, polls) in [(corridor.unwrap(), 3100), (room, 300)] {
        let budget = Budget::start(&Limits { polls: Some(polls), ..Limits::default() });
        assert_eq!(solve(&instance, Engine::Bidirectional, &budget).stop(), Some(Stop::Effort));
    }
}

#[test]
fn a_depth_limit_keeps_the_search_near_the_team() {
    let grid = Grid::from_fn(500, 500, |Cell { y, .. }| y != 1).unwrap();
    let agents = vec![Agent::new((0, 2), (9, 2)), Agent::new((9, 2), (0, 2))];
    let instance = Instance::new(grid, agents, Rules::default()).unwrap();
    let within =
        |depth| solve(&instance, Engine::Auto, &Budget::unlimited().share(20, Some(depth)));
    assert_eq!(within(10), Outcome::Unknown { lower_bound: 11, stop: Some(Stop::Depth) });
    assert_exact(&instance, &within(11), Some(11));
}

/// Calls `test` with instances that mix all jobs and rules, each with an objective and an engine.
fn for_jobs(count: u64, test: impl Fn(&Instance, Objective, &dyn Fn(&Budget) -> Outcome<Plan>)) {
    for seed in 0..count {
        let instance = &job_instance(&mut Rng::with_seed(seed), Lists::Some);
        let (objective, engine) =
            (Objective::ALL[seed as usize % 2], Engine::ALL[seed as usize % 5]);
        let (graph, everyone) = (Graph::of(instance), Vec::from_iter(0..instance.agents().len()));
        test(instance, objective, &|budget| {
            solve_group(instance, &graph, &everyone, objective, engine, budget)
        });
    }
}

#[test]
fn every_engine_finds_the_optimum_of_any_jobs() {
    for_jobs(800, |instance, objective, solve| {
        let optimum = least_cost(instance, objective, None);
        assert_exact(instance, &solve(&Budget::unlimited()), optimum);
        for polls in [0, 2, 5, 7, 9] {
            assert_sound(instance, &solve(&Budget::unlimited().share(polls, None)), optimum);
        }
    });
}

#[test]
fn a_limit_on_steps_holds_under_either_objective() {
    for_jobs(200, |instance, objective, solve| {
        for steps in 0..5 {
            let outcome = solve(&Budget::unlimited().share(u64::MAX, Some(steps)));
            if let Some(optimum) = least_cost(instance, objective, Some(steps)) {
                assert_exact(instance, &outcome, Some(optimum));
                assert!(outcome.plan().unwrap().makespan() <= steps);
            } else {
                assert_sound(instance, &outcome, least_cost(instance, objective, None));
                assert!(
                    outcome.plan().is_none() && outcome.lower_bound().is_none_or(|it| it > steps)
                );
            }
        }
    });
}
