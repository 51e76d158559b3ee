//! A hashed table that numbers its states.
//!
//! The states lie in one vector, and the index spends four bytes on a slot. A general hash map
//! cannot do two things that matter here: look up a batch without a branch, and free its old index
//! before it builds a new one.

use std::hash::{BuildHasher, Hash};
use std::hint::{black_box, select_unpredictable};

use foldhash::fast::FixedState;

use super::bucket::Bucket;
use super::{BATCH, Places, Table};
use crate::buffer::Buffer;
use crate::{Budget, Charge, Stop};

/// The most states to a bucket, on average. Fuller buckets overflow too often.
const LOAD: usize = 6;
/// The index of a new table: small enough to cost nothing in a search of a few states.
const LEAST_BUCKETS: usize = 32;
/// The next size. It skips two doublings, which would cost more time than they save memory.
const SECOND_BUCKETS: usize = 256;
/// With more, a slot would have no bit left for its tag.
const MOST_BUCKETS: usize = 1 << 28;
/// An index this small stays in the second-level cache, where fetching ahead gains nothing.
const CACHED_BUCKETS: usize = (128 << 10) / size_of::<Bucket>();
/// Batches re-indexed between polls, which is about a millisecond's work.
const REINDEX_POLL: usize = 256;

/// States numbered in the order of their insertion.
#[derive(Debug)]
pub struct Hashed<State> {
    states: Buffer<State>,
    index: Index,
    index_charge: Charge,
}

/// Buckets of state numbers. A full bucket overflows into the next.
#[derive(Debug)]
struct Index {
    buckets: Vec<Bucket>,
}

/// Where a hash leads in an [`Index`].
#[derive(Clone, Copy)]
struct Key {
    bucket: usize,
    tag: u32,
    tag_mask: u32,
}

impl Index {
    #[inline(always)]
    fn key(&self, state: &impl Hash) -> Key {
        let hash = FixedState::default().hash_one(state);
        let slots = (self.buckets.len() * Bucket::SLOTS) as u32;
        let tag_mask = slots.wrapping_neg();
        let tag = ((hash >> 32) as u32 & tag_mask).max(slots);
        Key { bucket: hash as usize & (self.buckets.len() - 1), tag, tag_mask }
    }

    /// Loads the buckets of `batch` in a loop so short that many cache misses overlap.
    #[inline]
    fn warm(&self, batch: &[impl Hash]) {
        if self.buckets.len() > CACHED_BUCKETS {
            let first_slots = batch.iter().map(|state| self.buckets[self.key(state).bucket].0[0]);
            black_box(first_slots.fold(0, |all, slot| all ^ slot));
        }
    }

    /// Enters a state that is known to be new.
    #[inline(always)]
    fn add(&mut self, key: Key, number: u32) {
        let mut place = key.bucket;
        loop {
            let bucket = &mut self.buckets[place];
            if !bucket.is_full() {
                return bucket.push(key.tag | number);
            }
            place = (place + 1) & (self.buckets.len() - 1);
        }
    }
}

impl<State: Eq + Hash> Hashed<State> {
    /// An empty table of states that each own `heap_bytes`.
    pub fn new(heap_bytes: usize, budget: &Budget) -> Self {
        Self {
            states: Buffer::with_heap_bytes(heap_bytes, budget),
            index: Index { buckets: vec![Bucket::default(); LEAST_BUCKETS] },
            index_charge: budget.empty_charge(),
        }
    }

    /// Whether the table is so small that look-ups seldom miss the cache.
    #[inline]
    pub fn is_cached(&self) -> bool {
        self.index.buckets.len() <= CACHED_BUCKETS
    }

    /// The states, by number.
    #[inline]
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The states, for changes that leave their hashes and equality as they are.
    #[inline]
    pub fn states_mut(&mut self) -> &mut [State] {
        &mut self.states
    }

    /// The number of `state`, if it is in the table.
    #[inline]
    pub fn find(&self, state: &State) -> Option<u32> {
        self.search(self.index.key(state), state).ok()
    }

    /// The number of `state`, or else the bucket where it belongs.
    #[inline(always)]
    fn search(&self, key: Key, state: &State) -> Result<u32, usize> {
        let mut place = key.bucket;
        loop {
            let bucket = &self.index.buckets[place];
            let mut matches = bucket.matching(key.tag_mask, key.tag);
            while matches != 0 {
                let number = bucket.0[matches.trailing_zeros() as usize % Bucket::SLOTS] ^ key.tag;
                if self.states[number as usize] == *state {
                    return Ok(number);
                }
                matches &= matches - 1;
            }
            if !bucket.is_full() {
                return Err(place);
            }
            place = (place + 1) & (self.index.buckets.len() - 1);
        }
    }

