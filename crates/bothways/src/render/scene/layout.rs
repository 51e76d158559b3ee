//! Where the cells of a board lie in the plane.

use serde::Serialize;

use super::Point;
use crate::render::look::LOOK;
use crate::{Cell, Grid};

/// The distance between rows of hexagons whose centres are 1 apart: half the root of 3.
const HEXAGON_ROW: f32 = 0.866_025_4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Square,
    /// Each row lies half a cell to the right of the one above, so that the six neighbours of a
    /// cell are equally near.
    Hexagonal,
}

impl Layout {
    pub fn centre(self, cell: Cell) -> Point {
        // An invalid plan's cell past the top or left edge has a coordinate that wrapped around.
        let [x, y] = [cell.x, cell.y].map(|axis| axis.cast_signed() as f32);
        match self {
            Self::Square => [x, y],
            Self::Hexagonal => [x + y / 2.0, y * HEXAGON_ROW],
        }
    }

    /// The top left corner and the size of the rectangle that holds the board.
    pub fn frame(self, grid: &Grid) -> [Point; 2] {
        if self == Self::Square {
            return [[-0.5; 2], [grid.width() as f32, grid.height() as f32]];
        }
        let along = |axis: usize| grid.free_cells().map(move |cell| self.centre(cell)[axis]);
        let ends =
            |pick: fn(f32, f32) -> f32| [0, 1].map(|axis| along(axis).reduce(pick).unwrap_or(0.0));
        let ([left, top], [right, bottom]) = (ends(f32::min), ends(f32::max));
        let room = LOOK.rim / HEXAGON_ROW;
        [[left - room, top - room], [right - left + 2.0 * room, bottom - top + 2.0 * room]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_six_neighbours_of_a_hexagon_are_equally_near() {
        let centre = |cell: (u32, u32)| Layout::Hexagonal.centre(cell.into());
        let [x, y] = centre((1, 1));
        for [to_x, to_y] in [(0, 1), (2, 1), (1, 0), (1, 2), (2, 0), (0, 2)].map(centre) {
            assert!(((to_x - x).hypot(to_y - y) - 1.0).abs() < 1e-5);
        }
    }
}
