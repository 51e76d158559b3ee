//! The test and the plan against a brute force, and on larger boards against each other.

use std::collections::HashSet;
use std::mem::discriminant;

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::{Impasse, impasse, plan};
use crate::fleet::graph::Bfs;
use crate::fleet::problem::makespan;
use crate::fleet::testing::{
    Lists, assert_valid, brute_force, drawn, job_instance, problem_of, with_random_agents,
};
use crate::fleet::{Agent, Goal, Instance, Proof, ProofCheck, Rules, check_proof};
use crate::{Cell, Grid};

const RULES: [Rules; 3] =
    [Rules::DEFAULT, Rules::DEFAULT.with_following(false), Rules::DEFAULT.with_rotations(false)];

/// A connected board of about `size` cells: rings that may touch or cross, and branches.
fn thin_board(rng: &mut Rng, size: usize) -> Grid {
    let side = rng.u32(3..=3 + size as u32 / 3);
    let mut cells = HashSet::from([Cell::new(rng.u32(..side), rng.u32(..side))]);
    for _ in 0..rng.usize(..12) {
        let [left, top] = [(); 2].map(|()| rng.u32(..side - 1));
        let [right, bottom] = [left, top].map(|from| rng.u32(from + 1..side));
        let across = (left..=right).flat_map(|x| [(x, top), (x, bottom)]);
        let down = (top..=bottom).flat_map(|y| [(left, y), (right, y)]);
        let ring: HashSet<Cell> = across.chain(down).map(Cell::from).collect();
        if !ring.is_disjoint(&cells) && ring.union(&cells).count() <= size {
            cells.extend(ring);
        }
    }
    for _ in 0..20 * size {
        let (x, y) = (rng.u32(..side), rng.u32(..side));
        let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        let touching = around.into_iter().filter(|&cell| cells.contains(&cell.into())).count();
        if touching == 1 && cells.len() < size {
            cells.insert(Cell::new(x, y));
        }
    }
    Grid::from_fn(side as usize, side as usize, |cell| cells.contains(&cell)).unwrap()
}

/// A fleet with few blanks. Half of the time its goals are one exchange away from its starts, since a
/// shuffle nearly always meets the plainest impasse.
fn crowded(rng: &mut Rng, grid: Grid, rules: Rules) -> Instance {
    let mut starts: Vec<_> = grid.free_cells().collect();
    let blanks = [0, 1, 1, 2, 2, 3, 4, rng.usize(..starts.len())][rng.usize(..8)];
    let agents = starts.len().saturating_sub(blanks).max(1);
    if rng.bool() {
        return with_random_agents(rng, grid, agents, rules);
    }
    rng.shuffle(&mut starts);
    let mut goals = starts.clone();
    goals.swap(rng.usize(..agents), rng.usize(..starts.len()));
    let ends = starts.into_iter().zip(goals).take(agents);
    Instance::new(grid, ends.map(|(start, goal)| Agent::new(start, goal)).collect(), rules).unwrap()
}

/// The impasse of an instance, which must have either one that is verified or a valid plan.
#[track_caller]
fn answer(instance: &Instance) -> Option<Impasse> {
    let (problem, budget) = (problem_of(instance), Budget::unlimited());
    let (impasse, paths) = (impasse(&problem, &budget).unwrap(), plan(&problem, &budget).unwrap());
    assert_ne!(impasse.is_some(), paths.is_some(), "{impasse:?}: {instance:?}");
    paths.inspect(|paths| assert_valid(instance, &problem, paths));
    impasse.inspect(|impasse| {
        let checked = check_proof(instance, &Proof::Impasse(impasse.clone()));
        assert_eq!(checked, Ok(ProofCheck::Verified), "{instance:?}");
    })
}

#[test]
fn the_test_agrees_with_a_brute_force() {
    let mut kinds = HashSet::new();
    for seed in 0..900 {
        let rng = &mut Rng::with_seed(seed);
        let grid = thin_board(rng, 4 + seed as usize / 300);
        let instance = crowded(rng, grid, RULES[seed as usize % 3]);
        let impasse = answer(&instance);
        assert_eq!(impasse.is_none(), brute_force(&instance).is_some(), "{instance:?}");
        kinds.insert(impasse.as_ref().map(discriminant));
    }
    assert_eq!(kinds.len(), 5);
}

#[test]
fn every_crowded_fleet_has_an_impasse_or_a_plan() {
    let is_solvable = |&seed: &u64| {
        let rng = &mut Rng::with_seed(seed);
        let grid = thin_board(rng, 7 + seed as usize % 23);
        answer(&crowded(rng, grid, RULES[seed as usize % 3])).is_none()
    };
    let solvable = (0..3000).filter(is_solvable).count();
    assert!((600..2400).contains(&solvable), "{solvable}");
}

