//! A hash index over a list of states, at four bytes a slot.

use std::hash::{BuildHasher, Hash};
use std::hint::{black_box, select_unpredictable};

use fearless_simd::Simd;
use foldhash::fast::FixedState;

use super::bucket::Bucket;

/// With more, a slot would have no bit left for its tag.
pub const MOST_BUCKETS: usize = 1 << 28;
/// An index this small stays in the second-level cache, where fetching ahead gains nothing.
const CACHED_BUCKETS: usize = (512 << 10) / size_of::<Bucket>();
/// Set in every tag, so that no slot in use is 0.
const IN_USE: u32 = 1 << 31;

/// Buckets of state numbers, a power of two of them. A full bucket overflows into the next.
#[derive(Debug)]
pub struct Index {
    pub buckets: Vec<Bucket>,
}

/// Where a state's hash leads.
#[derive(Clone, Copy)]
struct Key {
    bucket: usize,
    tag: u32,
    tag_mask: u32,
}

impl Key {
    #[inline(always)]
    fn of(state: &impl Hash, buckets: &[Bucket]) -> Self {
        let hash = FixedState::default().hash_one(state);
        let tag_mask = ((buckets.len() * Bucket::SLOTS) as u32).wrapping_neg();
        let tag = (hash >> 32) as u32 & tag_mask | IN_USE;
        Self { bucket: hash as usize & (buckets.len() - 1), tag, tag_mask }
    }
}

impl Index {
    /// Loads the buckets of `batch` in a loop so short that many cache misses overlap.
    #[inline]
    pub fn warm(&self, batch: &[impl Hash]) {
        let buckets = &self.buckets[..];
        if buckets.len() > CACHED_BUCKETS {
            let full =
                batch.iter().filter(|state| buckets[Key::of(state, buckets).bucket].is_full());
            black_box(full.count());
        }
    }

    /// The number of `state` among `states`.
    #[inline(always)]
    pub fn find<State: Eq + Hash>(
        &self,
        simd: impl Simd,
        states: &[State],
        state: &State,
    ) -> Option<u32> {
        let key = Key::of(state, &self.buckets);
        let mut place = key.bucket;
        loop {
            let bucket = &self.buckets[place];
            let mut matches = bucket.matching(simd, key.tag_mask, key.tag);
            while matches != 0 {
                let number = bucket.first(matches) ^ key.tag;
                if states[number as usize] == *state {
                    return Some(number);
                }
                matches &= matches - 1;
            }
            if !bucket.is_full() {
                return None;
            }
            place = (place + 1) & (self.buckets.len() - 1);
        }
    }

    /// A number to compare `state` with, found without a branch: nearly always its own if it has
    /// one, and otherwise any.
    #[inline(always)]
    pub fn guess(&self, simd: impl Simd, state: &impl Hash) -> u32 {
        let key = Key::of(state, &self.buckets);
        let bucket = &self.buckets[key.bucket];
        let matches = bucket.matching(simd, key.tag_mask, key.tag);
        select_unpredictable(matches == 0, 0, bucket.first(matches) ^ key.tag)
    }

    /// Enters `states`, which are all new, under the numbers from `first` on.
    #[inline(always)]
    pub fn add(&mut self, simd: impl Simd, states: &[impl Hash], first: usize) {
        let buckets = &mut self.buckets[..];
        for (state, number) in states.iter().zip(first as u32..) {
            let key = Key::of(state, buckets);
            let mut place = key.bucket;
            while buckets[place].is_full() {
                place = (place + 1) & (buckets.len() - 1);
            }
            buckets[place].push_if(simd, key.tag | number, true);
        }
    }

    /// Enters those of `states[first..]` that are new, moves them up behind the earlier states, and
    /// returns where they end. `visit` is as in [`Hashed::insert_all`](super::Hashed::insert_all).
    #[inline(always)]
    pub fn enter<State: Eq + Hash>(
        &mut self,
        simd: impl Simd,
        states: &mut [State],
        first: usize,
        mut visit: impl FnMut(&mut [State], usize, usize),
    ) -> usize {
        let (buckets, mut end) = (&mut self.buckets[..], first);
        for arrival in first..states.len() {
            let key = Key::of(&states[arrival], buckets);
            states.swap(end, arrival);
            let mut place = key.bucket;
            let number = 'found: loop {
                // An empty slot stands for the arrival itself, so that a new state and a repeat
                // take the same branches.
                let bucket = &mut buckets[place];
                let mut matches = bucket.matching(simd, key.tag_mask, key.tag)
                    | bucket.matching(simd, key.tag_mask, 0);
                while matches != 0 {
                    let slot = bucket.first(matches);
                    let number = select_unpredictable(slot == 0, end as u32, slot ^ key.tag);
                    if states[number as usize] == states[end] {
                        bucket.push_if(simd, key.tag | number, slot == 0);
                        break 'found number as usize;
                    }
                    matches &= matches - 1;
                }
                place = (place + 1) & (buckets.len() - 1);
            };
            visit(states, number, end);
            end += usize::from(number == end);
        }
        end
    }
}
