//! Picks states out of a batch without a branch for each.

/// The most states in a batch: enough for their look-ups to overlap, and few enough to stay in the
/// first-level cache.
pub const BATCH: usize = 256;

/// Some places of a batch, as bits.
///
/// Packing the chosen states directly would store to an address that depends on each answer, and
/// processors hold later loads back behind such a store.
#[derive(Clone, Copy)]
pub struct Places([u64; BATCH / 64]);

impl Places {
    /// The places in a batch of `length` for which `keep` holds.
    #[inline(always)]
    pub fn of(length: usize, mut keep: impl FnMut(usize) -> bool) -> Self {
        let mut words = [0; BATCH / 64];
        for (word, first) in words.iter_mut().zip((0..length).step_by(64)) {
            let places = first..length.min(first + 64);
            *word = places.fold(0, |bits, place| bits | u64::from(keep(place)) << (place % 64));
        }
        Self(words)
    }

    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(usize)) {
        for (mut word, first) in self.0.into_iter().zip((0..).step_by(64)) {
            while word != 0 {
                visit(first + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// Drops the states of `batch` at all other places.
    #[inline(always)]
    pub fn retain<State>(self, batch: &mut Vec<State>) {
        let (states, mut kept) = (&mut batch[..], 0);
        self.for_each(|place| {
            states.swap(kept, place);
            kept += 1;
        });
        batch.truncate(kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retains_as_a_vector_does() {
        let keep = |place: usize| place * place % 7 < 2;
        for length in [0, 1, 63, 64, 65, 200, BATCH] {
            let mut batch: Vec<_> = (0..length).collect();
            Places::of(length, keep).retain(&mut batch);
            assert_eq!(batch, (0..length).filter(|&place| keep(place)).collect::<Vec<_>>());
        }
    }
}
