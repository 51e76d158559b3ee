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
pub use places::BATCH;
use places::Places;
pub use ranked::RankBits;

use std::ops::Range;

use crate::{Budget, Stop};

/// A set of states that remembers the order in which they came.
///
/// The two sides of a two-way search take turns with one table, so that the look-up which tells
/// whether a state is new also tells whether the sides meet there.
pub trait Table<State>: Sync {
    /// The states, oldest first.
    fn states(&self) -> &[State];

    /// Lets the other side grow, while the one whose outermost layer is `frontier` rests.
    fn turn(&mut self, frontier: Range<usize>);

    /// Whether the resting side has `state` in its outermost layer. No other layer of it can hold a
    /// successor of the growing side, or the sides would have met before.
    fn is_meeting(&self, state: &State) -> bool;

    /// Removes from `batch` most of the states that the growing side has, and no others.
    fn sift(&self, batch: &mut Vec<State>);

    /// Appends the states of `batch` that are new, and empties it. Returns the first of them for
    /// which [`is_meeting`](Self::is_meeting) holds.
    fn admit(&mut self, batch: &mut Vec<State>, budget: &Budget) -> Result<Option<State>, Stop>;

    /// Drops the `count` oldest states from [`states`](Self::states) if the table can still
    /// recognise them afterwards, and says how many it dropped.
    fn forget(&mut self, _count: usize) -> usize {
        0
    }
}
