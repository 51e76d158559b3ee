//! Negotiation against the plan checker.

use fastrand::Rng;

use super::rounds::Negotiation;
use crate::fleet::prioritised::PartialPlan;
use crate::fleet::problem::makespan;
use crate::fleet::solvability;
use crate::fleet::testing::{assert_valid, for_roomy_fleets};

#[test]
fn negotiation_ends_in_a_plan_at_each_horizon() {
    for_roomy_fleets(|instance, problem, budget| {
        let first = problem.longest_length() + 15;
        let partial = PartialPlan::in_convoys(problem, first, budget).unwrap();
        let mut negotiation =
            Negotiation::new(problem, &partial.paths, first, Rng::with_seed(0), budget).unwrap();
        for horizon in [first, first + 35, first - 9] {
            negotiation.set_horizon(horizon).unwrap();
            while negotiation.collisions() > 0 {
                assert!(negotiation.rounds() < 20_000, "{instance:?}");
                negotiation.round().unwrap();
            }
            assert_valid(instance, problem, &negotiation.paths());
            assert!(makespan(&negotiation.paths()) <= horizon);
        }
    });
}

#[test]
fn the_paths_at_any_stop_can_be_untangled() {
    let mut polls = 0;
    for_roomy_fleets(|instance, problem, budget| {
        polls = (polls + 37) % 400;
        let horizon = problem.longest_length() + 2;
        let limited = &budget.share(2 * problem.agents() as u64 + polls, None);
        let nobody = vec![Vec::new(); problem.agents()];
        let Ok(mut negotiation) =
            Negotiation::new(problem, &nobody, horizon, Rng::with_seed(0), limited)
        else {
            return;
        };
        while negotiation.collisions() > 0 && negotiation.round().is_ok() {}
        if solvability::is_pebble_motion(problem) {
            let opening = solvability::untangle(problem, &negotiation.paths(), budget).unwrap();
            let plan = solvability::plan_from(problem, opening, budget).unwrap().unwrap();
            assert_valid(instance, problem, &plan);
            assert!(
                negotiation.collisions() > 0
                    || limited.poll().is_err()
                    || makespan(&plan) <= horizon
            );
        }
    });
}
