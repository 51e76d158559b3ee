//! Visited tables: the states seen so far, in the order of their first visit.
//!
//! Whether a successor is new is close to a coin toss, and looking it up often misses the cache.
//! So states come in batches, and go through loops that do not branch on the answer.
//! The processor runs many turns of such a loop at once.

mod bucket;
mod hashed;
mod index;
mod places;
mod ranked;

pub use hashed::Hashed;
pub use places::{BATCH, Places};
pub use ranked::RankBits;

use crate::{Budget, Stop};

/// A set of states that remembers the order in which they came.
pub trait Table<State>: Sync {
    /// The states, oldest first.
    fn states(&self) -> &[State];

    /// The place in `batch` of the first state that has been admitted.
    fn first_known(&self, batch: &[State]) -> Option<usize>;

    /// Removes from `batch` most of the states that have been admitted, and no others.
    fn sift(&self, batch: &mut Vec<State>);

    /// Appends the states of `batch` that are new, and empties it.
    fn admit(&mut self, batch: &mut Vec<State>, budget: &Budget) -> Result<(), Stop>;

    /// Drops the `count` oldest states from [`states`](Self::states) if the table can still
    /// recognise them afterwards, and says how many it dropped.
    fn forget(&mut self, _count: usize) -> usize {
        0
    }
}
