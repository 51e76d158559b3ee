//! Times each engine beside its counterpart in the `pathfinding` crate, on one thread, with the same
//! states, moves and estimate. `cargo bench -p bothways-search -- WORD` runs the rows with WORD in
//! their names.

mod measure;
mod solitaire;
mod tiles;

use std::cell::RefCell;

use foldhash::HashSet;

use bothways_search::{Budget, Search, astar, bfs, bidirectional, deepening, from_fn, ranked};
use measure::Cost;
use pathfinding::prelude as peer;
use solitaire::Solitaire;
use tiles::Tiles;

/// A space of 64-bit states whose moves can be undone.
trait Problem: Sync {
    fn moves(&self, state: u64) -> impl Iterator<Item = u64>;
    fn estimate(&self, state: u64) -> u32;
    fn goal(&self) -> u64;
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Engine {
    Bfs,
    Bidirectional,
    Astar,
    Deepening,
}

fn main() {
    use Engine::{Astar, Bfs, Bidirectional, Deepening};

    measure::print_heading();
    // For each engine: how many starts, and how long a random walk from the goal makes each.
    let eight =
        [(Bfs, 40, 100), (Bidirectional, 2000, 100), (Astar, 2000, 100), (Deepening, 1000, 100)];
    compare("8-puzzle", &Tiles::new(3), eight);
    let fifteen = [(Bfs, 6, 20), (Bidirectional, 12, 38), (Astar, 24, 60), (Deepening, 24, 60)];
    compare("15-puzzle", &Tiles::new(4), fifteen);
    let four = [(Bfs, 12, 200), (Bidirectional, 200, 200), (Astar, 500, 200), (Deepening, 500, 12)];
    compare("Solitaire", &Solitaire::new([9, 18, 27, 28]), four);
    censuses();
}

fn is_wanted(row: &str) -> bool {
    std::env::args().skip(1).filter(|word| !word.starts_with('-')).all(|word| row.contains(&word))
}

fn compare(name: &str, problem: &impl Problem, rows: [(Engine, usize, usize); 4]) {
    for (engine, starts, walk) in rows {
        let row = format!("{name} {}", format!("{engine:?}").to_lowercase());
        if !is_wanted(&row) {
            continue;
        }
        let random = &mut fastrand::Rng::with_seed(1);
        // Walks of one length would put every start of a tile puzzle at an even distance.
        let starts: Vec<_> =
            (0..starts).map(|start| scramble(problem, walk + start % 2, random)).collect();
        // Each runs all its searches in a row, so that neither finds the caches as the other left them.
        let (mut ours, searches) = Cost::of(&starts, |start| run_ours(problem, engine, start));
        let (mut theirs, paths) =
            Cost::of(&starts, |start| run_peer(problem, engine, start, |_| ()));
        for (search, path) in searches.iter().zip(paths) {
            assert_eq!(search.outcome.lower_bound(), Some(path.len() as u32 - 1));
            ours.stored += search.statistics.stored;
            theirs.stored += match engine {
                Engine::Deepening => path.len(),
                _ => stored_by_peer(problem, engine, path[0]),
            } as u64;
        }
        measure::print_row(&row, ours, theirs);
    }
}

/// The end of a random walk from the goal that never turns straight back.
fn scramble(problem: &impl Problem, walk: usize, random: &mut fastrand::Rng) -> u64 {
    let step = |(before, state), _| {
        let onward: Vec<_> = problem.moves(state).filter(|&next| next != before).collect();
        (state, onward[random.usize(..onward.len())])
    };
    (0..walk).fold((problem.goal(), problem.goal()), step).1
}

fn run_ours(problem: &impl Problem, engine: Engine, start: u64) -> Search<u64> {
    let (goal, budget) = (problem.goal(), &Budget::unlimited());
    let moves = |&state: &u64| problem.moves(state);
    let (is_goal, estimate) =
        (|&state: &u64| state == goal, |&state: &u64| problem.estimate(state));
    let space = &from_fn(moves).with_predecessors(moves);
    match engine {
        Engine::Bfs => bfs(space, start, is_goal, budget),
        Engine::Bidirectional => bidirectional(space, start, goal, budget),
        Engine::Astar => astar(space, start, is_goal, estimate, budget),
        Engine::Deepening => deepening(space, start, is_goal, estimate, budget),
    }
}

fn run_peer(
    problem: &impl Problem,
    engine: Engine,
    start: u64,
    watch: impl Fn(&u64) + Copy,
) -> Vec<u64> {
    let goal = problem.goal();
    let moves = |&state: &u64| problem.moves(state).inspect(watch);
    let priced = |state: &u64| moves(state).map(|next| (next, 1));
    let (is_goal, estimate) =
        (|&state: &u64| state == goal, |&state: &u64| problem.estimate(state));
    let path = match engine {
        Engine::Bfs => peer::bfs(&start, moves, is_goal),
        Engine::Bidirectional => peer::bfs_bidirectional(&start, &goal, moves, moves),
        Engine::Astar => peer::astar(&start, priced, estimate, is_goal).map(|(path, _)| path),
        Engine::Deepening => peer::idastar(&start, priced, estimate, is_goal).map(|(path, _)| path),
    };
    path.expect("a walk can be undone")
}

/// The peer reports no statistics, so a second, untimed run counts the states that it is handed.
fn stored_by_peer(problem: &impl Problem, engine: Engine, start: u64) -> usize {
    let seen = RefCell::new(HashSet::from_iter([start]));
    run_peer(problem, engine, start, |&state| _ = seen.borrow_mut().insert(state));
    seen.into_inner().len()
}

fn censuses() {
    let row = "five-piece census";
    if is_wanted(row) {
        let five = Solitaire::new([0, 1, 2, 3, 4]);
        let ours = census(&five);
        let count = |goal| peer::bfs_reach(goal, |&state| five.moves(state)).count();
        let (theirs, counts) = Cost::of(&[five.goal], count);
        let theirs = Cost { stored: counts[0] as u64, ..theirs };
        assert_eq!([ours.stored, theirs.stored], [7_624_512; 2]);
        measure::print_row(row, ours, theirs);
    }
    let row = "six-piece census";
    if is_wanted(row) {
        let Cost { time, bytes, stored } = census(&Solitaire::new([0, 1, 2, 3, 4, 5]));
        assert_eq!(stored, 74_974_368);
        println!("{row}: {stored} states in {time:.1?}, at a peak of {} MB", bytes / 1_000_000);
    }
}

fn census<const PIECES: usize>(game: &Solitaire<PIECES>) -> Cost {
    let count = |goal| ranked::census(game, goal, &Budget::unlimited()).total();
    let (cost, counts) = Cost::of(&[game.goal], count);
    Cost { stored: counts[0], ..cost }
}
