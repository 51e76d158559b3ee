//! Steps between the cells of a square grid.

use crate::Cell;

/// What a step to each of the four neighbours adds to x and y, clockwise.
pub const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Past the top or left edge a coordinate wraps around, so the cell is on no board.
#[inline]
pub fn shifted(cell: Cell, (dx, dy): (i32, i32)) -> Cell {
    Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy))
}

/// The steps between two cells if no wall is in the way.
#[inline]
pub fn steps_apart(one: Cell, other: Cell) -> u32 {
    one.x.abs_diff(other.x) + one.y.abs_diff(other.y)
}
