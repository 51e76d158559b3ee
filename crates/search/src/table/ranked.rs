//! A table with one bit for each state of a ranked space.

use std::ops::Range;

use super::{BATCH, Places, Table};
use crate::buffer::Buffer;
use crate::{Budget, Ranked, Stop};

/// The visited states of a [`Ranked`] space.
pub struct RankBits<'a, S: Ranked> {
    space: &'a S,
    /// The bits of the growing side.
    visited: Buffer<u64>,
    /// The bits of the resting side; none in a one-way search.
    resting: Buffer<u64>,
    states: Buffer<S::State>,
}

impl<'a, S: Ranked> RankBits<'a, S> {
    /// An empty table. It takes its memory when the first state is admitted.
    pub fn new(space: &'a S, budget: &Budget) -> Self {
        let states = Buffer::with_heap_bytes(space.heap_bytes(), budget);
        Self { space, visited: Buffer::new(budget), resting: Buffer::new(budget), states }
    }

    /// A loop of its own, so that no rank waits for the cache miss of the one before.
    #[inline(always)]
    fn ranks(&self, batch: &[S::State]) -> [usize; BATCH] {
        let mut ranks = [0; BATCH];
        for (rank, state) in ranks.iter_mut().zip(batch) {
            *rank = self.space.rank(state);
        }
        ranks
    }
}

impl<S: Ranked> Table<S::State> for RankBits<'_, S> {
    fn states(&self) -> &[S::State] {
        &self.states
    }

    fn turn(&mut self, _: Range<usize>) {
        std::mem::swap(&mut self.visited, &mut self.resting);
    }

    #[inline]
    fn is_meeting(&self, state: &S::State) -> bool {
        !self.resting.is_empty() && is_set(&self.resting, self.space.rank(state))
    }

    fn sift(&self, batch: &mut Vec<S::State>) {
        let ranks = self.ranks(batch);
        Places::of(batch.len(), |place| !is_set(&self.visited, ranks[place])).retain(batch);
    }

    fn admit(&mut self, batch: &mut Vec<S::State>, _: &Budget) -> Result<Option<S::State>, Stop> {
        if self.visited.is_empty() {
            let words = self.space.ranks().div_ceil(64);
            self.visited.make_room(words)?;
            self.visited.resize(words, 0);
        }
        let (ranks, visited) = (self.ranks(batch), &mut self.visited[..]);
        let mark = |place: usize| {
            let rank = ranks[place];
            let is_new = !is_set(visited, rank);
            visited[rank / 64] |= 1 << (rank % 64);
            is_new
        };
        Places::of(batch.len(), mark).retain(batch);
        self.states.make_room(batch.len())?;
        let meeting = batch.iter().find(|state| self.is_meeting(state)).cloned();
        self.states.append(batch);
        Ok(meeting)
    }

    fn forget(&mut self, count: usize) -> usize {
        self.states.drain(..count);
        count
    }
}

#[inline(always)]
fn is_set(bits: &[u64], rank: usize) -> bool {
    bits[rank / 64] >> (rank % 64) & 1 == 1
}
