//! Breadth-first search from both ends.

use super::{Frontiers, Side, meet};
use crate::space::Reversed;
use crate::table::{Hashed, Table};
use crate::{Backward, Budget, Layers, Path, Search, Stop};

/// Finds a shortest path from `start` to `goal` by growing layers around both until they meet.
///
/// ```
/// use bothways_search::{Budget, bidirectional, from_fn};
///
/// let knight = |&(x, y): &(i32, i32)| {
///     let half = [(1, 2), (2, 1), (2, -1), (1, -2)].into_iter();
///     half.flat_map(move |(dx, dy)| [(x + dx, y + dy), (x - dx, y - dy)])
/// };
/// let space = from_fn(knight).with_predecessors(knight);
/// let search = bidirectional(&space, (0, 0), (7, 7), &Budget::unlimited());
/// assert_eq!(search.outcome.lower_bound(), Some(6));
/// ```
pub fn bidirectional<S: Backward>(
    space: &S,
    start: S::State,
    goal: S::State,
    budget: &Budget,
) -> Search<S::State> {
    search(space, Hashed::new(space.heap_bytes(), budget), start, goal, budget)
}

pub(super) fn search<S: Backward>(
    space: &S,
    table: impl Table<S::State>,
    start: S::State,
    goal: S::State,
    budget: &Budget,
) -> Search<S::State> {
    budget.note("bidirectional search");
    let sides = Layers::in_table(table, start, budget).and_then(|mut layers| {
        let has_met = layers.add_side(goal, budget)?;
        Ok(TwoWay { space, layers, growing: Side::Backward, has_met })
    });
    sides.map_or_else(Search::refused, |mut sides| Search {
        outcome: meet(&mut sides, budget),
        statistics: sides.layers.statistics(),
    })
}

struct TwoWay<'a, S: Backward, T> {
    space: &'a S,
    layers: Layers<S::State, T>,
    growing: Side,
    has_met: bool,
}

impl<S: Backward, T: Table<S::State>> Frontiers for TwoWay<'_, S, T> {
    type Plan = Path<S::State>;

    fn already_met(&self) -> Option<Self::Plan> {
        self.has_met.then(|| Path(self.layers.resting_frontier().to_vec()))
    }

    fn size(&self, side: Side) -> usize {
        if side == self.growing { self.layers.frontier() } else { self.layers.resting_frontier() }
            .len()
    }

    fn grow(
        &mut self,
        side: Side,
        last: bool,
        budget: &Budget,
    ) -> Result<Option<Self::Plan>, Stop> {
        let (space, reversed, layers) = (self.space, &Reversed(self.space), &mut self.layers);
        if side != std::mem::replace(&mut self.growing, side) {
            layers.turn();
        }
        let halves = if side == Side::Forward {
            let head = layers.grow_until(space, |_| false, last, budget)?;
            head.map(|head| (layers.resting_path(reversed, &head[head.len() - 1]), head))
        } else {
            let tail = layers.grow_until(reversed, |_| false, last, budget)?;
            tail.map(|tail| {
                let head = layers.resting_path(space, &tail[tail.len() - 1]);
                (tail, head)
            })
        };
        Ok(halves.map(|(tail, mut head)| {
            head.extend(tail.into_iter().rev().skip(1));
            Path(head)
        }))
    }
}
