//! Where one agent can go, and in how many steps. Every kind of proof is checked on top of this.

use std::collections::VecDeque;

use crate::fleet::Instance;
use crate::{Cell, Grid};

/// The distance to a cell that cannot be reached. It is past every horizon.
pub const UNREACHED: i64 = u32::MAX as i64;

/// The free cells beside `cell`.
pub fn neighbours(grid: &Grid, Cell { x, y }: Cell) -> impl Iterator<Item = Cell> {
    let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
    around.into_iter().map(Cell::from).filter(|&cell| grid.is_free(cell))
}

/// The board with walls on `cells`.
pub fn without(grid: &Grid, cells: &[Cell]) -> Grid {
    let mut grid = grid.clone();
    cells.iter().for_each(|&cell| grid.set_free(cell, false));
    grid
}

/// The fewest steps between two agents' visits to one cell.
pub fn headway(instance: &Instance) -> i64 {
    if instance.rules().following { 1 } else { 2 }
}

/// The steps between the free cell `source` and each cell, either way, by breadth-first search.
pub fn distances(grid: &Grid, source: Cell) -> impl Fn(Cell) -> i64 {
    let mut found = vec![u32::MAX; grid.area()];
    let mut queue = VecDeque::from([(source, 0)]);
    while let Some((cell, steps)) = queue.pop_front() {
        if found[grid.index(cell)] == u32::MAX {
            found[grid.index(cell)] = steps;
            queue.extend(neighbours(grid, cell).map(|next| (next, steps + 1)));
        }
    }
    move |cell| i64::from(found[grid.index(cell)])
}

/// The steps from `start` to `goal`, by A*. A move towards the goal keeps the estimate and any
/// other adds 2, so the two ends of a queue keep it in order.
pub fn trip(grid: &Grid, start: Cell, goal: Cell) -> i64 {
    let apart = |cell: Cell| cell.x.abs_diff(goal.x) + cell.y.abs_diff(goal.y);
    let mut is_seen = vec![false; grid.area()];
    let mut queue = VecDeque::from_iter(grid.is_free(start).then_some((start, 0_u32)));
    while let Some((cell, steps)) = queue.pop_front() {
        if cell == goal {
            return steps.into();
        }
        if std::mem::replace(&mut is_seen[grid.index(cell)], true) {
            continue;
        }
        for next in neighbours(grid, cell).filter(|&next| !is_seen[grid.index(next)]) {
            if apart(next) < apart(cell) {
                queue.push_front((next, steps + 1));
            } else {
                queue.push_back((next, steps + 1));
            }
        }
    }
    UNREACHED
}
