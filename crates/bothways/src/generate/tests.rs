//! What is made, against the brute force and the plain engines.

use bothways_search::{Budget, census, from_fn};
use fastrand::Rng;

use super::parts::{largest_part, neighbours, parts};
use super::*;
use crate::contest::{Judge, Problem};
use crate::fleet::testing::{ALL_RULES, brute_force};
use crate::fleet::{Instance, Rules};
use crate::formats::{self, Lines};
use crate::{Cell, Engine, Grid, Limits, Options};

fn seeded(seed: u64) -> Options {
    Options { seed, limits: Limits::default(), ..Options::default() }
}

fn plain_answers(problem: Problem, input: &str) -> String {
    let (options, mut answers) =
        (Options { engine: Engine::Bidirectional, ..seeded(0) }, Vec::new());
    Judge { problem, options, shows_plans: false }.answer(input, &mut answers).unwrap();
    String::from_utf8(answers).unwrap()
}

#[test]
fn scenarios_are_solvable_under_all_rules() {
    let mut rng = Rng::with_seed(1);
    for seed in 0..60 {
        let (width, height) = [(6, 1), (2, 2), (3, 3), (4, 3), (5, 2)][rng.usize(..5)];
        let grid = map(width, height, rng.u32(..40), seed).unwrap();
        let Ok(instance) = scenario(grid.clone(), rng.usize(2..=4), seed) else { continue };
        for rules in ALL_RULES {
            let instance = Instance::new(grid.clone(), instance.agents().to_vec(), rules).unwrap();
            assert!(brute_force(&instance).is_some(), "{instance:?}");
        }
    }
}

#[test]
fn where_any_arrangement_is_promised_single_moves_reach_them_all() {
    let mut promised = 0;
    for seed in 0..400 {
        let grid = &map(4 + seed as usize % 2, 3, 30, seed).unwrap();
        let cells = largest_part(grid);
        let is_promised = |&agents: &usize| scenario::allows_any_arrangement(grid, &cells, agents);
        let Some(agents @ 2..=4) = (1..cells.len()).rfind(is_promised) else { continue };
        let space = from_fn(|team: &Vec<Cell>| {
            let steps = (0..agents)
                .flat_map(|agent| neighbours(grid, team[agent]).map(move |to| (agent, to)));
            let moved = |(agent, to)| [&team[..agent], &[to], &team[agent + 1..]].concat();
            steps.filter(|(_, to)| !team.contains(to)).map(moved).collect::<Vec<_>>()
        });
        let arrangements: usize = (0..agents).map(|taken| cells.len() - taken).product();
        let reached = census(&space, cells[..agents].to_vec(), &Budget::unlimited()).total();
        assert_eq!(reached, arrangements as u64, "{agents} on {grid:?}");
        promised += 1;
    }
    assert!(promised > 50);
}

#[test]
fn a_large_scenario_has_long_trips() {
    let instance = scenario(map(200, 200, 20, 1).unwrap(), 10_000, 1).unwrap();
    let apart = instance.agents().iter().map(|agent| agent.start.x.abs_diff(agent.destination().x));
    assert!(apart.sum::<u32>() > 50 * 10_000);
}

#[test]
fn halloween_files_keep_the_statement() {
    for (seed, (width, height, agents, is_hard)) in
        (0..).zip([(4, 4, 1, false), (16, 16, 3, false), (5, 16, 2, true), (8, 7, 3, true)])
    {
        let mazes = Mazes { width, height, agents, steps: None, is_hard };
        let file = halloween(&mazes, 4, &seeded(seed)).unwrap();
        assert_eq!(plain_answers(Problem::Halloween, &file.input), file.answers);
        let mut lines = Lines::new(&file.input);
        while let Some(instance) = formats::maze::next_case(&mut lines, Rules::default()).unwrap() {
            let grid = instance.grid();
            let walls = Grid::from_fn(width, height, |cell| !grid.is_free(cell)).unwrap();
            assert_eq!([grid, &walls].map(|grid| parts(grid, |_| true).count()), [1, 1]);
            for Cell { x, y } in grid.free_cells() {
                assert!((1..grid.width() - 1).contains(&x) && (1..grid.height() - 1).contains(&y));
                assert!(
                    [(x + 1, y), (x, y + 1), (x + 1, y + 1)]
                        .iter()
                        .any(|&cell| walls.is_free(cell.into()))
                );
            }
        }
    }
}

