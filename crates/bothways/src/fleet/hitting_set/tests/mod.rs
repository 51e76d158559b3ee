//! The whole search against the brute force.

mod parts;

use bothways_search::{Budget, Limits};
use fastrand::Rng;

use super::HittingSet;
use crate::fleet::graph::Bfs;

use crate::fleet::testing::{
    Lists, assert_valid, job_instance, least_cost, problem_of, random_instance, random_rules,
};
use crate::fleet::{Instance, Objective, Rules};

/// Enough for most small instances that have a plan. The tightest puzzles are stopped midway.
const EFFORT: u64 = 300_000;

#[test]
fn agrees_with_the_brute_force() {
    let (mut delayed, mut impossible, mut unfinished) = (0, 0, 0);
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let instance = job_instance(rng, Lists::None);
        let problem = problem_of(&instance);
        let depth = rng.bool().then(|| problem.longest_length().min(20) + rng.u32(..4));
        let optimum = least_cost(&instance, Objective::SumOfCosts, depth);
        let budget = Budget::unlimited().share(u64::MAX, depth);
        let mut search = HittingSet::new(&problem, &budget).unwrap();
        search.advance(if optimum.is_some() { EFFORT } else { EFFORT / 10 }, None).unwrap();
        assert!(
            optimum.is_none_or(|optimum| search.lower() <= optimum && !search.is_impossible()),
            "{seed}"
        );
        if let Some(paths) = search.plan() {
            assert_valid(&instance, &problem, &paths);
            let plan = problem.plan(&paths);
            assert_eq!(
                (Some(search.lower()), plan.sum_of_costs()),
                (optimum, search.lower().into()),
                "{seed}"
            );
            assert!(depth.is_none_or(|depth| plan.makespan() <= depth), "{seed}");
            delayed += u32::from(plan.sum_of_costs() > problem.total_length());
        }
        unfinished += u32::from(optimum.is_some() && search.is_open());
        impossible += u32::from(search.is_impossible() && problem.longest_length() < Bfs::FAR);
    }
    assert!(
        delayed > 30 && impossible > 3 && unfinished < delayed / 2,
        "{delayed}, {impossible}, {unfinished}"
    );
}

#[test]
fn goals_that_cut_the_board_give_a_true_bound_at_once() {
    let (budget, mut raised) = (Budget::unlimited(), 0);
    for seed in 0..600 {
        let instance = job_instance(&mut Rng::with_seed(seed), Lists::None);
        let problem = problem_of(&instance);
        let lower = HittingSet::new(&problem, &budget).unwrap().lower();
        if u64::from(lower) > problem.total_length()
            && let Some(optimum) = least_cost(&instance, Objective::SumOfCosts, None)
        {
            assert!(lower <= optimum, "{instance:?}");
            raised += 1;
        }
    }
    assert!(raised > 10, "{raised}");
}

fn crowd(seed: u64, rules: Rules) -> Instance {
    let rng = &mut Rng::with_seed(seed);
    let instances = std::iter::repeat_with(|| random_instance(rng, (12, 10), 8, 14, rules));
    instances.into_iter().find(|instance| problem_of(instance).longest_length() < Bfs::FAR).unwrap()
}

#[test]
fn slicing_changes_nothing() {
    for seed in 0..8 {
        let instance = crowd(seed, random_rules(&mut Rng::with_seed(seed)));
        let (problem, budget) = (problem_of(&instance), Budget::unlimited());
        let [mut whole, mut sliced] = [0; 2].map(|_| HittingSet::new(&problem, &budget).unwrap());
        whole.advance(u64::MAX, None).unwrap();
        while sliced.is_open() {
            sliced.advance(700, Some(sliced.lower() + 1)).unwrap();
        }
        assert_valid(&instance, &problem, &whole.plan().unwrap());
        assert_eq!((whole.plan(), whole.meter.spent), (sliced.plan(), sliced.meter.spent));
    }
}

#[test]
fn a_limit_closes_the_search_and_leaves_a_true_bound() {
    let (problem, unlimited) =
        (problem_of(&crowd(1, Rules::default().with_following(false))), Budget::unlimited());
    let mut whole = HittingSet::new(&problem, &unlimited).unwrap();
    whole.advance(u64::MAX, None).unwrap();
    let too_little_memory =
        Limits { memory: Some(unlimited.peak_bytes() - 1), ..Limits::default() };
    let polls_to_begin = problem.agents() as u64;
    let shares = [0, 1].map(|more| unlimited.share(polls_to_begin + more, None));
    for budget in shares.into_iter().chain([Budget::start(&too_little_memory)]) {
        let mut search = HittingSet::new(&problem, &budget).unwrap();
        assert!(search.advance(u64::MAX, None).is_err());
        assert!(!search.is_open() && !search.is_impossible() && search.lower() <= whole.lower());
    }
}
