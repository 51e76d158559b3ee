//! The connected parts of a board.

use std::collections::VecDeque;
use std::mem::replace;

use crate::geometry::{SIDES, shifted};
use crate::{Cell, Grid};

/// The free cells next to `cell`.
pub fn neighbours(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    SIDES.into_iter().map(move |side| shifted(cell, side)).filter(|&next| grid.is_free(next))
}

/// The connected parts of the cells that `belongs` picks among the free ones.
pub fn parts(grid: &Grid, belongs: impl Fn(Cell) -> bool) -> impl Iterator<Item = Vec<Cell>> {
    let mut seen = vec![false; grid.area()];
    grid.free_cells().filter_map(move |first| {
        let mut claim = |cell| !replace(&mut seen[grid.index(cell)], true) && belongs(cell);
        claim(first).then(|| spread(grid, first, claim).collect())
    })
}

/// The cells of the largest connected part of the board.
pub fn largest_part(grid: &Grid) -> Vec<Cell> {
    parts(grid, |_| true).max_by_key(Vec::len).unwrap_or_default()
}

/// `grid` with walls for all but its largest connected part.
pub fn only_largest_part(mut grid: Grid) -> Grid {
    let mut parts: Vec<_> = parts(&grid, |_| true).collect();
    parts.sort_by_key(Vec::len);
    parts.pop();
    parts.into_iter().flatten().for_each(|cell| grid.set_free(cell, false));
    grid
}

/// The cells that can be reached from `first`, nearest first.
pub fn nearest(grid: &Grid, first: Cell) -> impl Iterator<Item = Cell> {
    let mut seen = vec![false; grid.area()];
    spread(grid, first, move |cell| cell != first && !replace(&mut seen[grid.index(cell)], true))
}

/// `first` and, breadth first, the free cells that `claim` takes. It must take none twice.
fn spread(
    grid: &Grid,
    first: Cell,
    mut claim: impl FnMut(Cell) -> bool,
) -> impl Iterator<Item = Cell> {
    let mut queue = VecDeque::from([first]);
    std::iter::from_fn(move || {
        let cell = queue.pop_front()?;
        queue.extend(neighbours(grid, cell).filter(|&next| claim(next)));
        Some(cell)
    })
}
