//! Annealing against the plan checker and the brute force.

use bothways_search::Budget;
use fastrand::Rng;

use super::Annealing;
use crate::fleet::problem::{Incumbent, Method};
use crate::fleet::testing::{
    Lists, assert_valid, job_instance, least_cost, problem_of, random_instance, random_rules,
    with_random_jobs,
};
use crate::fleet::{Instance, Objective, solve};
use crate::{Limits, Options};

/// The cost of a plan with the least makespan, and that of the plan that annealing makes of it.
fn anneal(instance: &Instance, slices: u32) -> Option<[u32; 2]> {
    let limits = Limits { polls: Some(3000), ..Limits::default() };
    let plan = solve(instance, &Options { limits, ..Options::default() }).outcome.into_plan()?;
    let (problem, budget) = (&problem_of(instance), &Budget::unlimited());
    let mut incumbent = Incumbent::new(budget, Objective::SumOfCosts, 0.0);
    incumbent.offer(problem.paths(&plan));
    let before = incumbent.upper()?;
    let mut annealing =
        Annealing::new(problem, incumbent.paths()?, Rng::with_seed(1), budget).unwrap();
    for _ in 0..slices {
        annealing.advance(10_000, &mut incumbent).unwrap();
        assert_valid(instance, problem, incumbent.paths()?);
    }
    assert_eq!(incumbent.has_used(Method::Annealing), incumbent.upper() < Some(before));
    Some([before, incumbent.upper()?])
}

#[test]
fn tiny_fleets_get_valid_plans_that_are_nearly_always_optimal() {
    let (mut solved, mut optimal) = (0, 0);
    for seed in 0..300 {
        let instance = job_instance(&mut Rng::with_seed(seed), Lists::None);
        if let Some([_, cost]) = anneal(&instance, 5) {
            solved += 1;
            optimal += u32::from(least_cost(&instance, Objective::SumOfCosts, None) == Some(cost));
        }
    }
    assert!(optimal * 100 > solved * 95, "{optimal} of {solved}");
}

#[test]
fn crowds_with_all_kinds_of_job_get_cheaper_plans() {
    let (mut before, mut after) = (0, 0);
    for rng in (0..16).map(Rng::with_seed).collect::<Vec<_>>().iter_mut() {
        let rules = random_rules(rng);
        let plain = random_instance(rng, (19, 13), 3, 50, rules);
        let [first, last] =
            anneal(&with_random_jobs(rng, &plain, Lists::None), 100).unwrap_or_default();
        (before, after) = (before + first, after + last);
    }
    assert!(after * 100 < before * 97, "{before} to {after}");
}
