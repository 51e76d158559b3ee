//! The checker against the rules as they are worded.

use fastrand::Rng;

use super::*;
use crate::fleet::testing::{ALL_RULES, drawn, small_instance};
use crate::fleet::{Agent, Rules};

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
