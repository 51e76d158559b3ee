//! A* for moves of unit cost.
//!
//! The bound rises through the values of depth + estimate, with a stack of waiting states for each.
//! All states within the bound are expanded before it rises, so it is a proven lower bound at every
//! moment. Taking the deepest first heads for the goal, and a state is estimated only when its turn
//! comes, so most of those generated under the last bound never are. A state that is reached again
//! by a shorter path is reopened, so the heuristic need not be consistent.

mod node;
mod queue;

use super::try_successors;
use crate::budget::Pacer;
use crate::buffer::{Buffer, push_if};
use crate::table::{BATCH, Hashed};
use crate::{Budget, Heuristic, Search, Space, Statistics, Stop};
use node::Node;
use queue::Queue;

/// A round takes one more state for each so many expanded so far. A short search thus dives straight
/// for the goal, and a long one works in batches.
const PATIENCE: usize = 64;
/// Nodes estimated for each that a round may expand, since many turn out to be past the bound.
const ESTIMATES_PER_TURN: usize = 2;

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
        nodes: Hashed::new(space.heap_bytes(), budget),
        batch: Vec::new(),
        opened: [0; BATCH],
        unestimated: Buffer::new(budget),
        queue: Queue::new(budget),
        statistics: Statistics::default(),
    };
    budget.note("A*");
    let end = search.run(start, is_goal, heuristic);
    let stored = search.nodes.states().len() as u64;
    let statistics = Statistics { stored, ..search.statistics };
    budget.count(statistics);
    Search::new(end, search.queue.bound, statistics)
}

struct Astar<'a, S: Space> {
    space: &'a S,
    budget: &'a Budget,
    pacer: Pacer<'a>,
    nodes: Hashed<Node<S::State>>,
    /// Successors not yet looked up.
    batch: Vec<Node<S::State>>,
    /// Room for the numbers of the nodes that one batch opens.
    opened: [u32; BATCH],
    unestimated: Buffer<u32>,
    queue: Queue<'a>,
    statistics: Statistics,
}

impl<S: Space> Astar<'_, S> {
    #[inline(never)]
    fn run(
        &mut self,
        start: S::State,
        is_goal: impl Fn(&S::State) -> bool,
        heuristic: impl Heuristic<S::State>,
    ) -> Result<Option<Vec<S::State>>, Stop> {
        self.nodes.make_room(1, self.budget)?;
        self.nodes.push(Node { state: start, parent: 0, label: 1 });
        self.unestimated.try_push(0)?;
        let largest_round = self.space.poll_interval().clamp(1, BATCH / ESTIMATES_PER_TURN);
        loop {
            let round = (1 + self.statistics.expanded as usize / PATIENCE).min(largest_round);
            let waiting = self.queue.due.len();
            self.estimate(round * ESTIMATES_PER_TURN, &heuristic)?;
            // Older nodes wait until the newer ones, which are deeper, have had their turn.
            let turns = if self.unestimated.is_empty() {
                round
            } else {
                round.min(self.queue.due.len() - waiting)
            };
            for _ in 0..turns {
                let Some(number) = self.queue.due.pop() else { break };
                let node = &self.nodes.states()[number as usize];
                if node.is_open() {
                    if is_goal(&node.state) {
                        return Ok(Some(self.path(number)));
                    }
                    self.expand(number)?;
                }
            }
            self.pacer.spend(round)?;
            self.flush()?;
            if self.unestimated.is_empty() && self.queue.due.is_empty() {
                let depth = |number| self.nodes.states()[number as usize].depth() as usize;
                let Some(bound) = self.queue.raise_bound(depth)? else { return Ok(None) };
                self.budget.report(bound, None);
                self.budget.allow(bound)?;
            }
        }
    }

    /// Estimates the `count` newest nodes, and queues them.
    fn estimate(&mut self, count: usize, heuristic: &impl Heuristic<S::State>) -> Result<(), Stop> {
        let first = self.unestimated.len().saturating_sub(count);
        let (numbers, nodes) = (&self.unestimated[first..], self.nodes.states());
        let total = |number: u32| {
            let node = &nodes[number as usize];
            heuristic.estimate(&node.state).saturating_add(node.depth())
        };
        self.queue.add(numbers, total)?;
        self.unestimated.truncate(first);
        Ok(())
    }

    #[inline]
    fn expand(&mut self, parent: u32) -> Result<(), Stop> {
        let node = &mut self.nodes.states_mut()[parent as usize];
        let (state, label, before) = (node.state.clone(), node.label + 2, node.parent);
        node.label -= 1;
        let before = self.nodes.states()[before as usize].state.clone();
        self.statistics.expanded += 1;
        try_successors(self.space, &state, |state| {
            let is_onward = state != before;
            push_if(&mut self.batch, Node { state, parent, label }, is_onward);
            // A skipped successor is work too, and one expansion can be nothing else for long.
            self.pacer.spend(usize::from(!is_onward))?;
            if self.batch.len() == BATCH { self.flush() } else { Ok(()) }
        })
    }

    /// Enters the batch in the table, and opens the nodes that are new or nearer than they were.
    #[inline(never)]
    fn flush(&mut self) -> Result<(), Stop> {
        let (generated, opened, mut count) = (self.batch.len(), &mut self.opened, 0);
        self.nodes.insert_all(&mut self.batch, self.budget, |nodes, number, arrival| {
            opened[count % BATCH] = number as u32;
            count += usize::from(number == arrival);
            if nodes[arrival].label < nodes[number].label {
                nodes.swap(number, arrival);
                count += 1;
            }
        })?;
        self.unestimated.make_room(count)?;
        self.unestimated.extend_from_slice(&opened[..count]);
        self.statistics.generated += generated as u64;
        self.pacer.spend(generated)
    }

    fn path(&self, goal: u32) -> Vec<S::State> {
        let node = |number: u32| &self.nodes.states()[number as usize];
        let nodes = std::iter::successors(Some(node(goal)), |child| {
            (child.depth() > 0).then(|| node(child.parent))
        });
        let mut path: Vec<_> = nodes.map(|node| node.state.clone()).collect();
        path.reverse();
        path
    }
}
