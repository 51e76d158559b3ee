//! Iterative deepening A* (Korf, 1985) with a memo.
//!
//! Each pass is a depth-first search of the states whose depth + estimate is within a bound, and the
//! next bound is the least total that was cut off. The memo holds the least depth at which a state
//! was entered, so a pass skips longer ways to it. It grows only while it saves work and the memory
//! limit allows; the search goes on without it. The stack is explicit, so paths may be of any length.

use super::try_successors;
use crate::budget::Pacer;
use crate::buffer::{Buffer, push_if};
use crate::table::Hashed;
use crate::{Budget, DEAD_END, Heuristic, Search, Space, Statistics, Stop};

/// The memo may always grow to this many states, which stay in the processor's caches.
const FREE_MEMO: usize = 3 << 16;
/// Past that, it grows while it turns away at least one in so many of the states entered.
const LEAST_HIT_RATE: u64 = 8;

/// Finds a shortest path from `start` to a goal by depth-first searches to a rising bound. Of the
/// four engines it alone carries on when memory runs short, only more slowly. It proves that there
/// is no path only if the space has no cycles or fits in its memo.
///
/// ```
/// use bothways_search::{Budget, deepening, from_fn};
///
/// let space = from_fn(|&n: &u64| [n + 1, n * 3]);
/// let search = deepening(&space, 0, |&n| n == 100, |_: &u64| 0, &Budget::unlimited());
/// assert_eq!(search.outcome.plan().unwrap().states(), [0, 1, 3, 9, 10, 11, 33, 99, 100]);
/// ```
pub fn deepening<S: Space>(
    space: &S,
    start: S::State,
    is_goal: impl Fn(&S::State) -> bool,
    heuristic: impl Heuristic<S::State>,
    budget: &Budget,
) -> Search<S::State> {
    let mut search = Deepening {
        space,
        budget,
        memo: Memo::new(space.heap_bytes(), budget),
        stack: Buffer::with_heap_bytes(space.heap_bytes(), budget),
        path: Buffer::with_heap_bytes(space.heap_bytes(), budget),
        bound: heuristic.estimate(&start),
        statistics: Statistics::default(),
    };
    budget.note("iterative deepening");
    let end = search.run(&start, &is_goal, &heuristic);
    let statistics = Statistics { stored: search.memo.labels.len() as u64, ..search.statistics };
    budget.count(statistics);
    Search::new(end, search.bound, statistics)
}

struct Deepening<'a, S: Space> {
    space: &'a S,
    budget: &'a Budget,
    memo: Memo<S::State>,
    /// States within the bound that are still to be entered, with their depths.
    stack: Buffer<(S::State, u32)>,
    path: Buffer<S::State>,
    bound: u32,
    statistics: Statistics,
}

impl<S: Space> Deepening<'_, S> {
    fn run(
        &mut self,
        start: &S::State,
        is_goal: &impl Fn(&S::State) -> bool,
        heuristic: &impl Heuristic<S::State>,
    ) -> Result<Option<Vec<S::State>>, Stop> {
        while self.bound != DEAD_END {
            self.budget.report(self.bound, None);
            self.budget.allow(self.bound)?;
            self.memo.begin_pass();
            self.stack.try_push((start.clone(), 0))?;
            match self.pass(is_goal, heuristic)? {
                Some(next_bound) => self.bound = next_bound,
                None => return Ok(Some(self.path.to_vec())),
            }
        }
        Ok(None)
    }

    /// Returns the next bound, or `None` with the path ending on a goal.
    fn pass(
        &mut self,
        is_goal: &impl Fn(&S::State) -> bool,
        heuristic: &impl Heuristic<S::State>,
    ) -> Result<Option<u32>, Stop> {
        let Self { space, budget, memo, stack, path, bound, statistics } = self;
        let (bound, mut next_bound) = (*bound, DEAD_END);
        let mut pacer = Pacer::new(budget, space.poll_interval());
        while let Some((state, depth)) = stack.pop() {
            if !memo.enter(&state, depth, budget)? {
                continue;
            }
            path.truncate(depth as usize);
            path.try_push(state.clone())?;
            if is_goal(&state) {
                return Ok(None);
            }
            let parent = &path[path.len().saturating_sub(2)];
            statistics.expanded += 1;
            try_successors(*space, &state, |successor| {
                statistics.generated += 1;
                if successor != *parent {
                    let total = heuristic.estimate(&successor).saturating_add(depth + 1);
                    // A state that was entered needs no higher bound. Without this test, cycles
                    // would raise the bound for ever.
                    let lowers_next_bound = (bound < total) & (total < next_bound);
                    if lowers_next_bound && memo.table.find(&successor).is_none() {
                        next_bound = total;
                    }
                    stack.make_room(1)?;
                    push_if(stack, (successor, depth + 1), total <= bound);
                }
                pacer.spend(1)
            })?;
        }
        Ok(Some(next_bound))
    }
}

/// The least depth at which each of some states was entered.
struct Memo<State> {
    table: Hashed<State>,
    /// Twice the depth, plus 1 until the state is entered in the present pass.
    labels: Buffer<u32>,
    is_full: bool,
    asked: u64,
    turned_away: u64,
}

impl<State: Clone + Eq + std::hash::Hash> Memo<State> {
    fn new(heap_bytes: usize, budget: &Budget) -> Self {
        let (table, labels) = (Hashed::new(heap_bytes, budget), Buffer::new(budget));
        Self { table, labels, is_full: false, asked: 0, turned_away: 0 }
    }

    fn begin_pass(&mut self) {
        self.labels.iter_mut().for_each(|label| *label |= 1);
    }

    /// Notes a visit, and says whether it can lead to anything new.
    #[inline]
    fn enter(&mut self, state: &State, depth: u32, budget: &Budget) -> Result<bool, Stop> {
        self.asked += 1;
        if let Some(number) = self.table.find(state) {
            let label = &mut self.labels[number as usize];
            let is_nearer = 2 * depth < *label;
            *label = (*label).min(2 * depth);
            self.turned_away += u64::from(!is_nearer);
            return Ok(is_nearer);
        }
        let pays = self.labels.len() < FREE_MEMO || self.turned_away * LEAST_HIT_RATE >= self.asked;
        if pays && !self.is_full {
            match self.make_room(budget) {
                Ok(()) => {
                    self.table.push(state.clone());
                    self.labels.push(2 * depth);
                }
                Err(Stop::Memory) => self.is_full = true,
                Err(stop) => return Err(stop),
            }
        }
        Ok(true)
    }

    fn make_room(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.labels.make_room(1)?;
        self.table.make_room(1, budget)
    }
}
