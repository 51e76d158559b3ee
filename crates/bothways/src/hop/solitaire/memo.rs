//! What the search recalls of the positions that it has entered.

use std::hint::select_unpredictable;

use super::position::Position;

/// The most moves that were left on entering some positions. A newcomer evicts the old.
#[derive(Default)]
pub struct Memo {
    /// A position, and the moves left plus the epoch. The same cells in another order count as
    /// another position, which is rare and cheaper than sorting them.
    visits: Vec<(Position, u64)>,
    /// It rises past every mark with each search, which outdates all entries at once.
    epoch: u64,
}

impl Memo {
    /// The bits of its size: few at first, when fresh pages would cost more than the search, and in
    /// the end enough for most positions within the bound.
    pub const FIRST_BITS: u32 = 10;
    pub const LAST_BITS: u32 = 15;

    pub fn bytes(bits: u32) -> usize {
        size_of::<(Position, u64)>() << bits
    }

    /// Forgets all visits, and takes a size of `bits`.
    pub fn restart(&mut self, bits: u32) {
        self.visits.resize(1 << bits, Default::default());
        self.epoch += 1 << u8::BITS;
    }

    /// Notes a visit, and says whether it has more moves `left` than any that the memo recalls.
    #[inline(always)]
    pub fn enter(&mut self, position: Position, left: u8) -> bool {
        const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
        let mark = self.epoch + u64::from(left);
        let hash = u64::from(position.0).wrapping_mul(SCATTER) >> (u64::BITS - Self::LAST_BITS);
        let slot = hash as usize & (self.visits.len() - 1);
        let visit = &mut self.visits[slot];
        let best = select_unpredictable(visit.0 == position, visit.1, 0);
        *visit = (position, mark.max(best));
        mark > best
    }
}
