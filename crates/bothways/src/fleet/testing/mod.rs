//! A brute force and small random instances, for the tests of every fleet solver.

mod brute_force;
mod jobs;

use bothways_search::{Budget, Length, Outcome};
use fastrand::Rng;

pub use self::brute_force::{brute_force, least_cost};
pub use self::jobs::{Lists, job_instance, random_rules, with_random_jobs};
use super::graph::Bfs;
use super::problem::{Path, Problem};
use super::{Agent, Instance, Plan, Rules, check_plan};
use crate::{Cell, Grid};

pub const ALL_RULES: [Rules; 4] = [
    Rules { following: true, vanish: false, rotations: true },
    Rules { following: false, vanish: false, rotations: true },
    Rules { following: true, vanish: true, rotations: true },
    Rules { following: false, vanish: true, rotations: true },
];

/// An instance drawn as in a maze file, with `/` between the rows.
pub fn drawn(rows: &str, rules: Rules) -> Instance {
    crate::formats::maze::parse(&rows.replace('/', "\n"), rules).unwrap()
}

/// An instance on a board of `size` with about `wall_percent` walls. It may be unsolvable, starts
/// may equal goals, and goals are at times shared if the rules allow it.
pub fn random_instance(
    rng: &mut Rng,
    size: (usize, usize),
    wall_percent: u32,
    agents: usize,
    rules: Rules,
) -> Instance {
    assert!(agents <= size.0 * size.1);
    loop {
        let grid = Grid::from_fn(size.0, size.1, |_| rng.u32(..100) >= wall_percent).unwrap();
        if grid.free_cells().count() >= agents {
            return with_random_agents(rng, grid, agents, rules);
        }
    }
}

pub fn with_random_agents(rng: &mut Rng, grid: Grid, agents: usize, rules: Rules) -> Instance {
    let mut starts: Vec<_> = grid.free_cells().collect();
    let mut goals = starts.clone();
    rng.shuffle(&mut starts);
    rng.shuffle(&mut goals);
    if rules.vanish && agents > 1 && rng.u32(..3) == 0 {
        goals[1] = goals[0];
    }
    let ends = starts.into_iter().zip(goals).take(agents);
    Instance::new(grid, ends.map(|(start, goal)| Agent::new(start, goal)).collect(), rules).unwrap()
}

/// One to four agents on at most 20 cells, from open rooms to broken corridors: small enough for
/// [`brute_force`] to take about a millisecond.
pub fn small_instance(rng: &mut Rng, rules: Rules) -> Instance {
    let agents = rng.usize(1..=4);
    let sizes: &[_] = match agents {
        4 => &[(2, 2), (3, 2), (2, 4), (6, 1)],
        3 => &[(2, 2), (3, 3), (5, 2), (3, 4), (1, 6)],
        _ => &[(2, 1), (3, 3), (7, 2), (4, 4), (4, 5)],
    };
    let (size, walls) = (sizes[rng.usize(..sizes.len())], [0, 15, 25, 35][rng.usize(..4)]);
    let instance = random_instance(rng, size, walls, agents, rules);
    let grid = across_tiles(rng, instance.grid());
    with_random_agents(rng, grid, agents, rules)
}

/// Two to four agents among doorways, corridors, junctions and rings, where they get in each
/// other's way.
pub fn narrow_instance(rng: &mut Rng, rules: Rules) -> Instance {
    const BOARDS: [&str; 14] = [
        "......",
        "..../.##./....",
        "../..",
        ".#./.../.#.",
        ".##./..../.##.",
        ".####./....../.####.",
        "..#../...../..#..",
        "..##../....../..##..",
        ".#.../...#./.#...",
        "#.#.#/...../#.#.#",
        "...../.#.#./.....",
        "#.###/...../#.###",
        "..#../...../..#../.....",
        ".###./...../.###./.....",
    ];
    let rows: Vec<_> = BOARDS[rng.usize(..BOARDS.len())].split('/').map(str::as_bytes).collect();
    let is_free = |cell: Cell| rows[cell.y as usize][cell.x as usize] == b'.';
    let grid = Grid::from_fn(rows[0].len(), rows.len(), is_free).unwrap();
    let agents = rng.usize(2..=if grid.free_cells().count() < 12 { 4 } else { 3 });
    let grid = across_tiles(rng, &grid);
    with_random_agents(rng, grid, agents, rules)
}

/// Two rooms with one door, where half of the agents change rooms one way and half the other.
pub fn two_rooms(agents: usize, rules: Rules) -> Instance {
    let grid = Grid::from_fn(21, 10, |cell| cell.x != 10 || cell.y == 4).unwrap();
    with_random_agents(&mut Rng::with_seed(3), grid, agents, rules)
}

/// The same board moved away from the corner by walls, so that it straddles the edges of tiles.
fn across_tiles(rng: &mut Rng, grid: &Grid) -> Grid {
    let [left, top] = [grid.width(), grid.height()].map(|side| 8 - rng.u32(..=side.min(8)));
    let is_free =
        |Cell { x, y }| grid.is_free(Cell::new(x.wrapping_sub(left), y.wrapping_sub(top)));
    Grid::from_fn((left + grid.width()) as usize, (top + grid.height()) as usize, is_free).unwrap()
}

/// The problem of an instance, with its jobs measured.
pub(super) fn problem_of(instance: &Instance) -> Problem {
    Problem::of(instance, &Budget::unlimited()).unwrap()
}

/// Calls `test` with those of eighty fleets of thirty agents, on boards of several tiles and under
/// each set of rules, in which no agent is cut off. Half of them have jobs.
pub(super) fn for_roomy_fleets(mut test: impl FnMut(&Instance, &Problem, &Budget)) {
    for seed in 0..80 {
        let (rng, has_jobs) = (&mut Rng::with_seed(seed), seed >= 40);
        let rules = if has_jobs { random_rules(rng) } else { ALL_RULES[seed as usize % 4] };
        let plain = random_instance(rng, (19, 13), 8, 30, rules);
        let instance = if has_jobs { with_random_jobs(rng, &plain, Lists::None) } else { plain };
        let problem = problem_of(&instance);
        if problem.longest_length() < Bfs::FAR {
            test(&instance, &problem, &Budget::unlimited());
        }
    }
}

#[track_caller]
pub(super) fn assert_valid(instance: &Instance, problem: &Problem, paths: &[Path]) {
    assert_eq!(check_plan(instance, &problem.plan(paths)), Ok(()), "{instance:?}");
}

/// Panics unless all that `outcome` claims is true of an instance with this `optimum`.
#[track_caller]
pub fn assert_sound(instance: &Instance, outcome: &Outcome<Plan>, optimum: Option<u32>) {
    if let Some(plan) = outcome.plan() {
        assert_eq!(check_plan(instance, plan), Ok(()), "{instance:?}");
    }
    if let Some(optimum) = optimum {
        let bound = outcome.lower_bound();
        assert!(bound.is_some_and(|bound| bound <= optimum), "{bound:?} > {optimum}: {instance:?}");
    }
}

/// Panics unless `outcome` is sound, and is optimal or unsolvable as `optimum` says.
#[track_caller]
pub fn assert_exact(instance: &Instance, outcome: &Outcome<Plan>, optimum: Option<u32>) {
    assert_sound(instance, outcome, optimum);
    assert_eq!(outcome.lower_bound(), optimum, "{instance:?}");
    assert_eq!(outcome.plan().map(Plan::length), optimum, "{instance:?}");
}
