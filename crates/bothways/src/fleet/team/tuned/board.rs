//! Sets of cells of a 16 x 16 board, each in one 256-bit vector.

use fearless_simd::{prelude::*, u16x16};

use crate::Cell;

/// The most columns or rows.
pub const SIDE: usize = 16;
/// The number of places.
pub const AREA: usize = SIDE * SIDE;

/// A cell as `16 * y + x`. Being a byte, it indexes a table of [`AREA`] entries with no check.
pub type Place = u8;

pub fn place_of(cell: Cell) -> Place {
    (cell.y * SIDE as u32 + cell.x) as Place
}

pub fn cell_of(place: Place) -> Cell {
    Cell::new(u32::from(place) % SIDE as u32, u32::from(place) / SIDE as u32)
}

/// A set of places: a lane for each row, a bit for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Board(pub [u16; SIDE]);

/// Each place on its own. Building one in a register would take several instructions.
static SINGLES: [Board; AREA] = {
    let mut singles = [Board::EMPTY; AREA];
    let mut place = 0;
    while place < AREA {
        singles[place].0[place / SIDE] = 1 << (place % SIDE);
        place += 1;
    }
    singles
};

impl Board {
    pub const EMPTY: Self = Self([0; SIDE]);

    #[inline(always)]
    pub fn only(place: Place) -> &'static Self {
        &SINGLES[usize::from(place)]
    }

    #[inline(always)]
    pub fn contains(&self, place: Place) -> bool {
        self.0[usize::from(place) / SIDE] >> (usize::from(place) % SIDE) & 1 != 0
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u16x16<S> {
        u16x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(places: u16x16<S>) -> Self {
        Self(places.to_array())
    }
}

#[inline(always)]
pub fn is_empty<S: Simd>(places: u16x16<S>) -> bool {
    places.simd_eq(0).all_true()
}

/// Moves four sets one cell west, east, north and south, in that order, and unites them.
#[inline(always)]
pub fn scatter<S: Simd>([west, east, north, south]: [u16x16<S>; 4]) -> u16x16<S> {
    let none = u16x16::splat(west.token(), 0);
    (west >> 1) | (east << 1) | north.slide::<1>(none) | none.slide::<{ SIDE - 1 }>(south)
}

/// The places at most one step from `places`, walls included.
#[inline(always)]
pub fn dilate<S: Simd>(places: u16x16<S>) -> u16x16<S> {
    places | scatter([places; 4])
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn a_dilated_place_holds_its_neighbours_and_does_not_wrap() {
        for centre in 0..=Place::MAX {
            let near = dispatch!(Level::new(), simd => {
                Board::store(dilate(Board::only(centre).load(simd)))
            });
            for place in 0..=Place::MAX {
                let (one, other) = (cell_of(centre), cell_of(place));
                let apart = one.x.abs_diff(other.x) + one.y.abs_diff(other.y);
                assert_eq!(near.contains(place), apart <= 1, "{one} and {other}");
            }
        }
    }
}
