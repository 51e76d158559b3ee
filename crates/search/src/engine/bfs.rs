//! Breadth-first search: a two-way search whose far side never grows.

use super::{Frontiers, Side, meet};
use crate::table::{Hashed, Table};
use crate::{Budget, Layers, Path, Search, Space, Stop};

/// Finds a shortest path from `start` to any state for which `is_goal` holds, layer by layer.
///
/// ```
/// use bothways_search::{Budget, Outcome, bfs, from_fn};
///
/// let clock = from_fn(|&hour: &u8| [(hour + 2) % 12]);
/// let search = bfs(&clock, 0, |hour| hour % 2 == 1, &Budget::unlimited());
/// assert_eq!(search.outcome, Outcome::Unsolvable);
/// assert_eq!(search.statistics.stored, 6);
/// ```
pub fn bfs<S: Space>(
    space: &S,
    start: S::State,
    is_goal: impl Fn(&S::State) -> bool + Sync,
    budget: &Budget,
) -> Search<S::State> {
    search(space, Hashed::new(space.heap_bytes(), budget), start, is_goal, budget)
}

pub(super) fn search<S: Space>(
    space: &S,
    table: impl Table<S::State>,
    start: S::State,
    is_goal: impl Fn(&S::State) -> bool + Sync,
    budget: &Budget,
) -> Search<S::State> {
    budget.note("breadth-first search");
    Layers::in_table(table, start, budget).map_or_else(Search::refused, |layers| {
        let mut one_way = OneWay { space, layers, is_goal };
        Search { outcome: meet(&mut one_way, budget), statistics: one_way.layers.statistics() }
    })
}

struct OneWay<'a, S: Space, T, G> {
    space: &'a S,
    layers: Layers<S::State, T>,
    is_goal: G,
}

impl<S: Space, T: Table<S::State>, G: Fn(&S::State) -> bool + Sync> Frontiers
    for OneWay<'_, S, T, G>
{
    type Plan = Path<S::State>;

    fn already_met(&self) -> Option<Self::Plan> {
        let start = self.layers.frontier();
        (self.is_goal)(&start[0]).then(|| Path(start.to_vec()))
    }

    fn size(&self, side: Side) -> usize {
        if side == Side::Forward { self.layers.frontier().len() } else { usize::MAX }
    }

    fn grow(&mut self, _: Side, last: bool, budget: &Budget) -> Result<Option<Self::Plan>, Stop> {
        Ok(self.layers.grow_until(self.space, &self.is_goal, last, budget)?.map(Path))
    }
}