    /// For each state of `batch`, a number to compare it with: nearly always its own, if it is in
    /// the table, and otherwise any.
    #[inline(always)]
    pub fn guess(&self, batch: &[State], numbers: &mut [u32; BATCH]) {
        for (state, number) in batch.iter().zip(numbers) {
            let key = self.index.key(state);
            let bucket = &self.index.buckets[key.bucket];
            let matches = bucket.matching(key.tag_mask, key.tag);
            let first = bucket.0[matches.trailing_zeros() as usize % Bucket::SLOTS] ^ key.tag;
            *number = select_unpredictable(matches == 0, 0, first);
        }
    }

    /// The number of `state`, and whether it is new. Call [`make_room`](Self::make_room) first.
    #[inline(always)]
    pub fn insert(&mut self, state: State) -> (u32, bool) {
        let key = self.index.key(&state);
        match self.search(key, &state) {
            Ok(number) => (number, false),
            Err(bucket) => {
                let number = self.states.len() as u32;
                self.index.buckets[bucket].push(key.tag | number);
                self.states.push(state);
                (number, true)
            }
        }
    }

    /// Makes room for `more` states. After [`Stop::Memory`] the table still serves look-ups; after
    /// any other stop, only its list of states is whole.
    #[inline]
    pub fn make_room(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        self.states.make_room(more)?;
        let needed = self.states.len() + more;
        if needed > self.index.buckets.len() * LOAD { self.reindex(needed, budget) } else { Ok(()) }
    }

    #[cold]
    fn reindex(&mut self, needed: usize, budget: &Budget) -> Result<(), Stop> {
        let count = needed.div_ceil(LOAD).next_power_of_two().max(SECOND_BUCKETS);
        if count > MOST_BUCKETS {
            return Err(Stop::Memory);
        }
        self.index_charge.resize(count.saturating_mul(size_of::<Bucket>()))?;
        // Pages take memory only once they are written, and by then the old index is gone.
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| Stop::Memory)?;
        self.index.buckets = buckets;
        self.index.buckets.resize(count, Bucket::default());
        for (round, batch) in self.states.chunks(BATCH).enumerate() {
            if (round + 1).is_multiple_of(REINDEX_POLL) {
                budget.poll()?;
            }
            self.index.warm(batch);
            for (state, number) in batch.iter().zip((round * BATCH) as u32..) {
                self.index.add(self.index.key(state), number);
            }
        }
        Ok(())
    }
}

impl<State: Eq + Hash + Sync> Table<State> for Hashed<State> {
    fn states(&self) -> &[State] {
        &self.states
    }

    #[inline]
    fn contains(&self, state: &State) -> bool {
        self.find(state).is_some()
    }

    fn sift(&self, batch: &mut Vec<State>) {
        let (states, mut numbers) = (&self.states[..], [0; BATCH]);
        self.guess(batch, &mut numbers);
        let is_unknown =
            |place: usize| states.get(numbers[place % BATCH] as usize) != Some(&batch[place]);
        Places::of(batch.len(), is_unknown).retain(batch);
    }

    fn admit(&mut self, batch: &mut Vec<State>, budget: &Budget) -> Result<(), Stop> {
        self.sift(batch);
        self.make_room(batch.len(), budget)?;
        for state in batch.drain(..) {
            self.insert(state);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::hash::Hasher;

    use super::*;

    /// Twenty of these share each hash, which forces equal tags and overflowing buckets.
    #[derive(Clone, PartialEq, Eq)]
    struct Colliding(u32);

    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            hasher.write_u32(self.0 / 20);
        }
    }

    fn agrees_with_a_map<State: Clone + Eq + Hash>(state: impl Fn(u32) -> State) {
        let budget = Budget::unlimited();
        let (mut table, mut map) = (Hashed::new(0, &budget), HashMap::new());
        for value in (0..20_000_u32).map(|step| step * step % 7919) {
            let (known, next) = (map.get(&value).copied(), map.len() as u32);
            assert_eq!(table.find(&state(value)), known);
            table.make_room(1, &budget).unwrap();
            let expected = (*map.entry(value).or_insert(next), known.is_none());
            assert_eq!(table.insert(state(value)), expected);
        }
    }

    #[test]
    fn numbers_states_as_a_map_would() {
        agrees_with_a_map(|value| value);
        agrees_with_a_map(|value| value.to_string());
        agrees_with_a_map(Colliding);
    }
}
