//! Eight slots of a hash index, searched with one vector comparison.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

/// A slot is 0 when empty. Otherwise its low bits number a state, and the rest are a non-zero tag
/// from the state's hash. The newest is first, and the empty ones are last.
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

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.0[Self::SLOTS - 1] != 0
    }

    /// Adds `slot` to a bucket that is not full. Shifting the others costs less than finding the
    /// first empty one.
    #[inline(always)]
    pub fn push(&mut self, slot: u32) {
        self.0.copy_within(..Self::SLOTS - 1, 1);
        self.0[0] = slot;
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
    }
}
