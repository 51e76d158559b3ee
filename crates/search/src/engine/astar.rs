//! A* for moves of unit cost.
//!
//! The bound rises through the values of depth + estimate, with a stack of waiting states for each.
//! All states within the bound are expanded before it rises, so it is a proven lower bound at every
//! moment. Taking the newest first heads for the goal, and a state is estimated only when its turn
//! comes, so most of those generated under the last bound never are. A state that is reached again
//! by a shorter path is reopened, so the heuristic need not be consistent.

use std::collections::BTreeMap;

use super::try_successors;
use crate::budget::Pacer;
use crate::buffer::{Buffer, push_if};
use crate::table::{Hashed, Table};
use crate::{Budget, DEAD_END, Heuristic, Search, Space, Statistics, Stop};

/// The most successors that are looked up together.
const BATCH: usize = 256;
/// A batch waits for one more successor for each so many generated so far. A short search thus
/// dives straight for the goal, and a long one overlaps its cache misses.
const PATIENCE: u64 = 256;

/// Finds a shortest path from `start` to a goal, expanding only states that `heuristic` cannot rule
/// out. It keeps every state it generates.
///
/// ```
/// use bothways_search::{Budget, astar, from_fn};
///
/// let plane = from_fn(|&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
/// let distance = |&(x, y): &(i32, i32)| x.abs_diff(30) + y.abs_diff(40);
/// let search = astar(&plane, (0, 0), |&cell| cell == (30, 40), distance, &Budget::unlimited());
/// assert_eq!(search.outcome.lower_bound(), Some(70));
/// ```
pub fn astar<S: Space>(
    space: &S,
    start: S::State,
    is_goal: impl Fn(&S::State) -> bool,
    heuristic: impl Heuristic<S::State>,
    budget: &Budget,
) -> Search<S::State> {
    let mut search = Astar {
        space,
        budget,
        pacer: Pacer::new(budget, space.poll_interval()),
        table: Hashed::new(space.heap_bytes(), budget),
        nodes: Buffer::new(budget),
        batch: vec![start],
        arrivals: vec![Node { parent: 0, label: 0 }],
        unestimated: Buffer::new(budget),
        due: Buffer::new(budget),
        later: BTreeMap::new(),
        bound: 0,
        statistics: Statistics::default(),
    };
    let end = search.run(is_goal, heuristic);
    let statistics = Statistics { stored: search.nodes.len() as u64, ..search.statistics };
    Search::new(end, search.bound, statistics)
}

/// The best known way to a state.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// Twice the depth, plus 1 once the state has been expanded at that depth.
    label: u32,
}

impl Node {
    fn depth(self) -> u32 {
        self.label / 2
    }

    fn is_expanded(self) -> bool {
        self.label % 2 == 1
    }
}

struct Astar<'a, S: Space> {
    space: &'a S,
    budget: &'a Budget,
    pacer: Pacer<'a>,
    table: Hashed<S::State>,
    nodes: Buffer<Node>,
    /// Successors not yet looked up, and how each was reached.
    batch: Vec<S::State>,
    arrivals: Vec<Node>,
    unestimated: Buffer<u32>,
    /// States that were put off until the present bound.
    due: Buffer<u32>,
    later: BTreeMap<u32, Buffer<u32>>,
    bound: u32,
    statistics: Statistics,
}

impl<S: Space> Astar<'_, S> {
    fn run(
        &mut self,
        is_goal: impl Fn(&S::State) -> bool,
        heuristic: impl Heuristic<S::State>,
    ) -> Result<Option<Vec<S::State>>, Stop> {
        loop {
            if let Some(number) = self.next_within_bound(&heuristic)? {
                if is_goal(&self.table.states()[number as usize]) {
                    return Ok(Some(self.path(number)));
                }
                self.expand(number)?;
            } else if !self.batch.is_empty() {
                self.flush()?;
            } else if let Some(next) = self.later.pop_first() {
                (self.bound, self.due) = next;
                self.budget.report(self.bound, None);
                self.budget.allow(self.bound)?;
            } else {
                return Ok(None);
            }
        }
    }

    #[inline]
    fn next_within_bound(
        &mut self,
        heuristic: &impl Heuristic<S::State>,
    ) -> Result<Option<u32>, Stop> {
        while let Some(number) = self.unestimated.pop() {
            self.pacer.spend(1)?;
            let node = self.nodes[number as usize];
            let estimate = heuristic.estimate(&self.table.states()[number as usize]);
            let total = node.depth().saturating_add(estimate);
            if total <= self.bound {
                if !node.is_expanded() {
                    return Ok(Some(number));
                }
            } else if total != DEAD_END {
                let stack = self.later.entry(total).or_insert_with(|| Buffer::new(self.budget));
                stack.try_push(number)?;
            }
        }
        let mut due = std::iter::from_fn(|| self.due.pop());
        Ok(due.find(|&number| !self.nodes[number as usize].is_expanded()))
    }

    #[inline]
    fn expand(&mut self, parent: u32) -> Result<(), Stop> {
        let node = &mut self.nodes[parent as usize];
        let arrival = Node { parent, label: node.label + 2 };
        node.label += 1;
        let state = self.table.states()[parent as usize].clone();
        self.statistics.expanded += 1;
        try_successors(self.space, &state, |successor| {
            self.statistics.generated += 1;
            self.batch.push(successor);
            self.arrivals.push(arrival);
            if self.batch.len() >= BATCH { self.flush() } else { Ok(()) }
        })?;
        if self.batch.len() as u64 * PATIENCE >= self.statistics.generated {
            self.flush()?;
        }
        self.pacer.spend(1)
    }

    /// Enters the batch in the table, and opens the states that are new or nearer than they were.
    #[inline(never)]
    fn flush(&mut self) -> Result<(), Stop> {
        let count = self.batch.len();
        self.table.make_room(count, self.budget)?;
        self.nodes.make_room(count)?;
        self.unestimated.make_room(count)?;
        self.table.warm(&self.batch);
        for (state, arrival) in self.batch.drain(..).zip(self.arrivals.drain(..)) {
            let (number, is_new) = self.table.insert(state);
            push_if(&mut self.nodes, arrival, is_new);
            let node = &mut self.nodes[number as usize];
            let is_nearer = arrival.depth() < node.depth();
            if is_nearer {
                *node = arrival;
            }
            push_if(&mut self.unestimated, number, is_new | is_nearer);
        }
        self.pacer.spend(count)
    }

    fn path(&self, goal: u32) -> Vec<S::State> {
        let parent = |&number: &u32| (number != 0).then(|| self.nodes[number as usize].parent);
        let numbers = std::iter::successors(Some(goal), parent);
        let mut path: Vec<_> =
            numbers.map(|number| self.table.states()[number as usize].clone()).collect();
        path.reverse();
        path
    }
}