/// Takes each impasse to fleets on the same board that have a plan.
#[test]
fn no_impasse_is_verified_where_there_is_a_plan() {
    let mut refused = HashSet::new();
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let grid = thin_board(rng, 4 + seed as usize % 9);
        let fleets = (0..18).map(|index| crowded(rng, grid.clone(), RULES[index % 3]));
        let answers = Vec::from_iter(fleets.map(|fleet| (answer(&fleet), fleet)));
        for impasse in answers.iter().filter_map(|(impasse, _)| impasse.as_ref()) {
            for (_, fleet) in answers.iter().filter(|(impasse, _)| impasse.is_none()) {
                let proof = Proof::Impasse(impasse.clone());
                assert!(check_proof(fleet, &proof).is_err(), "{proof:?}: {fleet:?}");
                refused.insert(discriminant(impasse));
            }
        }
    }
    assert_eq!(refused.len(), 4);
}

#[test]
fn impasses_read_in_plain_words() {
    let words = |rows: &str| {
        let instance = drawn(rows, RULES[0]);
        Proof::Impasse(answer(&instance).unwrap()).explain(&instance)
    };
    assert_eq!(
        words("abc./.##./ABC."),
        "agents a, b and c cannot change their order round their ring"
    );
    assert_eq!(
        words("ab.BA"),
        "too few cells are empty for agent b to get past the others between (4, 0) and (0, 0)"
    );
}

#[test]
fn one_blank_makes_half_of_the_permutations_of_a_theta_and_rotations_make_all() {
    let rng = &mut Rng::with_seed(0);
    for (width, height) in (3..8).flat_map(|width| (2..6).map(move |height| (width, height))) {
        let rung = rng.u32(1..width - 1);
        let is_free =
            |Cell { x, y }| [0, rung, width - 1].contains(&x) || y == 0 || y == height - 1;
        let grid = Grid::from_fn(width as usize, height as usize, is_free).unwrap();
        let cells = grid.free_cells().count();
        assert_eq!(answer(&with_random_agents(rng, grid.clone(), cells, RULES[0])), None);
        let one = with_random_agents(rng, grid.clone(), cells - 1, RULES[1]);
        let mut agents = one.agents().to_vec();
        (agents[0].start, agents[1].start) = (agents[1].start, agents[0].start);
        let other = Instance::new(grid, agents, RULES[1]).unwrap();
        assert_ne!(answer(&one).is_some(), answer(&other).is_some(), "{one:?}");
    }
}

#[test]
fn fixed_agents_are_walls_and_other_jobs_get_no_false_answer() {
    for seed in 0..400 {
        let instance = job_instance(&mut Rng::with_seed(seed), Lists::None);
        let (problem, budget) = (problem_of(&instance), Budget::unlimited());
        let is_simple = |agent: &Agent| agent.is_plain() || agent.goal == Goal::Fixed;
        let is_covered = instance.agents().iter().all(is_simple)
            && !instance.rules().vanish
            && !instance.grid().has_lanes();
        if is_covered && problem.longest_length() < Bfs::FAR {
            assert_eq!(
                answer(&instance).is_none(),
                brute_force(&instance).is_some(),
                "{instance:?}"
            );
        } else if impasse(&problem, &budget).unwrap().is_some() {
            assert_eq!(brute_force(&instance), None, "{instance:?}");
        } else if let Some(paths) = plan(&problem, &budget).unwrap() {
            assert_valid(&instance, &problem, &paths);
        }
    }
}

#[test]
fn agents_that_are_not_in_each_others_way_move_at_once() {
    for (rules, steps) in [(RULES[0], 3), (RULES[1], 4)] {
        let problem = problem_of(&drawn("ab.AB/#####/c..C.", rules));
        assert_eq!(makespan(&plan(&problem, &Budget::unlimited()).unwrap().unwrap()), steps);
    }
}

#[test]
fn the_budget_stops_the_plan_in_any_manoeuvre() {
    let is_free = |Cell { x, y }| x % 12 == 0 || y % 12 == 0;
    let grid = Grid::from_fn(25, 13, is_free).unwrap();
    for (blanks, rules) in [(0, RULES[0]), (1, RULES[0]), (1, RULES[1]), (2, RULES[1])] {
        let agents = grid.free_cells().count() - blanks;
        let fleets = (0..)
            .map(|seed| with_random_agents(&mut Rng::with_seed(seed), grid.clone(), agents, rules));
        let is_solvable = |problem: &_| impasse(problem, &Budget::unlimited()) == Ok(None);
        let problem = fleets.map(|fleet| problem_of(&fleet)).find(is_solvable).unwrap();
        for polls in 0..6 {
            assert_eq!(plan(&problem, &Budget::unlimited().share(polls, None)), Err(Stop::Effort));
        }
    }
}
