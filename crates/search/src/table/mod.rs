//! Visited tables: the states seen so far, in the order of their first visit.
//!
//! Whether a successor is new is close to a coin toss, and looking it up often misses the cache.
//! So states come in batches, and are first sifted by loops that neither branch on the answer nor
//! write to the table. The processor runs many turns of such a loop at once.

mod bucket;
mod hashed;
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

    /// Whether `state` has been admitted.
    fn contains(&self, state: &State) -> bool;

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
