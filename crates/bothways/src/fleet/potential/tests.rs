//! The descent on its own, against the plan checker.

use bothways_search::Budget;
use fastrand::Rng;

use super::Descent;
use crate::fleet::graph::Bfs;
use crate::fleet::problem::{Incumbent, makespan};
use crate::fleet::testing::{assert_valid, problem_of, random_instance, with_random_agents};
use crate::fleet::{Agent, Instance, Objective, Rules, solvability};
use crate::{Cell, Grid};

const RULES: [Rules; 3] =
    [Rules::DEFAULT, Rules::DEFAULT.with_following(false), Rules::DEFAULT.with_rotations(false)];

/// The makespan after each of some slices, each of which pays for the narrowest run.
fn makespans(instance: &Instance, slices: usize) -> Vec<Option<u32>> {
    let (problem, budget) = (problem_of(instance), Budget::unlimited());
    let mut incumbent = Incumbent::new(&budget, Objective::Makespan, 0.0);
    let Some(mut descent) = Descent::new(&problem, &mut Rng::with_seed(1), &budget) else {
        return Vec::new();
    };
    let effort = descent.work_per_width * super::WIDTHS.start() / super::LEADING_SLICES;
    let slice = |_| {
        descent.advance(effort, &mut incumbent).unwrap();
        incumbent.paths().inspect(|paths| assert_valid(instance, &problem, paths)).map(makespan)
    };
    (0..slices).map(slice).collect()
}

#[test]
fn solvable_fleets_get_valid_plans_among_walls_and_under_all_rules() {
    let (rng, mut solved) = (&mut Rng::with_seed(1), 0);
    for round in 0..90 {
        let (width, height) = (rng.usize(2..=6), rng.usize(3..=5));
        let grid = Grid::from_fn(width, height, |cell| cell.x == 0 || rng.u32(..100) >= 8).unwrap();
        let agents = grid.free_cells().count() - rng.usize(..=3);
        let instance = with_random_agents(rng, grid, agents, RULES[round % 3]);
        let problem = problem_of(&instance);
        if problem.longest_length() < Bfs::FAR
            && solvability::impasse(&problem, &Budget::unlimited()).unwrap().is_none()
        {
            let found = makespans(&instance, 2);
            assert!(!found.contains(&None), "{instance:?}");
            solved += usize::from(!found.is_empty());
        }
    }
    assert!(solved >= 30, "{solved}");
}

#[test]
fn a_full_board_takes_a_few_times_its_longest_trip() {
    let instance = random_instance(&mut Rng::with_seed(2), (9, 9), 0, 81, Rules::DEFAULT);
    let longest = problem_of(&instance).longest_length();
    assert!(makespans(&instance, 4)[3].is_some_and(|steps| steps <= 3 * longest));
}

#[test]
fn without_following_blanks_take_a_few_slides_for_each_step_of_the_trips() {
    let instance = random_instance(&mut Rng::with_seed(3), (7, 7), 0, 46, RULES[1]);
    let (bound, found) = (problem_of(&instance).total_length() / 3, makespans(&instance, 12));
    assert!(found[11].is_some_and(|steps| u64::from(steps) <= 3 * bound), "{found:?}");
    assert!(found[11] < *found.iter().find(|steps| steps.is_some()).unwrap(), "{found:?}");
    assert_eq!(found, makespans(&instance, 12));
}

#[test]
fn agents_at_rest_in_another_part_stay_where_they_are() {
    let room = random_instance(&mut Rng::with_seed(4), (4, 4), 0, 14, RULES[1]);
    let with = |other: Agent| {
        let grid = Grid::from_fn(6, 4, |cell: Cell| cell.x != 4).unwrap();
        Instance::new(grid, [room.agents(), &[other]].concat(), room.rules()).unwrap()
    };
    assert!(makespans(&with(Agent::new((5, 0), (5, 0))), 4)[3].is_some());
    assert_eq!(makespans(&with(Agent::new((5, 0), (5, 1))), 4), []);
}

#[test]
fn roomy_boards_and_agents_that_vanish_are_declined() {
    for (agents, rules) in [(12, Rules::DEFAULT), (24, Rules::DEFAULT.with_vanish(true))] {
        let instance = random_instance(&mut Rng::with_seed(5), (5, 5), 0, agents, rules);
        assert_eq!(makespans(&instance, 1), []);
    }
}
