//! A* for moves of unit cost.
//!
//! The bound rises through the values of depth + estimate, with a stack of waiting states for each.
//! All states within the bound are expanded before it rises, so it is a proven lower bound at every
//! moment. Taking the deepest first heads for the goal, and a state is estimated only when its turn
//! comes, so most of those generated under the last bound never are. A state that is reached again
//! by a shorter path is reopened, so the heuristic need not be consistent.

use std::hash::{Hash, Hasher};

use super::try_successors;
use crate::budget::Pacer;
use crate::buffer::{Buffer, push_if};
use crate::table::{BATCH, Hashed, Places};
use crate::{Budget, DEAD_END, Heuristic, Search, Space, Statistics, Stop};

/// A round takes one more state for each so many expanded so far. A short search thus dives straight
/// for the goal, and a long one works in batches.
const PATIENCE: usize = 48;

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
        batch: Vec::with_capacity(BATCH),
        scratch: [0; BATCH],
        unestimated: Buffer::new(budget),
        due: Buffer::new(budget),
        later: Vec::new(),
        bound: 0,
        statistics: Statistics::default(),
    };
    let end = search.run(start, is_goal, heuristic);
    let stored = search.nodes.states().len() as u64;
    Search::new(end, search.bound, Statistics { stored, ..search.statistics })
}

/// A state and the best known way to it. Nodes are equal when their states are.
#[derive(Clone)]
struct Node<State> {
    state: State,
    parent: u32,
    /// Twice the depth, plus 1 until the state has been expanded at that depth.
    label: u32,
}

impl<State> Node<State> {
    fn depth(&self) -> u32 {
        self.label / 2
    }

    fn is_open(&self) -> bool {
        self.label % 2 == 1
    }
}

impl<State: PartialEq> PartialEq for Node<State> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<State: Eq> Eq for Node<State> {}

impl<State: Hash> Hash for Node<State> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

struct Astar<'a, S: Space> {
    space: &'a S,
    budget: &'a Budget,
    pacer: Pacer<'a>,
    nodes: Hashed<Node<S::State>>,
    /// Successors not yet looked up.
    batch: Vec<Node<S::State>>,
    scratch: [u32; BATCH],
    unestimated: Buffer<u32>,
    /// Nodes that are known to be within the bound.
    due: Buffer<u32>,
    /// The other nodes by their depth + estimate, highest first.
    later: Vec<(u32, Buffer<u32>)>,
    bound: u32,
    statistics: Statistics,
}

