//! The search algorithms, one to a file.

mod astar;
mod bfs;
mod bidirectional;
mod census;
mod deepening;
mod meet;
pub mod ranked;

pub use astar::astar;
pub use bfs::bfs;
pub use bidirectional::bidirectional;
pub use census::{Census, census};
pub use deepening::deepening;
pub use meet::{Frontiers, Side, meet};

use std::ops::ControlFlow;

use crate::{Outcome, Path, Search, Space, Statistics, Stop};

impl<State> Search<State> {
    /// The result of an engine that had proved `lower_bound` when it found a path, exhausted the
    /// space or was stopped.
    fn new(
        end: Result<Option<Vec<State>>, Stop>,
        lower_bound: u32,
        statistics: Statistics,
    ) -> Self {
        let outcome = match end {
            Ok(None) => Outcome::Unsolvable,
            Ok(path) => Outcome::from_bounds(path.map(Path), lower_bound, None),
            Err(stop) => Outcome::from_bounds(None, lower_bound, Some(stop)),
        };
        Self { outcome, statistics }
    }

    /// The result of an engine that could not even store its start.
    fn refused(stop: Stop) -> Self {
        Self::new(Err(stop), 0, Statistics::default())
    }
}

/// Visits the successors of `state` until the budget stops `visit`.
#[inline(always)]
fn try_successors<S: Space>(
    space: &S,
    state: &S::State,
    mut visit: impl FnMut(S::State) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut result = Ok(());
    let _ = space.successors(
        state,
        #[inline(always)]
        |successor| {
            result = visit(successor);
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    result
}
