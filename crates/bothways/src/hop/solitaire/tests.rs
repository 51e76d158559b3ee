//! The fast path against plain search.

use bothways_search::Limits;
use fastrand::Rng;

use super::*;
use crate::generate::random_position;
use crate::hop::{Puzzle, Rules, solve};
use crate::{Engine, Grid, Options};

#[test]
fn it_agrees_with_plain_search_however_it_is_stopped() {
    let (rng, mut solver, budget) =
        (&mut Rng::with_seed(1), Solitaire::default(), Budget::unlimited());
    for case in 0..120 {
        let start = random_position(rng);
        let ends = [start, if case == 0 { start } else { random_position(rng) }];
        let puzzle = puzzle_of(ends);
        let plain =
            solve(&puzzle, &Options { engine: Engine::Bidirectional, ..Options::default() });
        let fewest = plain.outcome.lower_bound().unwrap();
        for moves in fewest.saturating_sub(2)..fewest + 3 {
            assert_eq!(solver.is_within(ends, moves, &budget), Ok(moves >= fewest), "{puzzle:?}");
        }
        let length = |plan: &crate::hop::Plan| plan.moves().len() as u32;
        assert_eq!(solve(&puzzle, &Options::default()).outcome.plan().map(length), Some(fewest));
        let limits = Limits { polls: Some(case % 6), ..Limits::default() };
        let stopped = solve(&puzzle, &Options { limits, ..Options::default() });
        assert!(stopped.outcome.lower_bound().is_some_and(|bound| bound <= fewest));
    }
}

#[test]
fn a_game_far_above_its_bound_is_handed_on() {
    let square =
        |low, high| [(low, low), (low, high), (high, low), (high, high)].map(Into::into).to_vec();
    let grid = Grid::from_fn(8, 8, |_| true).unwrap();
    let puzzle = Puzzle::new(grid, square(0, 7), square(3, 4), Rules::default()).unwrap();
    let limits = Limits { polls: Some(100 * POLLS), ..Limits::default() };
    let outcome = solve(&puzzle, &Options { limits, ..Options::default() }).outcome;
    assert_eq!((outcome.lower_bound(), outcome.stop()), (Some(22), None));
}
