//! Eight slots of a hash index, searched with one vector comparison.

use fearless_simd::{mask32x8, prelude::*, u32x8};

/// A slot is 0 when empty. Otherwise its low bits number a state, and the rest are a non-zero tag
/// from the state's hash. The newest is first, and the empty ones are last.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Bucket([u32; Bucket::SLOTS]);

impl Bucket {
    pub const SLOTS: usize = 8;

    /// A bit for each slot whose bits under `mask` equal `value`.
    #[inline(always)]
    pub fn matching(&self, simd: impl Simd, mask: u32, value: u32) -> u32 {
        (u32x8::from_slice(simd, &self.0) & mask).simd_eq(value).to_bitmask() as u32
    }

    /// The first of the slots that `matches` has a bit for, or any if it has none.
    #[inline(always)]
    pub fn first(&self, matches: u32) -> u32 {
        self.0[matches.trailing_zeros() as usize % Self::SLOTS]
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.0[Self::SLOTS - 1] != 0
    }

    /// Adds `slot` if `condition` holds, for which the bucket must not be full. Shifting the others
    /// needs neither a branch nor a search for the first empty one.
    #[inline(always)]
    pub fn push_if(&mut self, simd: impl Simd, slot: u32, condition: bool) {
        let old = u32x8::from_slice(simd, &self.0);
        let new = u32x8::splat(simd, slot).slide::<{ Self::SLOTS - 1 }>(old);
        mask32x8::splat(simd, condition).select(new, old).store_slice(&mut self.0);
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    const SLOTS: [u32; 8] = [0x8000_0001, 0x11, 0x12, 0x21, u32::MAX, 0x13, 0, 0];

    #[test]
    fn matching_agrees_with_a_plain_loop() {
        for level in [Level::baseline(), Level::new()] {
            for (mask, value) in [(!0xf, 0x10), (!0xf, 0x8000_0000), (u32::MAX, 0), (!0xf, 0x70)] {
                let slots = (0..Bucket::SLOTS).filter(|&slot| SLOTS[slot] & mask == value);
                let matches = dispatch!(level, simd => Bucket(SLOTS).matching(simd, mask, value));
                assert_eq!(matches, slots.map(|slot| 1 << slot).sum());
            }
        }
    }

    #[test]
    fn pushing_shifts_the_other_slots() {
        for level in [Level::baseline(), Level::new()] {
            let mut bucket = Bucket(SLOTS);
            dispatch!(level, simd => bucket.push_if(simd, 7, false));
            dispatch!(level, simd => bucket.push_if(simd, 9, true));
            assert_eq!(bucket.0[..], [&[9], &SLOTS[..7]].concat());
        }
    }
}
