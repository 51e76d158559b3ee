//! Random instances that mix lanes, every kind of job and all the rules.

use fastrand::Rng;

use super::{narrow_instance, small_instance};
use crate::fleet::{Agent, Goal, Instance, Rules};
use crate::{Cell, Lane};

/// Whether agents may have lists of goals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lists {
    None,
    Some,
}

pub fn random_rules(rng: &mut Rng) -> Rules {
    Rules { following: rng.u8(..3) > 0, vanish: rng.u8(..3) == 0, rotations: rng.bool() }
}

/// One to four agents, on a board that is small enough for the brute force.
pub fn job_instance(rng: &mut Rng, lists: Lists) -> Instance {
    loop {
        let (rules, is_narrow) = (random_rules(rng), rng.u8(..3) == 0);
        let plain =
            if is_narrow { narrow_instance(rng, rules) } else { small_instance(rng, rules) };
        if plain.agents().len() * plain.grid().free_cells().count() <= 32 {
            return with_random_jobs(rng, &plain, lists);
        }
    }
}

/// A `plain` instance with some features added. Each is left out of half of the instances.
pub fn with_random_jobs(rng: &mut Rng, plain: &Instance, lists: Lists) -> Instance {
    let free: Vec<Cell> = plain.grid().free_cells().collect();
    let [has_lanes, has_via, has_idle, has_fixed] = [(); 4].map(|()| rng.bool());
    let some_cells = |rng: &mut Rng, most| {
        Vec::from_iter((0..rng.usize(1..=most)).map(|_| free[rng.usize(..free.len())]))
    };
    let lane = |&cell| {
        let lane = Lane::ALL[rng.usize(..4)];
        (has_lanes && rng.usize(..5 + free.len().isqrt()) == 0).then_some((cell, lane))
    };
    let grid = plain.grid().clone().with_lanes(free.iter().filter_map(lane));
    let shared = Goal::any_of(some_cells(rng, 4));
    let fixed = plain.agents().iter().map(|agent| agent.start);
    let fixed = Vec::from_iter(fixed.filter(|_| has_fixed && rng.usize(..8 + free.len() / 4) == 0));
    let job = |agent: &Agent| {
        if fixed.contains(&agent.start) {
            return Agent::new(agent.start, Goal::Fixed);
        }
        let goal = match rng.u8(..10) {
            0 | 1 if has_idle => Goal::Anywhere,
            2..=5 if lists == Lists::Some => shared.clone(),
            6 | 7 if lists == Lists::Some => Goal::any_of(some_cells(rng, 3)),
            _ if fixed.contains(&agent.destination()) => Goal::Anywhere,
            _ => agent.goal.clone(),
        };
        let via = (has_via && rng.u8(..3) == 0).then(|| some_cells(rng, 2));
        Agent::new(agent.start, goal)
            .via(via.into_iter().flatten().filter(|it| !fixed.contains(it)))
    };
    let agents = plain.agents().iter().map(job).collect();
    Instance::new(grid, agents, plain.rules()).unwrap()
}
