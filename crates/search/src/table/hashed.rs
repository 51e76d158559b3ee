//! A hashed table that numbers its states.
//!
//! A general hash map cannot do two things that matter here: take a batch without a branch on which
//! states are new, and free its old index before it builds a new one.

use std::hash::Hash;
use std::hint::cold_path;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::bucket::Bucket;
use super::index::{Index, MOST_BUCKETS};
use super::{BATCH, Places, Table};
use crate::buffer::Buffer;
use crate::{Budget, Charge, Stop};

/// The most states to a bucket, on average. Fuller buckets overflow too often.
const LOAD: usize = 6;
/// The index of a new table: small enough to cost nothing in a search of a few states.
const LEAST_BUCKETS: usize = 32;
/// The next size. It skips two doublings, which would cost more time than they save memory.
const SECOND_BUCKETS: usize = 256;
/// The next size for breadth-first layers, which multiply so fast that they soon fill an index as
/// large as the first-level cache.
const SECOND_BUCKETS_OF_LAYERS: usize = (32 << 10) / size_of::<Bucket>();
/// Batches re-indexed between polls, which is about a millisecond's work.
const REINDEX_POLL: usize = 256;

/// States numbered in the order of their insertion.
#[derive(Debug)]
pub struct Hashed<State> {
    states: Buffer<State>,
    index: Index,
    index_charge: Charge,
    /// The numbers of the resting side's outermost layer.
    resting: Range<usize>,
}

impl<State: Eq + Hash> Hashed<State> {
    /// An empty table of states that each own `heap_bytes`.
    pub fn new(heap_bytes: usize, budget: &Budget) -> Self {
        Self {
            states: Buffer::with_heap_bytes(heap_bytes, budget),
            index: Index { buckets: vec![Bucket::default(); LEAST_BUCKETS] },
            index_charge: budget.empty_charge(),
            resting: 0..0,
        }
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
        // Unlike a level chosen at run time, the baseline inlines into the caller's loop.
        dispatch!(Level::baseline(), simd => self.index.find(simd, &self.states, state))
    }

    /// Adds a state that is not in the table. Call [`make_room`](Self::make_room) first.
    #[inline]
    pub fn push(&mut self, state: State) {
        let number = self.states.len();
        self.states.push(state);
        dispatch!(Level::baseline(), simd => self.index.add(simd, &self.states[number..], number));
    }

    /// Empties `batch` into the table. For each arrival `visit` gets the states, the number of the
    /// one that equals it, and its own place among them. The two are the same if it is new.
    #[inline(always)]
    pub fn insert_all(
        &mut self,
        batch: &mut Vec<State>,
        budget: &Budget,
        visit: impl FnMut(&mut [State], usize, usize),
    ) -> Result<(), Stop> {
        self.make_room(batch.len(), budget)?;
        self.index.warm(batch);
        let first = self.states.len();
        self.states.append(batch);
        let (states, index) = (&mut self.states[..], &mut self.index);
        let end = dispatch!(Level::new(), simd => index.enter(simd, states, first, visit));
        self.states.truncate(end);
        Ok(())
    }

    /// Makes room for `more` states. After [`Stop::Memory`] the table still serves look-ups; after
    /// any other stop, only its list of states is whole.
    #[inline]
    pub fn make_room(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        self.states.make_room(more)?;
        self.grow_index(more, SECOND_BUCKETS, budget)
    }

    /// Gives the index at least `least` buckets if it has no room for `more` states.
    #[inline]
    fn grow_index(&mut self, more: usize, least: usize, budget: &Budget) -> Result<(), Stop> {
        let needed = (self.states.len() + more).div_ceil(LOAD);
        if needed <= self.index.buckets.len() {
            return Ok(());
        }
        self.reindex(needed.next_power_of_two().max(least), budget)
    }

    #[cold]
    fn reindex(&mut self, count: usize, budget: &Budget) -> Result<(), Stop> {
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
            dispatch!(Level::new(), simd => self.index.add(simd, batch, round * BATCH));
        }
        Ok(())
    }
}

impl<State: Clone + Eq + Hash + Sync> Table<State> for Hashed<State> {
    fn states(&self) -> &[State] {
        &self.states
    }

    fn turn(&mut self, frontier: Range<usize>) {
        self.resting = frontier;
    }

    #[inline]
    fn is_meeting(&self, state: &State) -> bool {
        !self.resting.is_empty()
            && self.find(state).is_some_and(|number| self.resting.contains(&(number as usize)))
    }

    fn sift(&self, batch: &mut Vec<State>) {
        let (states, mut numbers) = (&self.states[..], [0; BATCH]);
        dispatch!(Level::new(), simd => {
            for (number, state) in numbers.iter_mut().zip(&*batch) {
                *number = self.index.guess(simd, state);
            }
        });
        let may_matter = |place: usize| {
            let number = numbers[place % BATCH] as usize;
            (states.get(number) != Some(&batch[place])) | self.resting.contains(&number)
        };
        Places::of(batch.len(), may_matter).retain(batch);
    }

    fn admit(&mut self, batch: &mut Vec<State>, budget: &Budget) -> Result<Option<State>, Stop> {
        self.grow_index(batch.len(), SECOND_BUCKETS_OF_LAYERS, budget)?;
        let (first, count, mut meeting) = (self.resting.start, self.resting.len(), None);
        let found = &mut meeting;
        self.insert_all(batch, budget, move |_, number, _| {
            // One comparison, because either end of the range alone would be a coin toss.
            if number.wrapping_sub(first) < count {
                cold_path();
                found.get_or_insert(number);
            }
        })?;
        Ok(meeting.map(|number| self.states[number].clone()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::hash::Hasher;

    use super::*;

    /// Twenty of these share each hash, which forces equal tags and overflowing buckets.
    #[derive(PartialEq, Eq)]
    struct Colliding(u32);

    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            hasher.write_u32(self.0 / 20);
        }
    }

    fn agrees_with_a_map<State: Eq + Hash>(state: impl Fn(u32) -> State) {
        let budget = Budget::unlimited();
        let (mut table, mut map) = (Hashed::new(0, &budget), HashMap::new());
        let values: Vec<_> = (0..20_000_u32).map(|step| step * step % 7919).collect();
        for values in values.chunks(100) {
            let mut batch: Vec<_> = values.iter().copied().map(&state).collect();
            let mut values = values.iter();
            let check = |_: &mut [State], number, arrival| {
                let next = map.len();
                assert_eq!(
                    (number, arrival),
                    (*map.entry(values.next().unwrap()).or_insert(next), next)
                );
            };
            table.insert_all(&mut batch, &budget, check).unwrap();
        }
        for value in 0..7919 {
            assert_eq!(table.find(&state(value)), map.get(&value).map(|&number| number as u32));
        }
    }

    #[test]
    fn numbers_states_as_a_map_would() {
        agrees_with_a_map(|value| value);
        agrees_with_a_map(|value| value.to_string());
        agrees_with_a_map(Colliding);
    }
}
