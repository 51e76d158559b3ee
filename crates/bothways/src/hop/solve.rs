//! Picks the engine for a hop puzzle.

use bothways_search::{Budget, Outcome, Search, astar, bfs, bidirectional, deepening};

use super::board::Board;
use super::bound::{self, Bounds};
use super::cell_set::CellSet;
use super::findings::Findings;
use super::first_plan::first_plan;
use super::moves::Moves;
use super::solitaire::{self, Position};
use super::{Proof, Puzzle, Solution, auto, check_plan, route};
use crate::{Engine, Options};

/// Finds the fewest moves. A solvable puzzle always gets a plan, though perhaps not a shortest one
/// when a limit is reached, unless the limit on depth rules that plan out.
pub fn solve(puzzle: &Puzzle, options: &Options) -> Solution {
    let budget = &options.budget();
    let solution = solve_within(puzzle, options, budget);
    Solution { stats: options.stats_of(budget), ..solution }
}

/// The same on a `budget` that is running, in place of the limits of `options`.
pub(crate) fn solve_within(puzzle: &Puzzle, options: &Options, budget: &Budget) -> Solution {
    let board = Board::new(puzzle);
    if let Some(proof) = bound::cut_off(puzzle, &board) {
        return Solution::new(Outcome::Unsolvable, proof);
    }
    // The narrower a position, the more of them fit in memory and in the caches.
    let solution = match board.cells().len().div_ceil(64) {
        ..=1 => run(&Moves::<1>::new(puzzle, &board), options, budget),
        2 => run(&Moves::<2>::new(puzzle, &board), options, budget),
        3..=4 => run(&Moves::<4>::new(puzzle, &board), options, budget),
        _ => run(&Moves::<{ Puzzle::MAX_CELLS / 64 }>::new(puzzle, &board), options, budget),
    };
    if let Some(plan) = solution.outcome.plan() {
        check_plan(puzzle, plan).expect("a solver's plan is valid");
    }
    solution
}

fn run<const WORDS: usize>(moves: &Moves<WORDS>, options: &Options, budget: &Budget) -> Solution {
    let (start, goal) = (moves.start, moves.goal);
    let is_goal = |position: &CellSet<WORDS>| *position == goal;
    let evident = bound::without_search(moves);
    let evident_bound = evident.lower_bound().unwrap_or(0);
    let plain = |search: Search<_>| {
        let (lower_bound, stop) =
            (search.outcome.lower_bound().unwrap_or(0), search.outcome.stop());
        let path = search.outcome.into_plan();
        let positions = path.map_or_else(|| first_plan(moves), |path| path.into_states());
        Findings { positions, lower_bound, stop }
    };
    let Findings { positions, lower_bound, stop } = match options.engine {
        Engine::Auto if let Some(ends) = Position::ends_of(moves) => {
            solitaire::solve(moves, ends, evident_bound, options.seed, budget)
        }
        Engine::Auto => auto::solve(moves, evident_bound, options.seed, budget),
        Engine::Bfs => plain(bfs(moves, start, is_goal, budget)),
        Engine::Bidirectional => plain(bidirectional(moves, start, goal, budget)),
        Engine::Astar => plain(astar(moves, start, is_goal, &Bounds::new(moves, goal), budget)),
        Engine::Deepening => {
            plain(deepening(moves, start, is_goal, &Bounds::new(moves, goal), budget))
        }
    };
    let is_wanted = budget.depth().is_none_or(|depth| positions.len() - 1 <= depth as usize);
    let plan = is_wanted.then(|| route::plan(moves, &positions));
    let proof =
        if lower_bound > evident_bound { Proof::Search { moves: lower_bound } } else { evident };
    Solution::new(Outcome::from_bounds(plan, lower_bound.max(evident_bound), stop), proof)
}