#[test]
fn solitaire_files_have_both_answers_right() {
    let file = solitaire(40, true, &seeded(1)).unwrap();
    assert_eq!(plain_answers(Problem::Solitaire, &file.input), file.answers);
    assert!(
        file.input.starts_with("40\n")
            && file.answers.contains("YES")
            && file.answers.contains("NO")
    );
}

#[test]
fn mazes_have_the_length_and_hardness_asked_for() {
    for (seed, rules) in (0..).zip(ALL_RULES) {
        let mazes =
            Mazes { width: 5, height: 4, agents: 3, steps: Some(10), is_hard: !rules.vanish };
        let MazePuzzle { instance, makespan, longest_trip } =
            maze(&mazes, rules, &seeded(seed)).unwrap();
        assert_eq!((makespan, brute_force(&instance)), (10, Some(10)));
        let alone = |agent| {
            brute_force(&Instance::new(instance.grid().clone(), vec![agent], rules).unwrap())
        };
        assert_eq!(instance.agents().iter().cloned().filter_map(alone).max(), Some(longest_trip));
        assert!(!mazes.is_hard || longest_trip <= 5);
    }
}

#[test]
fn large_boards_take_little_effort() {
    // The climb polls once for each candidate.
    let options =
        &Options { limits: Limits { polls: Some(2000), ..Limits::default() }, ..seeded(0) };
    let rules = crate::hop::Rules::default();
    let puzzle = hop(&HopPuzzles { width: 32, height: 32, pieces: 4, moves: 12, rules }, options);
    assert_eq!(crate::hop::solve(&puzzle.unwrap(), &seeded(0)).outcome.lower_bound(), Some(12));
    let mazes = Mazes { width: 48, height: 48, agents: 2, steps: Some(60), is_hard: true };
    assert_eq!(maze(&mazes, Rules::default(), options).map(|puzzle| puzzle.makespan), Ok(60));
}

#[test]
fn hop_puzzles_have_the_length_asked_for() {
    for (moves, chains) in [(0, false), (9, false), (6, true)] {
        let rules = crate::hop::Rules { chains, ..Default::default() };
        let puzzle =
            hop(&HopPuzzles { width: 5, height: 5, pieces: 3, moves, rules }, &seeded(1)).unwrap();
        let plain = crate::hop::solve(&puzzle, &Options { engine: Engine::Bfs, ..seeded(0) });
        assert_eq!(plain.outcome.lower_bound(), Some(moves));
    }
}

#[test]
fn the_seed_decides_the_result() {
    let mazes = Mazes { width: 9, height: 9, agents: 3, steps: None, is_hard: false };
    let made =
        |seed| (halloween(&mazes, 2, &seeded(seed)), scenario(map(9, 9, 10, 0).unwrap(), 60, seed));
    assert_eq!(made(1), made(1));
    assert!(made(1).0 != made(2).0 && made(1).1 != made(2).1);
}

#[test]
fn impossible_requests_end_with_an_error() {
    let mazes = |agents, steps| Mazes { width: 3, height: 1, agents, steps, is_hard: false };
    let make = |mazes| maze(&mazes, Rules::default(), &seeded(0));
    assert!(matches!(make(mazes(2, None)), Err(GenerateError::Request(_))));
    assert_eq!(make(mazes(1, Some(3))), Err(GenerateError::NotFound));
    assert!(scenario(map(2, 2, 0, 0).unwrap(), 4, 0).is_err());
}
