//! A GIF's colours: the inks and blends of them.
//!
//! Painting goes from one colour of the palette straight to another, so no frame is ever in full
//! colour, and none has to be quantised.

use std::sync::{LazyLock, OnceLock};

use crate::render::ink::Ink;

/// Grades of cover, above none.
pub const COVERS: usize = 12;

/// The index of the transparent colour, which leaves the frame before on show.
pub const UNCHANGED: u8 = u8::MAX;

/// The inks in their order, then blends of each pair: most with the floor, which most edges meet.
pub static PALETTE: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
    let mut palette = Ink::ALL.map(Ink::rgb).to_vec();
    for (index, under) in Ink::ALL.into_iter().enumerate() {
        let grades = match under {
            Ink::Floor => COVERS,
            Ink::Wall | Ink::Text => 5,
            _ => 2,
        };
        for over in &Ink::ALL[index + 1..] {
            palette.extend((1..grades).map(|grade| blend(under.rgb(), over.rgb(), grade, grades)));
        }
    }
    palette
});

/// What one ink makes of each colour beneath it. A picture meets few of the cases, and finding all
/// of them would take longer than drawing it, so each is found when it is first needed.
pub struct Blends {
    ink: Ink,
    /// By cover, and then by the colour beneath.
    results: Vec<[OnceLock<u8>; 256]>,
}

impl Blends {
    pub fn of(ink: Ink) -> &'static Self {
        static ALL: LazyLock<[Blends; Ink::ALL.len()]> = LazyLock::new(|| {
            let unknown = || vec![[const { OnceLock::new() }; _]; COVERS + 1];
            Ink::ALL.map(|ink| Blends { ink, results: unknown() })
        });
        &ALL[ink as usize]
    }

    /// The colour nearest to `cover` parts of ink in [`COVERS`], and the rest of `under`.
    #[inline]
    pub fn over(&self, under: u8, cover: usize) -> u8 {
        let under = usize::from(under);
        let find = || nearest(blend(PALETTE[under], self.ink.rgb(), cover, COVERS));
        *self.results[cover][under].get_or_init(find)
    }
}

fn nearest(wanted: [u8; 3]) -> u8 {
    let error = |colour: &[u8; 3]| -> u32 {
        colour.iter().zip(wanted).map(|(&has, wants)| u32::from(has.abs_diff(wants)).pow(2)).sum()
    };
    PALETTE
        .iter()
        .zip(0..=u8::MAX)
        .min_by_key(|(colour, _)| error(colour))
        .map_or(0, |(_, index)| index)
}

fn blend(under: [u8; 3], over: [u8; 3], part: usize, whole: usize) -> [u8; 3] {
    let mix =
        |under, over| (usize::from(under) * (whole - part) + usize::from(over) * part) / whole;
    std::array::from_fn(|channel| mix(under[channel], over[channel]) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_palette_leaves_room_for_transparency_and_full_cover_is_the_ink_itself() {
        assert!(PALETTE.len() <= usize::from(UNCHANGED));
        for ink in Ink::ALL {
            assert_eq!(PALETTE[ink as usize], ink.rgb());
            for under in 0..PALETTE.len() as u8 {
                assert_eq!(Blends::of(ink).over(under, COVERS), ink as u8);
            }
        }
    }
}
