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
pub struct Bitboard(pub [u16; SIDE]);

/// Each place on its own. Building one in a register would take several instructions.
static SINGLES: [Bitboard; AREA] = {
    let mut singles = [Bitboard::EMPTY; AREA];
    let mut place = 0;
    while place < AREA {
        singles[place].0[place / SIDE] = 1 << (place % SIDE);
        place += 1;
    }
    singles
};

impl Bitboard {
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
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let mut words = [0; 4];
        for (y, &row) in self.0.iter().enumerate() {
            words[y / 4] |= u64::from(row) << (y % 4 * SIDE);
        }
        let mut filled =
            (0..4).fold(0_u8, |filled, word| filled | u8::from(words[word] != 0) << word);
        // Which words are empty is hard to predict, so only the end of the set is a branch.
        std::iter::from_fn(move || {
            let word = std::num::NonZero::new(filled)?.trailing_zeros() as usize % 4;
            let place = 64 * word as u32 + words[word].trailing_zeros();
            words[word] &= words[word] - 1;
            filled ^= u8::from(words[word] == 0) << word;
            Some(place as Place)
        })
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

/// Shifts four sets one cell west, east, north and south, in that order, and unites them.
#[inline(always)]
fn scatter<S: Simd>([west, east, north, south]: [u16x16<S>; 4]) -> u16x16<S> {
    let none = u16x16::splat(west.token(), 0);
    (west >> 1) | (east << 1) | north.slide::<1>(none) | none.slide::<{ SIDE - 1 }>(south)
}

/// The places at most one step from `places`, walls included.
#[inline(always)]
pub fn dilate<S: Simd>(places: u16x16<S>) -> u16x16<S> {
    places | scatter([places; 4])
}

/// Where an agent can be after a step in which others enter the free cells that `open` lacks. It was
/// on `own`, or on `by_side[side]` if they came from the west, east, north or south.
///
/// If it stands on a cell that is entered from the west, it may leave by any side but the west, which
/// would be a swap. So each direction's shift takes such a cell from three of the sets only.
#[inline(always)]
pub fn step_aside<S: Simd>(own: u16x16<S>, by_side: [u16x16<S>; 4], open: u16x16<S>) -> u16x16<S> {
    let [west, east, north, south] = by_side;
    let (across, along) = (west | east, north | south);
    let clear = (own | across | along) & open;
    let (across, along) = (across | clear, along | clear);
    (clear | scatter([along | east, along | west, across | south, across | north])) & open
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::geometry::steps_apart;

    #[test]
    fn a_dilated_place_holds_its_neighbours_and_does_not_wrap() {
        for centre in 0..=Place::MAX {
            let near = dispatch!(Level::new(), simd => {
                Bitboard::store(dilate(Bitboard::only(centre).load(simd)))
            });
            for place in 0..=Place::MAX {
                let (one, other) = (cell_of(centre), cell_of(place));
                assert_eq!(near.contains(place), steps_apart(one, other) <= 1, "{one} and {other}");
            }
        }
    }
}
