//! Visited tables: the states seen so far, in the order of their first visit.

mod bucket;
mod hashed;
mod ranked;

pub use hashed::Hashed;
pub use ranked::RankBits;

use crate::{Budget, Stop};

/// A set of states that remembers the order in which they came.
pub trait Table<State>: Sync {
    /// The states, oldest first.
    fn states(&self) -> &[State];

    /// Whether `state` has been admitted.
    fn contains(&self, state: &State) -> bool;

    /// Appends the states of `batch` that are new, and empties it.
    fn admit(&mut self, batch: &mut Vec<State>, budget: &Budget) -> Result<(), Stop>;

    /// Starts to fetch the memory that looking up `batch` will need.
    fn warm(&self, _batch: &[State]) {}

    /// Drops the `count` oldest states from [`states`](Self::states) if the table can still
    /// recognise them afterwards, and says how many it dropped.
    fn forget(&mut self, _count: usize) -> usize {
        0
    }
}
