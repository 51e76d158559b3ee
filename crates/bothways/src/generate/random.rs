//! Random choices that come out alike on systems of any word size.

use fastrand::Rng;

use crate::{Cell, Grid};

/// A random index.
pub fn below(count: usize, rng: &mut Rng) -> usize {
    rng.u64(..count as u64) as usize
}

/// One of `cells`, unless there are none.
pub fn any(cells: impl Iterator<Item = Cell>, rng: &mut Rng) -> Option<Cell> {
    let cells: Vec<_> = cells.collect();
    (!cells.is_empty()).then(|| cells[below(cells.len(), rng)])
}

/// A cell of the board, free or not.
pub fn random_cell(grid: &Grid, rng: &mut Rng) -> Cell {
    Cell::new(rng.u32(..grid.width()), rng.u32(..grid.height()))
}

/// `count` different cells of `cells`, in a random order. They are moved to its front.
pub fn sample<'a>(cells: &'a mut [Cell], count: usize, rng: &mut Rng) -> &'a [Cell] {
    for at in 0..count {
        cells.swap(at, at + below(cells.len() - at, rng));
    }
    &cells[..count]
}
