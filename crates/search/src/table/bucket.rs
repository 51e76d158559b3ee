//! Eight slots of a hash index, searched with one vector comparison.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

/// A slot is 0 when empty. Otherwise its low bits number a state, and the rest are a non-zero tag
/// from the state's hash. Slots fill from the first.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Bucket(pub [u32; Bucket::SLOTS]);

impl Bucket {
    pub const SLOTS: usize = 8;

    /// A bit for each slot whose bits under `mask` equal `value`.
    #[inline(always)]
    pub fn matching(&self, mask: u32, value: u32) -> u32 {
        // Every target's baseline has these instructions, and unlike a level chosen at run time it
        // inlines into the caller's loop.
        dispatch!(Level::baseline(), simd => {
            let slots = u32x8::from_slice(simd, &self.0);
            (slots & mask).simd_eq(value).to_bitmask() as u32
        })
    }

    /// The first empty slot, if there is one.
    #[inline(always)]
    pub fn vacancy(&self) -> Option<usize> {
        let empty = self.matching(u32::MAX, 0);
        (empty != 0).then_some(empty.trailing_zeros() as usize % Self::SLOTS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matching_agrees_with_a_plain_loop() {
        let bucket = Bucket([0x8000_0001, 0x11, 0x12, 0x21, u32::MAX, 0x13, 0, 0]);
        for (mask, value) in [(!0xf, 0x10), (!0xf, 0x8000_0000), (u32::MAX, 0), (!0xf, 0x70)] {
            let slots = (0..Bucket::SLOTS).filter(|&slot| bucket.0[slot] & mask == value);
            assert_eq!(bucket.matching(mask, value), slots.map(|slot| 1 << slot).sum());
        }
        assert_eq!(bucket.vacancy(), Some(6));
        assert_eq!(Bucket([1; Bucket::SLOTS]).vacancy(), None);
    }
}
