//! The breadth-first layers around one state.
//!
//! States are stored in the order of their discovery, so a layer is a range of them, and no state
//! needs a link to its parent: a mark for each batch says where to look for the parent again.

mod batch;
mod growth;
mod parallel;

use std::hash::Hash;
use std::ops::{ControlFlow, Range};

use crate::buffer::Buffer;
use crate::table::{Hashed, Table};
use crate::{Budget, Space, Statistics, Stop};
use batch::Halt;
use growth::{Growth, Mark};

/// Every state within some number of moves of a root: one side of a two-way search. Use it with
/// [`meet`](crate::meet) when [`bidirectional`](crate::bidirectional) does not fit, for instance to
/// prune each layer differently.
///
/// After a method has returned a [`Stop`], the layers must not grow again.
pub struct Layers<State, T = Hashed<State>> {
    table: T,
    marks: Buffer<Mark>,
    /// The number of the first state of each layer but the root's.
    layer_starts: Buffer<usize>,
    frontier: Range<usize>,
    /// In a two-way search, the frontier of the side that rests.
    resting: Range<usize>,
    statistics: Statistics,
    /// Kept between layers, since in a small search allocating it anew would show.
    batch: Vec<State>,
}

impl<State: Clone + Eq + Hash + Send + Sync> Layers<State> {
    /// The layer of `root` alone, in a hashed table.
    pub fn new(
        space: &impl Space<State = State>,
        root: State,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        Self::in_table(Hashed::new(space.heap_bytes(), budget), root, budget)
    }

    /// The fewest moves from the root to `state`, if it is in any layer.
    #[inline]
    pub fn depth_of(&self, state: &State) -> Option<u32> {
        let number = self.table.find(state)? as usize;
        Some(self.layer_starts.partition_point(|&start| start <= number) as u32)
    }
}

impl<State: Clone + Eq + Send + Sync, T: Table<State>> Layers<State, T> {
    pub(crate) fn in_table(mut table: T, root: State, budget: &Budget) -> Result<Self, Stop> {
        let mut batch = vec![root];
        table.admit(&mut batch, budget)?;
        let statistics = Statistics { stored: 1, ..Statistics::default() };
        budget.count(statistics);
        Ok(Self {
            table,
            marks: Buffer::new(budget),
            frontier: 0..1,
            resting: 0..0,
            layer_starts: Buffer::new(budget),
            statistics,
            batch,
        })
    }

    /// The states of the outermost layer. There are none once the space is exhausted.
    pub fn frontier(&self) -> &[State] {
        &self.table.states()[self.frontier.clone()]
    }

    /// The number of moves from the root to the frontier.
    pub fn depth(&self) -> u32 {
        self.layer_starts.len() as u32
    }

    /// The work done so far.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// Adds the next layer.
    pub fn grow(&mut self, space: &impl Space<State = State>, budget: &Budget) -> Result<(), Stop> {
        self.grow_until(space, |_| false, false, budget).map(drop)
    }

    /// Adds the next layer, or stops at its first state that is a target or meets the resting side,
    /// and returns the path from the root to that state. No earlier layer may hold a target.
    ///
    /// If the layer is the `last` that will be asked for, it is searched but not stored.
    pub(crate) fn grow_until(
        &mut self,
        space: &impl Space<State = State>,
        is_target: impl Fn(&State) -> bool + Sync,
        last: bool,
        budget: &Budget,
    ) -> Result<Option<Vec<State>>, Stop> {
        let (parents, first) = (self.frontier.clone(), self.table.states().len());
        let mut work = Statistics::default();
        let Self { table, marks, statistics, batch, .. } = self;
        let branching = (statistics.generated / statistics.expanded.max(1)).max(1) as usize;
        let mut growth = Growth { table, marks, is_target: &is_target, last, budget };
        let result = if parents.len().saturating_mul(branching) >= parallel::LEAST_SUCCESSORS
            && let Some(pool) = budget.pool()
        {
            growth.expand_on(pool, space, parents, branching, &mut work)
        } else {
            batch::expand(space, parents, std::mem::take(batch), &mut growth, &mut work, budget)
                .map(|emptied| *batch = emptied)
        };
        work.stored = (self.table.states().len() - first) as u64;
        self.statistics = self.statistics + work;
        budget.count(work);
        match result {
            Ok(()) => {
                if !last {
                    self.layer_starts.try_push(first)?;
                    self.frontier = first..self.table.states().len();
                }
                Ok(None)
            }
            Err(Halt::Reached { target, first_parent }) => {
                let mut path = self.path(space, self.parent(space, &target, first_parent));
                path.push(target);
                Ok(Some(path))
            }
            Err(Halt::Stopped(stop)) => Err(stop),
        }
    }

