//! The walls of mazes, which grow and change a cell at a time.

use fastrand::Rng;

use super::parts::{nearest, neighbours, only_largest_part, parts};
use super::random::{any, below, random_cell};
use crate::geometry::{SIDES, shifted};
use crate::{Cell, Grid};

/// Which mazes are allowed. In both styles the corridors are connected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// There is an outer wall, the walls are connected, and every 2 x 2 block has one.
    Contest,
    /// There may be loops and rooms, and floor on the edge.
    Free,
}

impl Style {
    /// A maze without loops that fills the board. The more `winding` it is, from 0 to 1, the fewer
    /// its junctions. A side must be at least 3 for [`Style::Contest`].
    pub fn grow(self, width: usize, height: usize, winding: f64, rng: &mut Rng) -> Option<Grid> {
        let mut grid = Grid::from_fn(width, height, |_| false).ok()?;
        let first = Some(random_cell(&grid, rng)).filter(|&cell| self.has_room_for(&grid, cell))?;
        grid.set_free(first, true);
        let mut frontier = vec![first];
        while let Some(newest) = frontier.len().checked_sub(1) {
            let at = if rng.f64() < winding { newest } else { below(frontier.len(), rng) };
            let turn = below(SIDES.len(), rng);
            let mut around = (0..4).map(|side| shifted(frontier[at], SIDES[(side + turn) % 4]));
            match around.find(|&cell| self.has_room_for(&grid, cell) && is_bud(&grid, cell)) {
                Some(bud) => {
                    grid.set_free(bud, true);
                    frontier.push(bud);
                }
                None => drop(frontier.remove(at)),
            }
        }
        Some(grid)
    }

    /// `grid` with a wall for `cell` if it is free, and the reverse, if the style allows that.
    pub fn toggled(self, grid: &Grid, cell: Cell) -> Option<Grid> {
        let mut toggled = grid.clone();
        toggled.set_free(cell, !grid.is_free(cell));
        let is_allowed = self == Self::Free
            || grid.is_free(cell)
            || (self.has_room_for(grid, cell) && is_bud(grid, cell));
        (is_allowed && parts(&toggled, |_| true).count() == 1).then_some(toggled)
    }

    fn has_room_for(self, grid: &Grid, cell: Cell) -> bool {
        let is_inside = SIDES.iter().all(|&side| grid.contains(shifted(cell, side)));
        grid.contains(cell) && (is_inside || self == Self::Free)
    }
}

/// Whether `cell` is a wall that touches the corridors on one side only, corners included. Opening
/// it then makes no loop and no room, and parts no walls.
fn is_bud(grid: &Grid, cell: Cell) -> bool {
    let is_free = |offset| grid.is_free(shifted(cell, offset));
    let is_stem = |(dx, dy): (i32, i32)| {
        // Ahead, the two sides and the two corners ahead, as seen from the stem.
        let others = [(-dx, -dy), (dy, dx), (-dy, -dx), (dy - dx, dx - dy), (-dy - dx, -dx - dy)];
        is_free((dx, dy)) && !others.into_iter().any(is_free)
    };
    !grid.is_free(cell) && SIDES.into_iter().any(is_stem)
}

/// `grid` with a wall across one way out of the junction nearest to `cell`, and with what that cuts
/// off filled in. Agents near `cell` may then have to go farther to pass each other.
pub fn without_a_branch(grid: &Grid, cell: Cell, rng: &mut Rng) -> Option<Grid> {
    let junction = nearest(grid, cell).find(|&cell| neighbours(grid, cell).count() > 2)?;
    let mut grid = grid.clone();
    grid.set_free(any(neighbours(&grid, junction), rng)?, false);
    Some(only_largest_part(grid))
}
