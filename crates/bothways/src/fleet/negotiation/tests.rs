//! Negotiation against the plan checker.

use fastrand::Rng;

use super::rounds::Negotiation;
use crate::fleet::prioritised::PartialPlan;
use crate::fleet::problem::makespan;
use crate::fleet::testing::{assert_valid, for_roomy_fleets};

#[test]
fn negotiation_ends_in_a_plan_at_each_horizon() {
    for_roomy_fleets(|instance, problem, budget| {
        let partial = PartialPlan::in_convoys(problem, 45, budget).unwrap();
        let mut negotiation =
            Negotiation::new(problem, &partial.paths, 45, Rng::with_seed(0), budget).unwrap();
        for horizon in [45, 80, problem.longest_length() + 6] {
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
