//! Generated fleets that reach each method of the portfolio, on budgets of work and not of time.

use bothways_search::Budget;
use fastrand::Rng;

use super::search;
use crate::fleet::problem::{Incumbent, Method};
use crate::fleet::testing::{random_instance, two_rooms};
use crate::fleet::{Instance, Objective, Rules, check_plan};
use crate::{Limits, Options};

/// The lower bound and the makespan, once it is sure that `methods` have run.
#[track_caller]
fn bounds(instance: &Instance, memory: Option<usize>, methods: &[Method]) -> (u32, u32) {
    let budget = Budget::start(&Limits { polls: Some(60_000), memory, ..Limits::default() });
    let (mut incumbent, mut problem) = (Incumbent::new(&budget, Objective::Makespan, 0.0), None);
    let ending = search(instance, &Options::default(), &mut problem, &mut incumbent, &budget);
    methods.iter().for_each(|&method| assert!(incumbent.has_used(method), "{method:?}"));
    let outcome = incumbent.conclude(problem.as_ref(), ending.err()).outcome;
    let plan = outcome.plan().unwrap();
    assert_eq!(check_plan(instance, plan), Ok(()));
    (outcome.lower_bound().unwrap(), plan.makespan())
}

fn scattered(size: (usize, usize), wall_percent: u32, agents: usize) -> Instance {
    random_instance(&mut Rng::with_seed(2), size, wall_percent, agents, Rules::default())
}

#[test]
fn light_traffic_needs_only_the_cheap_pass() {
    assert_eq!(bounds(&scattered((30, 30), 5, 40), None, &[Method::CheapPass]), (46, 46));
}

#[test]
fn heavy_traffic_is_negotiated() {
    assert_eq!(bounds(&scattered((20, 20), 0, 250), None, &[Method::Negotiation]), (30, 30));
}

#[test]
fn a_jammed_door_gets_appointments() {
    let instance = two_rooms(100, Rules::default());
    assert_eq!(bounds(&instance, None, &[Method::Appointments]), (49, 49));
}

#[test]
fn a_hopeless_pass_is_followed_by_lacam_and_convoys() {
    let grid = crate::Grid::from_fn(400, 12, |cell| cell.x != 200 || cell.y == 4).unwrap();
    let rng = &mut Rng::with_seed(1);
    let instance = crate::fleet::testing::with_random_agents(rng, grid, 2000, Rules::default());
    assert!(matches!(bounds(&instance, None, &[Method::Lacam, Method::Convoys]), (1001, ..1700)));
}

#[test]
fn passes_are_retried_when_negotiation_does_not_fit() {
    let instance = two_rooms(40, Rules::default());
    assert!(matches!(bounds(&instance, Some(100_000), &[Method::Retries]), (27, ..30)));
}

#[test]
fn a_packed_board_goes_to_subgroups_and_sat() {
    let methods = [Method::Subgroups, Method::Sat];
    assert_eq!(bounds(&scattered((4, 3), 0, 11), None, &methods), (5, 5));
}
