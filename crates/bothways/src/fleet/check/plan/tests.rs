//! The checker against the rules as they are worded.

use fastrand::Rng;

use super::*;
use crate::fleet::testing::{self, ALL_RULES, drawn, job_instance, least_cost, small_instance};
use crate::fleet::{Objective, Rules};
use crate::{Grid, Lane};

/// The first step that breaks a rule, found by comparing every agent with every other.
fn first_bad_step(instance: &Instance, plan: &Plan) -> Option<u32> {
    let (rules, paths) = (instance.rules(), plan.paths());
    let goal = |agent: usize| instance.agents()[agent].destination();
    let place = |agent: usize, step: usize| {
        let parked = paths[agent].last().filter(|_| !rules.vanish);
        paths[agent].get(step).or(parked).copied()
    };
    let is_wrong = |agent: usize, step: usize| {
        let (Some(from), Some(to)) = (place(agent, step - 1), place(agent, step)) else {
            return false;
        };
        let is_in_the_way = |other: usize| {
            let (before, after) = (place(other, step - 1), place(other, step));
            after == Some(to) || (before == Some(to) && (after == Some(from) || !rules.following))
        };
        !instance.grid().is_free(to)
            || from.x.abs_diff(to.x) + from.y.abs_diff(to.y) > 1
            || (rules.vanish && from == goal(agent))
            || (0..paths.len()).any(|other| other != agent && is_in_the_way(other))
    };
    (1..=plan.makespan()).find(|&step| (0..paths.len()).any(|agent| is_wrong(agent, step as usize)))
}

/// A wait at the start and a few steps, of which most are legal for an agent alone.
fn walk(rng: &mut Rng, instance: &Instance, start: Cell, wait: usize) -> Vec<Cell> {
    let (mut path, cells) = (vec![start; 1 + wait], wait + rng.usize(1..6));
    while let Some(&Cell { x, y }) = path.last().filter(|_| path.len() < cells) {
        let next =
            Cell::new((x + rng.u32(..3)).wrapping_sub(1), (y + rng.u32(..3)).wrapping_sub(1));
        if (instance.grid().is_free(next) && (next.x == x || next.y == y)) || rng.u8(..100) == 0 {
            path.push(next);
            if !instance.grid().contains(next) {
                break;
            }
        }
    }
    path
}

#[test]
fn the_first_fault_is_at_the_step_that_a_pairwise_check_finds() {
    let mut valid = 0;
    for seed in 0..20_000 {
        let (mut rng, rules) = (Rng::with_seed(seed), ALL_RULES[seed as usize % 4]);
        let board = small_instance(&mut rng, rules);
        // The waits move the meetings across the ends of the replay's blocks.
        let wait = if rng.bool() { 0 } else { rng.usize(..70) };
        let walks = board.agents().iter().map(|agent| walk(&mut rng, &board, agent.start, wait));
        let plan = Plan::new(walks.collect());
        // Where the walks end are the goals, unless those cells cannot be.
        let ends = plan.paths().iter().map(|path| Agent::new(path[0], path[path.len() - 1]));
        let instance = Instance::new(board.grid().clone(), ends.collect(), rules).unwrap_or(board);
        let astray = plan.paths().iter().zip(instance.agents());
        let mut astray = astray.filter(|(path, agent)| path.last() != Some(&agent.destination()));
        let expected = first_bad_step(&instance, &plan)
            .or(astray.next().map(|(path, _)| path.len() as u32 - 1));
        let found = check_plan(&instance, &plan).err();
        assert_eq!(found.as_ref().map(|it| it.step), expected, "{found:?} {plan:?} {instance:?}");
        valid += usize::from(found.is_none());
    }
    assert!((2000..18_000).contains(&valid), "{valid}");
}

#[test]
fn each_fault_has_its_words() {
    let rules = Rules { following: false, vanish: true, rotations: true };
    let instance = drawn("ab.AB#", rules);
    let cases: [([&[u32]; 2], &str); 8] = [
        ([&[0], &[]], "step 0: agent b has an empty path"),
        ([&[2], &[1]], "step 0: agent a begins at (2, 0), not at its start (0, 0)"),
        ([&[0], &[1, 5]], "step 1: agent b is on a wall at (5, 0)"),
        ([&[0], &[1, 2, 3, 4, 3]], "step 4: agent b goes on after it vanished at (4, 0)"),
        ([&[0, 1], &[1, 1, 2]], "step 1: agents a and b are both at (1, 0)"),
        ([&[0, 1], &[1, 0]], "step 1: agent a swaps with agent b at (1, 0)"),
        ([&[0, 1], &[1, 2]], "step 1: agent a follows agent b into (1, 0)"),
        ([&[0], &[1, 2, 3, 4]], "step 0: agent a ends at (0, 0), not at its goal (3, 0)"),
    ];
    for (columns, words) in cases {
        let paths = columns.map(|path| path.iter().map(|&x| Cell::new(x, 0)).collect());
        let fault = check_plan(&instance, &Plan::new(paths.into())).unwrap_err();
        assert_eq!(fault.to_string(), words);
    }
}

