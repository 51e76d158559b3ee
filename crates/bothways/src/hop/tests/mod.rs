//! The solver, its bounds and the checker against a brute force on small boards.

mod bounds;
pub mod brute_force;
mod checker;
mod engines;

use fastrand::Rng;

use super::{Directions, Puzzle, Rules};
use crate::{Cell, Grid};

/// A puzzle from two drawings, whose rows are parted by spaces.
fn drawn(start: &str, goal: &str, directions: u32, chains: bool) -> Puzzle {
    let rows =
        |drawing: &str| drawing.split(' ').map(|row| row.as_bytes().to_vec()).collect::<Vec<_>>();
    let (start, goal) = (rows(start), rows(goal));
    let mark = |rows: &[Vec<u8>], cell: Cell| rows[cell.y as usize][cell.x as usize];
    let grid =
        Grid::from_fn(start[0].len(), start.len(), |cell| mark(&start, cell) != b'#').unwrap();
    let pieces = |rows| grid.free_cells().filter(|&cell| mark(rows, cell) == b'o').collect();
    let rules = Rules { directions: Directions::try_from(directions).unwrap(), chains };
    Puzzle::new(grid.clone(), pieces(&start), pieces(&goal), rules).unwrap()
}

/// A puzzle of a few thousand positions at most. Half have symmetries, and some have no plan.
pub fn random_puzzle(seed: u64) -> Puzzle {
    let random = &mut Rng::with_seed(seed);
    let shapes = [(9, 1, 5), (3, 3, 7), (4, 4, 4), (7, 2, 4), (5, 5, 3), (9, 3, 3), (9, 9, 2)];
    let (width, height, most) = shapes[random.usize(..shapes.len())];
    let flips = |cell: Cell| Cell::new(width - 1 - cell.x, height - 1 - cell.y);
    let folds = |cell: Cell| {
        if width == height {
            Cell::new(cell.y, cell.x)
        } else {
            Cell::new(cell.x, height - 1 - cell.y)
        }
    };
    let (is_flipped, is_folded) = (random.u8(..3) == 0, random.u8(..3) == 0);
    let scatter = |count: usize, random: &mut Rng| {
        let mut cells = Vec::new();
        while cells.len() + usize::from(is_folded) < count {
            let cell = Cell::new(random.u32(..width), random.u32(..height));
            cells.extend([cell, if is_folded { folds(cell) } else { cell }]);
            cells.sort();
            cells.dedup();
        }
        cells
    };
    let count = random.usize(1 + usize::from(is_folded)..=most);
    let start = scatter(count, random);
    let goal = if is_flipped {
        start.iter().copied().map(flips).collect()
    } else {
        std::iter::repeat_with(|| scatter(count, random))
            .find(|goal| goal.len() == start.len())
            .unwrap()
    };
    let mut holes = scatter(random.usize(..=(width * height / 4) as usize), random);
    holes.extend(holes.clone().into_iter().map(flips).filter(|_| is_flipped));
    let is_free = |cell| !holes.contains(&cell) || start.contains(&cell) || goal.contains(&cell);
    let grid = Grid::from_fn(width as usize, height as usize, is_free).unwrap();
    let directions = Directions::try_from(2 * random.u32(2..=4)).unwrap();
    Puzzle::new(grid, start, goal, Rules { directions, chains: random.bool() }).unwrap()
}
