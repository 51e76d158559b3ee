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
    search(space, || Hashed::new(space.heap_bytes(), budget), start, goal, budget)
}

pub(super) fn search<S: Backward, T: Table<S::State>>(
    space: &S,
    new_table: impl Fn() -> T,
    start: S::State,
    goal: S::State,
    budget: &Budget,
) -> Search<S::State> {
    let side = |root| Layers::in_table(new_table(), root, budget);
    let sides =
        side(start).and_then(|forward| Ok(TwoWay { space, forward, backward: side(goal)? }));
    sides.map_or_else(Search::refused, |mut sides| {
        let outcome = meet(&mut sides, budget);
        Search { outcome, statistics: sides.forward.statistics() + sides.backward.statistics() }
    })
}

struct TwoWay<'a, S: Backward, T> {
    space: &'a S,
    forward: Layers<S::State, T>,
    backward: Layers<S::State, T>,
}

impl<S: Backward, T: Table<S::State>> Frontiers for TwoWay<'_, S, T> {
    type Plan = Path<S::State>;

    fn already_met(&self) -> Option<Self::Plan> {
        let start = self.forward.frontier();
        (start == self.backward.frontier()).then(|| Path(start.to_vec()))
    }

    fn size(&self, side: Side) -> usize {
        if side == Side::Forward { &self.forward } else { &self.backward }.frontier().len()
    }

    fn grow(
        &mut self,
        side: Side,
        last: bool,
        budget: &Budget,
    ) -> Result<Option<Self::Plan>, Stop> {
        let Self { space, forward, backward } = self;
        let (space, reversed) = (*space, &Reversed(*space));
        let halves = if side == Side::Forward {
            let head =
                forward.grow_until(space, |batch| backward.first_known(batch), last, budget)?;
            head.and_then(|head| Some((backward.path_to(reversed, head.last()?)?, head)))
        } else {
            let tail =
                backward.grow_until(reversed, |batch| forward.first_known(batch), last, budget)?;
            tail.and_then(|tail| forward.path_to(space, tail.last()?).map(|head| (tail, head)))
        };
        Ok(halves.map(|(tail, mut head)| {
            head.extend(tail.into_iter().rev().skip(1));
            Path(head)
        }))
    }
}