/// Every walk of at most `steps` steps over the free cells, whatever the lanes.
fn all_walks(grid: &Grid, path: Vec<Cell>, steps: usize) -> Vec<Vec<Cell>> {
    let is_near = |cell: &Cell| crate::geometry::steps_apart(*cell, path[path.len() - 1]) <= 1;
    let longer = |cell| all_walks(grid, [&path[..], &[cell]].concat(), steps - 1);
    match steps {
        0 => vec![path],
        _ => grid.free_cells().filter(is_near).flat_map(longer).collect(),
    }
}

#[test]
fn the_best_plan_that_passes_is_the_brute_force_s_optimum() {
    let mut solvable = 0;
    for seed in 0..1500 {
        let instance = job_instance(&mut Rng::with_seed(seed), testing::Lists::Some);
        let steps = [0, 5, 3, 2, 1][instance.agents().len()];
        let mut plans = vec![Vec::new()];
        for agent in instance.agents() {
            let walks = all_walks(instance.grid(), vec![agent.start], steps);
            let longer = |paths: Vec<_>| {
                walks.iter().map(move |walk| [&paths[..], std::slice::from_ref(walk)].concat())
            };
            plans = plans.into_iter().flat_map(longer).collect();
        }
        let plans = plans.into_iter().map(Plan::new);
        let valid: Vec<_> = plans.filter(|plan| check_plan(&instance, plan).is_ok()).collect();
        let least = |objective| least_cost(&instance, objective, Some(steps as u32));
        assert_eq!(
            valid.iter().map(Plan::makespan).min(),
            least(Objective::Makespan),
            "{instance:?}"
        );
        let sums = valid.iter().map(|plan| plan.sum_of_costs() as u32);
        assert_eq!(sums.min(), least(Objective::SumOfCosts), "{instance:?}");
        solvable += usize::from(!valid.is_empty());
    }
    assert!(solvable > 300, "{solvable}");
}

#[test]
fn each_fault_of_a_job_has_its_words() {
    let grid = Grid::from_fn(4, 2, |_| true).unwrap().with_lanes([((3, 0).into(), Lane::Right)]);
    let fault = |rules, agents: &[Agent], paths: &[&[(u32, u32)]]| {
        let instance = Instance::new(grid.clone(), agents.to_vec(), rules).unwrap();
        let paths = paths.iter().map(|path| path.iter().map(|&cell| cell.into()).collect());
        check_plan(&instance, &Plan::new(paths.collect())).unwrap_err().to_string()
    };
    let (rules, idle) = (Rules::DEFAULT, |start| Agent::new(start, Goal::Anywhere));
    assert_eq!(
        fault(rules, &[idle((3, 0))], &[&[(3, 0), (2, 0)]]),
        "step 1: agent 0 goes against a lane from (3, 0) to (2, 0)"
    );
    assert_eq!(
        fault(rules, &[Agent::new((0, 0), Goal::Fixed)], &[&[(0, 0), (1, 0)]]),
        "step 1: agent 0 is fixed, and moves to (1, 0)"
    );
    assert_eq!(
        fault(rules, &[idle((0, 0)).via([(1, 0), (0, 0)])], &[&[(0, 0), (1, 0)]]),
        "step 1: agent 0 ends at (1, 0) without having visited (0, 0) in its turn"
    );
    let choosers = [
        Agent::new((0, 0), Goal::any_of([(0, 0), (0, 1)])),
        Agent::new((1, 0), Goal::any_of([(0, 0)])),
    ];
    assert_eq!(
        fault(rules, &choosers, &[&[(0, 0)], &[(1, 0)]]),
        "step 0: agent 1 ends at (1, 0), on none of its goals, while the goal (0, 1) goes unused"
    );
    let ring = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)];
    let agents = Vec::from_iter(ring[..4].iter().copied().map(idle));
    assert_eq!(
        fault(rules.with_rotations(false), &agents, &Vec::from_iter(ring.windows(2))),
        "step 1: agent 0 rotates into (1, 0) in a ring of 4 agents"
    );
}
