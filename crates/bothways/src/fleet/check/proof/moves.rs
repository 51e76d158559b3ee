//! Where one agent can go, and in how many steps. Every kind of proof is checked on top of this.

use std::collections::VecDeque;

use crate::fleet::{Agent, Goal, Instance};
use crate::{Cell, Grid};

/// The distance to a cell that cannot be reached. It is past every horizon.
pub const UNREACHED: i64 = u32::MAX as i64;

/// The free cells beside `cell`, whatever the lanes.
pub fn neighbours(grid: &Grid, Cell { x, y }: Cell) -> impl Iterator<Item = Cell> {
    let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
    around.into_iter().map(Cell::from).filter(|&cell| grid.is_free(cell))
}

/// The cells to which an agent may move from `cell`.
pub fn exits(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    neighbours(grid, cell)
        .filter(move |&next| !grid.has_lanes() || !grid.is_against_lane(cell, next))
}

/// The board on which agents move: the fixed ones are walls.
pub fn floor(instance: &Instance) -> Grid {
    let fixed = instance.agents().iter().filter(|agent| agent.goal == Goal::Fixed);
    without(instance.grid(), &Vec::from_iter(fixed.map(|agent| agent.start)))
}

/// The board without its lanes.
pub fn two_way(grid: &Grid) -> Grid {
    let (width, height) = (grid.width() as usize, grid.height() as usize);
    Grid::from_fn(width, height, |cell| grid.is_free(cell)).expect("the size is that of a board")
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

/// The steps from the free cell `source` to each cell.
pub fn steps_from(grid: &Grid, source: Cell) -> impl Fn(Cell) -> i64 {
    breadth_first(grid, source, |cell, next| !grid.is_against_lane(cell, next))
}

/// The steps from each cell to the free cell `target`.
pub fn steps_to(grid: &Grid, target: Cell) -> impl Fn(Cell) -> i64 {
    breadth_first(grid, target, |cell, next| !grid.is_against_lane(next, cell))
}

/// The steps between the free cell `source` and each cell, either way, whatever the lanes.
pub fn distances(grid: &Grid, source: Cell) -> impl Fn(Cell) -> i64 {
    breadth_first(grid, source, |_, _| true)
}

fn breadth_first(
    grid: &Grid,
    source: Cell,
    may_cross: impl Fn(Cell, Cell) -> bool,
) -> impl Fn(Cell) -> i64 {
    let mut found = vec![u32::MAX; grid.area()];
    let mut queue = VecDeque::from([(source, 0)]);
    while let Some((cell, steps)) = queue.pop_front() {
        if found[grid.index(cell)] == u32::MAX {
            found[grid.index(cell)] = steps;
            let onward =
                neighbours(grid, cell).filter(|&next| !grid.has_lanes() || may_cross(cell, next));
            queue.extend(onward.map(|next| (next, steps + 1)));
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
        for next in exits(grid, cell).filter(|&next| !is_seen[grid.index(next)]) {
            if apart(next) < apart(cell) {
                queue.push_front((next, steps + 1));
            } else {
                queue.push_back((next, steps + 1));
            }
        }
    }
    UNREACHED
}

/// The ways from each cell that an agent is bound to visit to the next. A list binds it to none.
pub fn legs(agent: &Agent) -> Vec<[Cell; 2]> {
    let stops = [&[agent.start], &agent.via[..], agent.goal.cell().as_slice()].concat();
    stops.array_windows().copied().collect()
}

/// The steps that `legs` take, one after the other.
pub fn steps_along(grid: &Grid, legs: &[[Cell; 2]]) -> i64 {
    legs.iter().map(|&[from, to]| trip(grid, from, to)).sum()
}
