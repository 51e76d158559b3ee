//! The breadth-first engines for [`Ranked`] spaces.
//!
//! They give the same results as their namesakes at the crate's root, but mark a visit with one bit
//! in a table that covers the whole space. That is faster and smaller than hashing once a search
//! visits more than about one state in a hundred.

use crate::table::RankBits;
use crate::{Backward, Budget, Census, Ranked, Search};

/// [`bfs`](crate::bfs) with a table of bits.
pub fn bfs<S: Ranked>(
    space: &S,
    start: S::State,
    is_goal: impl Fn(&S::State) -> bool + Sync,
    budget: &Budget,
) -> Search<S::State> {
    super::bfs::search(space, RankBits::new(space, budget), start, is_goal, budget)
}

/// [`bidirectional`](crate::bidirectional) with a table of bits for each side.
pub fn bidirectional<S: Ranked + Backward>(
    space: &S,
    start: S::State,
    goal: S::State,
    budget: &Budget,
) -> Search<S::State> {
    super::bidirectional::search(space, RankBits::new(space, budget), start, goal, budget)
}

/// [`census`](crate::census) with a table of bits. Beside it only two layers are kept.
pub fn census<S: Ranked>(space: &S, start: S::State, budget: &Budget) -> Census {
    super::census::count(space, RankBits::new(space, budget), start, budget)
}