    /// A shortest path from the root to `state`, if that is in any layer. `space` must have every
    /// move that the layers were grown with.
    pub fn path_to(&self, space: &impl Space<State = State>, state: &State) -> Option<Vec<State>> {
        // Searches meet in their outermost layers, so the state is near the end.
        let number = self.table.states().iter().rposition(|other| other == state)?;
        Some(self.path(space, number))
    }

    /// Frees what only paths need. None can be asked for afterwards.
    pub(crate) fn forget_inner_layers(&mut self) {
        let dropped = self.table.forget(self.frontier.start);
        self.frontier = self.frontier.start - dropped..self.frontier.end - dropped;
        self.marks.clear();
    }

    fn path(&self, space: &impl Space<State = State>, mut number: usize) -> Vec<State> {
        let mut path = Vec::with_capacity(self.layer_starts.len() + 2);
        loop {
            let state = &self.table.states()[number];
            path.push(state.clone());
            // Only roots come before the first mark.
            let marks = self.marks.partition_point(|mark| mark.first_child <= number);
            let Some(mark) = self.marks[..marks].last() else { break };
            number = self.parent(space, state, mark.first_parent);
        }
        path.reverse();
        path
    }

    /// The first state from `first` on that has `child` as a successor.
    fn parent(&self, space: &impl Space<State = State>, child: &State, first: usize) -> usize {
        let seek = |successor: State| {
            if successor == *child { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut candidates = self.table.states()[first..].iter();
        let offset = candidates.position(|state| space.successors(state, seek).is_break());
        first + offset.expect("a state must always give the same successors")
    }
}

/// Both sides of a two-way search, in one table.
impl<State: Clone + Eq + Send + Sync, T: Table<State>> Layers<State, T> {
    /// Rests this side, and begins another at `root` in the same table. Says whether that is the
    /// first side's root too.
    pub(crate) fn add_side(&mut self, root: State, budget: &Budget) -> Result<bool, Stop> {
        self.turn();
        self.batch.push(root);
        let meeting = self.table.admit(&mut self.batch, budget)?;
        self.frontier = 1..self.table.states().len();
        let root = Statistics { stored: self.frontier.len() as u64, ..Statistics::default() };
        self.statistics = self.statistics + root;
        budget.count(root);
        Ok(meeting.is_some())
    }

    /// Swaps the growing side and the resting one.
    pub(crate) fn turn(&mut self) {
        std::mem::swap(&mut self.frontier, &mut self.resting);
        self.table.turn(self.resting.clone());
    }

    pub(crate) fn resting_frontier(&self) -> &[State] {
        &self.table.states()[self.resting.clone()]
    }

    /// The path from the resting side's root to `meeting`, by the moves of that side.
    pub(crate) fn resting_path(
        &self,
        space: &impl Space<State = State>,
        meeting: &State,
    ) -> Vec<State> {
        let place = self.resting_frontier().iter().position(|state| state == meeting);
        self.path(space, self.resting.start + place.expect("sides meet in their outermost layers"))
    }
}
