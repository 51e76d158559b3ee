//! Passes and polishing, against the plan checker.

use fastrand::Rng;

use super::{Pass, polish};
use crate::fleet::lacam::{self, Pibt};
use crate::fleet::testing::{assert_valid, for_roomy_fleets};

#[test]
fn a_pass_that_routes_everyone_is_a_plan() {
    let mut complete = 0;
    for_roomy_fleets(|instance, problem, budget| {
        // Short trips first, so that the horizon moves while agents rest.
        let order = Vec::from_iter(problem.longest_first().into_iter().rev());
        let first = Pass::thorough(problem, 0, budget).unwrap().route_all(&order, 9).unwrap();
        for partial in [&first, &first.retry(problem, 40, budget).unwrap()] {
            if partial.unrouted() == 0 {
                assert_valid(instance, problem, &partial.paths);
                complete += 1;
            }
        }
    });
    assert!(complete > 25, "{complete}");
}

#[test]
fn polishing_keeps_a_plan_valid_and_makes_no_agent_later() {
    let mut saved = 0;
    for_roomy_fleets(|instance, problem, budget| {
        let mut pibt = Pibt::new(problem, Rng::with_seed(0), budget).unwrap();
        let Some(rough) =
            lacam::search(problem, &mut pibt, 5000, Rng::with_seed(0), budget).unwrap()
        else {
            return;
        };
        let mut paths = rough.clone();
        polish(problem, &mut paths, budget).unwrap();
        assert_valid(instance, problem, &paths);
        for (rough, path) in rough.iter().zip(&paths) {
            saved += rough.len().checked_sub(path.len()).unwrap();
        }
    });
    assert!(saved > 500, "{saved}");
}
