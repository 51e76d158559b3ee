//! Negotiation against the plan checker.

use fastrand::Rng;

use super::rounds::Negotiation;
use crate::fleet::prioritised::PartialPlan;
use crate::fleet::problem::makespan;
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
