//! What `solve` returns, with and without limits.

use super::brute_force::fewest_moves;
use super::{drawn, random_puzzle};
use crate::hop::{Directions, Proof, Puzzle, PuzzleError, Rules, Solution, check_plan, solve};
use crate::{Cell, Engine, Grid, Limits, Options, Status, Stop};

fn solve_within(puzzle: &Puzzle, engine: Engine, limits: Limits) -> Solution {
    let solution = solve(puzzle, &Options { engine, limits, ..Options::default() });
    assert_eq!(solution.proof.lower_bound(), solution.outcome.lower_bound());
    assert_eq!(solution.outcome.plan().map_or(Ok(()), |plan| check_plan(puzzle, plan)), Ok(()));
    solution
}

#[test]
fn every_engine_agrees_with_the_brute_force() {
    for seed in 0..250 {
        let puzzle = random_puzzle(seed);
        let fewest = fewest_moves(&puzzle);
        for engine in Engine::ALL {
            let outcome = |limits| solve_within(&puzzle, engine, limits).outcome;
            let whole = outcome(Limits::default());
            let status = if fewest.is_some() { Status::Optimal } else { Status::Unsolvable };
            assert_eq!(
                (whole.status(), whole.lower_bound()),
                (status, fewest),
                "{engine:?} {puzzle:?}"
            );

            let Some(fewest @ 1..) = fewest else { continue };
            let enough = outcome(Limits { depth: Some(fewest), ..Limits::default() });
            assert_eq!(enough.status(), Status::Optimal);
            let short = outcome(Limits { depth: Some(fewest - 1), ..Limits::default() });
            let expected = (Status::Unknown, Some(fewest), Some(Stop::Depth));
            assert_eq!((short.status(), short.lower_bound(), short.stop()), expected);

            let memory = Some(seed as usize * 20);
            for cut in [
                outcome(Limits { polls: Some(seed % 60), ..Limits::default() }),
                outcome(Limits { memory, polls: Some(500), ..Limits::default() }),
            ] {
                assert!(cut.lower_bound() <= Some(fewest) && cut.plan().is_some());
            }
        }
    }
}

#[test]
fn engines_agree_on_boards_of_every_width_of_position() {
    for side in [8, 11, 16, 32] {
        let grid = Grid::from_fn(side, side, |_| true).unwrap();
        let last = side as u32 - 1;
        let column = |x| (0..3).map(|y| Cell::new(last - x, last - y)).collect();
        let puzzle = Puzzle::new(grid, column(0), column(3), Rules::default()).unwrap();
        for engine in Engine::ALL {
            let outcome = solve_within(&puzzle, engine, Limits::default()).outcome;
            assert_eq!((outcome.status(), outcome.lower_bound()), (Status::Optimal, Some(9)));
        }
    }
}

#[test]
fn the_symmetries_of_a_hexagon_lose_no_plan() {
    for chains in [false, true] {
        let puzzle =
            drawn("##o.. #.... ....o ....# o..##", "##..o #.... o.... ....# ..o##", 6, chains);
        let solution = solve_within(&puzzle, Engine::Auto, Limits::default());
        assert_eq!(solution.outcome.lower_bound(), fewest_moves(&puzzle));
    }
}

#[test]
fn a_crowded_board_gets_a_plan_at_once() {
    let grid = Grid::from_fn(16, 16, |cell| cell.x != 8 || cell.y % 5 == 0).unwrap();
    let side = |is_left| {
        grid.free_cells().filter(|cell| if is_left { cell.x < 5 } else { cell.x > 10 }).collect()
    };
    let puzzle = Puzzle::new(grid.clone(), side(true), side(false), Rules::default()).unwrap();
    let Solution { outcome, proof, .. } =
        solve_within(&puzzle, Engine::Auto, Limits { polls: Some(0), ..Limits::default() });
    assert_eq!((outcome.status(), outcome.stop()), (Status::Feasible, Some(Stop::Effort)));
    assert!(matches!(proof, Proof::Pairing { moves: 440.. }));
}

#[test]
fn holes_that_part_pieces_from_targets_are_named() {
    let solution = solve(&drawn("oo#. .#..", "o.#. .#.o", 4, false), &Options::default());
    let reason = "holes cut off the region around (0, 0), which has 2 pieces but 1 target";
    assert_eq!(solution.proof.explain(), reason);
}

#[test]
fn no_pieces_and_no_room_need_no_moves() {
    for drawing in ["..", "oo", "##"] {
        for engine in Engine::ALL {
            let solution =
                solve_within(&drawn(drawing, drawing, 8, true), engine, Limits::default());
            assert_eq!(
                (solution.outcome.status(), solution.proof),
                (Status::Optimal, Proof::Trivial)
            );
        }
    }
}

#[test]
fn pieces_that_do_not_fit_are_refused() {
    let refusal = |width, start: &[u32], goal: &[u32]| {
        let grid = Grid::from_fn(width, 1, |cell| cell.x != 2).unwrap();
        let cells = |columns: &[u32]| columns.iter().map(|&x| Cell::new(x, 0)).collect();
        Puzzle::new(grid, cells(start), cells(goal), Rules::default()).unwrap_err()
    };
    assert_eq!(refusal(4, &[0], &[0, 1]), PuzzleError::PieceCounts { start: 1, goal: 2 });
    assert_eq!(refusal(4, &[0], &[4]), PuzzleError::OffBoard(Cell::new(4, 0)));
    assert_eq!(refusal(4, &[2], &[0]), PuzzleError::OnHole(Cell::new(2, 0)));
    assert_eq!(refusal(4, &[1, 0, 1], &[0, 1, 3]), PuzzleError::Shared(Cell::new(1, 0)));
    assert_eq!(refusal(1026, &[], &[]), PuzzleError::TooLarge(1025));
}

#[test]
fn pruning_and_threads_lose_no_plan_on_larger_boards() {
    let corner = "ooo... oo.... ...... ...#.. ...... ......";
    let across = "...... ...... ...... ...#.. ....oo ...ooo";
    let scattered = ".....o ...... o..... ...#.o ...... .o..o.";
    let (open_corner, open_across) = (corner.replace('#', "."), across.replace('#', "."));
    for (start, goal) in [(corner, across), (corner, scattered), (&open_corner, &open_across)] {
        for (directions, chains) in [(4, false), (6, true), (8, false), (8, true)] {
            let puzzle = drawn(start, goal, directions, chains);
            let [pruned, plain] = [Engine::Auto, Engine::Bidirectional]
                .map(|engine| solve_within(&puzzle, engine, Limits::default()).outcome);
            assert_eq!(
                (pruned.status(), pruned.lower_bound()),
                (Status::Optimal, plain.lower_bound())
            );
        }
    }
}

#[test]
fn six_pieces_cross_a_chinese_checkers_board_in_23_moves() {
    let triangle = |x: u32, y: u32| x + y <= 2;
    let grid = Grid::from_fn(9, 9, |_| true).unwrap();
    let start = grid.free_cells().filter(|cell| triangle(cell.x, cell.y)).collect();
    let goal = grid.free_cells().filter(|cell| triangle(8 - cell.x, 8 - cell.y)).collect();
    let puzzle =
        Puzzle::new(grid, start, goal, Rules { directions: Directions::Six, chains: true })
            .unwrap();
    let outcome = solve_within(&puzzle, Engine::Auto, Limits::default()).outcome;
    assert_eq!((outcome.status(), outcome.lower_bound()), (Status::Optimal, Some(23)));
}
