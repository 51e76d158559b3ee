//! The sliding-tile puzzle through the traits: all four engines on one 8-puzzle, then its census.
//!
//! `cargo run --release -p bothways-search --example sliding_tiles`

use std::ops::ControlFlow;

use bothways_search::{
    Backward, Budget, Ranked, Space, astar, bfs, bidirectional, deepening, ranked,
};

const SIDE: usize = 3;
const CELLS: usize = SIDE * SIDE;

/// The tile on each cell, row by row. 0 is the gap.
type Tiles = [u8; CELLS];

const SOLVED: Tiles = [1, 2, 3, 4, 5, 6, 7, 8, 0];

struct Puzzle;

impl Space for Puzzle {
    type State = Tiles;

    fn successors(
        &self,
        tiles: &Tiles,
        mut visit: impl FnMut(Tiles) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let gap = tiles.iter().position(|&tile| tile == 0).expect("there is always a gap");
        for cell in (0..CELLS).filter(|&cell| steps(cell, gap) == 1) {
            let mut next = *tiles;
            next.swap(cell, gap);
            visit(next)?;
        }
        ControlFlow::Continue(())
    }
}

/// A slide can be undone, so predecessors are successors.
impl Backward for Puzzle {
    fn predecessors(
        &self,
        tiles: &Tiles,
        visit: impl FnMut(Tiles) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.successors(tiles, visit)
    }
}

/// Permutations are numbered in dictionary order.
impl Ranked for Puzzle {
    fn ranks(&self) -> usize {
        (1..=CELLS).product()
    }

    fn rank(&self, tiles: &Tiles) -> usize {
        let smaller_later =
            |cell: usize| tiles[cell..].iter().filter(|&&tile| tile < tiles[cell]).count();
        (0..CELLS).fold(0, |rank, cell| rank * (CELLS - cell) + smaller_later(cell))
    }
}

fn steps(from: usize, to: usize) -> usize {
    (from % SIDE).abs_diff(to % SIDE) + (from / SIDE).abs_diff(to / SIDE)
}

/// Each slide brings one tile one step nearer its home at best.
fn manhattan(tiles: &Tiles) -> u32 {
    let tiles = tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0);
    tiles.map(|(cell, &tile)| steps(cell, usize::from(tile) - 1) as u32).sum()
}

fn main() {
    let (start, budget) = ([8, 6, 7, 2, 5, 4, 3, 0, 1], &Budget::unlimited());
    let is_solved = |tiles: &Tiles| *tiles == SOLVED;
    for (engine, search) in [
        ("bfs", bfs(&Puzzle, start, is_solved, budget)),
        ("bidirectional", bidirectional(&Puzzle, start, SOLVED, budget)),
        ("astar", astar(&Puzzle, start, is_solved, manhattan, budget)),
        ("deepening", deepening(&Puzzle, start, is_solved, manhattan, budget)),
    ] {
        let slides = search.outcome.lower_bound().expect("this start can be solved");
        println!("{engine:<14} {slides} slides, {:>6} states expanded", search.statistics.expanded);
    }

    let census = ranked::census(&Puzzle, SOLVED, budget);
    println!(
        "{} positions can be solved; by the slides they need: {:?}",
        census.total(),
        census.layers
    );
}