impl<S: Space> Astar<'_, S> {
    fn run(
        &mut self,
        start: S::State,
        is_goal: impl Fn(&S::State) -> bool,
        heuristic: impl Heuristic<S::State>,
    ) -> Result<Option<Vec<S::State>>, Stop> {
        self.nodes.make_room(1, self.budget)?;
        self.unestimated
            .try_push(self.nodes.insert(Node { state: start, parent: 0, label: 1 }).0)?;
        let largest_round = self.space.poll_interval().clamp(1, BATCH);
        loop {
            let round = (1 + self.statistics.expanded as usize / PATIENCE).min(largest_round);
            let waiting = self.due.len();
            self.estimate(round, &heuristic)?;
            // Older nodes wait until the newer ones, which are deeper, have had their turn.
            let turns = if self.unestimated.is_empty() { round } else { self.due.len() - waiting };
            for _ in 0..turns {
                let Some(number) = self.due.pop() else { break };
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
            if self.unestimated.is_empty() && self.due.is_empty() {
                let Some(next) = self.later.pop() else { return Ok(None) };
                (self.bound, self.due) = next;
                self.budget.report(self.bound, None);
                self.budget.allow(self.bound)?;
                self.sort_due()?;
            }
        }
    }

    /// Puts the deepest due nodes on top: under the last bound they are the nearest to a goal.
    fn sort_due(&mut self) -> Result<(), Stop> {
        let depth = |number: u32| self.nodes.states()[number as usize].depth() as usize;
        let deepest = self.due.iter().map(|&number| depth(number)).max().unwrap_or(0);
        let mut starts = vec![0; deepest + 2];
        self.due.iter().for_each(|&number| starts[depth(number) + 1] += 1);
        (1..starts.len()).for_each(|depth| starts[depth] += starts[depth - 1]);
        let mut sorted = Buffer::new(self.budget);
        sorted.make_room(self.due.len())?;
        sorted.resize(self.due.len(), 0);
        for &number in self.due.iter() {
            let start = &mut starts[depth(number)];
            sorted[*start] = number;
            *start += 1;
        }
        self.due = sorted;
        Ok(())
    }

    /// Estimates the `count` newest nodes, and files each as due or for later.
    fn estimate(&mut self, count: usize, heuristic: &impl Heuristic<S::State>) -> Result<(), Stop> {
        let Self { nodes, unestimated, due, later, scratch, budget, .. } = self;
        let (bound, first) = (self.bound, unestimated.len().saturating_sub(count));
        let (numbers, nodes) = (&unestimated[first..], nodes.states());
        let totals = &mut scratch[..numbers.len()];
        for (total, node) in
            totals.iter_mut().zip(numbers.iter().map(|&number| &nodes[number as usize]))
        {
            *total = heuristic.estimate(&node.state).saturating_add(node.depth());
        }
        let file = |stack: &mut Buffer<u32>, places: Places| {
            stack.make_room(numbers.len())?;
            places.for_each(|place| stack.push(numbers[place]));
            Ok(())
        };
        file(due, Places::of(totals.len(), |place| totals[place] <= bound))?;
        // Few distinct totals turn up, so they are filed one total at a time.
        let next_above =
            |floor| totals.iter().map(|&total| if total > floor { total } else { DEAD_END }).min();
        let mut total = bound;
        while let Some(next) = next_above(total).filter(|&next| next != DEAD_END) {
            total = next;
            let stack =
                later.binary_search_by(|(other, _)| total.cmp(other)).unwrap_or_else(|stack| {
                    later.insert(stack, (total, Buffer::new(budget)));
                    stack
                });
            file(&mut later[stack].1, Places::of(totals.len(), |place| totals[place] == total))?;
        }
        unestimated.truncate(first);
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
            if self.batch.len() == BATCH { self.flush() } else { Ok(()) }
        })
    }

    /// Enters the batch in the table, and opens the nodes that are new or nearer than they were.
    #[inline(never)]
    fn flush(&mut self) -> Result<(), Stop> {
        let places = self.sift();
        let Self { nodes, batch, unestimated, .. } = self;
        let arrivals = &batch[..];
        nodes.make_room(arrivals.len(), self.budget)?;
        unestimated.make_room(arrivals.len())?;
        places.for_each(|place| {
            let arrival = &arrivals[place];
            let (number, is_new) = nodes.insert(arrival.clone());
            if is_new {
                unestimated.push(number);
            } else if arrival.label < nodes.states()[number as usize].label {
                nodes.states_mut()[number as usize].clone_from(arrival);
                unestimated.push(number);
            }
        });
        let generated = batch.drain(..).len();
        self.statistics.generated += generated as u64;
        self.pacer.spend(generated)
    }

    /// The places in the batch of the nodes that may be new or nearer than they were.
    #[inline(always)]
    fn sift(&mut self) -> Places {
        let (arrivals, known) = (&self.batch[..], self.nodes.states());
        // With few repeats to remove and no cache misses to overlap, sifting gains nothing.
        if self.nodes.is_cached() && self.statistics.generated as usize <= known.len() * 5 / 4 {
            return Places::all(arrivals.len());
        }
        self.nodes.guess(arrivals, &mut self.scratch);
        Places::of(arrivals.len(), |place| {
            let (arrival, guess) = (&arrivals[place], &known[self.scratch[place % BATCH] as usize]);
            (arrival.label < guess.label) | (arrival != guess)
        })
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
