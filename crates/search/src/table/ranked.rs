//! A table with one bit for each state of a ranked space.

use fearless_simd::{Level, dispatch};

use super::Table;
use crate::buffer::Buffer;
use crate::{Budget, Ranked, Stop};

/// The visited states of a [`Ranked`] space.
pub struct RankBits<'a, S: Ranked> {
    space: &'a S,
    visited: Buffer<u64>,
    states: Buffer<S::State>,
}

impl<'a, S: Ranked> RankBits<'a, S> {
    /// An empty table. It takes its memory when the first state is admitted.
    pub fn new(space: &'a S, budget: &Budget) -> Self {
        let states = Buffer::with_heap_bytes(space.heap_bytes(), budget);
        Self { space, visited: Buffer::new(budget), states }
    }
}

impl<S: Ranked> Table<S::State> for RankBits<'_, S> {
    fn states(&self) -> &[S::State] {
        &self.states
    }

    #[inline]
    fn contains(&self, state: &S::State) -> bool {
        let rank = self.space.rank(state);
        self.visited[rank / 64] >> (rank % 64) & 1 == 1
    }

    fn admit(&mut self, batch: &mut Vec<S::State>, _: &Budget) -> Result<(), Stop> {
        if self.visited.is_empty() {
            let words = self.space.ranks().div_ceil(64);
            self.visited.make_room(words)?;
            self.visited.resize(words, 0);
        }
        // Ranking is mostly bit counting, for which newer processors have single instructions.
        let new = dispatch!(Level::new(), _ => mark(self.space, &mut self.visited, batch));
        self.states.make_room(new)?;
        batch.truncate(new);
        self.states.append(batch);
        Ok(())
    }

    fn forget(&mut self, count: usize) -> usize {
        self.states.drain(..count);
        count
    }
}

/// Marks the states of `batch` as visited, moves the new ones to its front and counts them.
#[inline(always)]
fn mark<S: Ranked>(space: &S, visited: &mut [u64], batch: &mut [S::State]) -> usize {
    let mut new = 0;
    for place in 0..batch.len() {
        let rank = space.rank(&batch[place]);
        let (word, bit) = (&mut visited[rank / 64], 1 << (rank % 64));
        batch.swap(new, place);
        new += usize::from(*word & bit == 0);
        *word |= bit;
    }
    new
}
