//! The breadth-first layers around one state.
//!
//! States are stored in the order of their discovery, so a layer is a range of them, and no state
//! needs a link to its parent: a mark for each batch says where to look for the parent again.

mod batch;
mod parallel;

use std::hash::Hash;
use std::ops::{ControlFlow, Range};

use crate::buffer::Buffer;
use crate::table::{Hashed, Table};
use crate::{Budget, Space, Statistics, Stop};
use batch::{Halt, Sink};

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
    frontier_start: usize,
    statistics: Statistics,
    root: State,
    /// Kept between layers, since in a small search allocating it anew would show.
    batch: Vec<State>,
}

/// The states from `first_child` up to the next mark are successors of `first_parent` and the few
/// states after it.
struct Mark {
    first_child: usize,
    first_parent: usize,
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
        let mut batch = vec![root.clone()];
        table.admit(&mut batch, budget)?;
        let statistics = Statistics { stored: 1, ..Statistics::default() };
        Ok(Self {
            table,
            marks: Buffer::new(budget),
            frontier_start: 0,
            layer_starts: Buffer::new(budget),
            statistics,
            root,
            batch,
        })
    }

    /// The states of the outermost layer. There are none once the space is exhausted.
    pub fn frontier(&self) -> &[State] {
        &self.table.states()[self.frontier_start..]
    }

    /// The number of moves from the root to the frontier.
    pub fn depth(&self) -> u32 {
        self.layer_starts.len() as u32
    }

    /// The place in `batch` of the first state that is in any layer.
    pub(crate) fn first_known(&self, batch: &[State]) -> Option<usize> {
        self.table.first_known(batch)
    }

    /// The work done so far.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// Adds the next layer.
    pub fn grow(&mut self, space: &impl Space<State = State>, budget: &Budget) -> Result<(), Stop> {
        self.grow_until(space, |_| None, false, budget).map(drop)
    }

    /// Adds the next layer, or stops at the first target that `find_target` sees in a batch of it
    /// and returns the path from the root to that state. No earlier layer may hold a target.
    ///
    /// If the layer is the `last` that will be asked for, it is searched but not stored.
    pub(crate) fn grow_until(
        &mut self,
        space: &impl Space<State = State>,
        find_target: impl Fn(&[State]) -> Option<usize> + Sync,
        last: bool,
        budget: &Budget,
    ) -> Result<Option<Vec<State>>, Stop> {
        let parents = self.frontier_start..self.table.states().len();
        let mut work = Statistics::default();
        let mut growth = Growth { layers: self, find_target: &find_target, last, budget };
        let result = growth.expand(space, parents.clone(), &mut work);
        work.stored = (self.table.states().len() - parents.end) as u64;
        self.statistics = self.statistics + work;
        match result {
            Ok(()) => {
                if !last {
                    self.layer_starts.try_push(parents.end)?;
                    self.frontier_start = parents.end;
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
        self.frontier_start -= self.table.forget(self.frontier_start);
        self.marks.clear();
    }

    fn path(&self, space: &impl Space<State = State>, mut number: usize) -> Vec<State> {
        let mut path = Vec::with_capacity(self.layer_starts.len() + 2);
        while number != 0 {
            let state = &self.table.states()[number];
            let mark = self.marks.partition_point(|mark| mark.first_child <= number) - 1;
            number = self.parent(space, state, self.marks[mark].first_parent);
            path.push(state.clone());
        }
        path.push(self.root.clone());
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

/// A layer in the making.
struct Growth<'a, State, T, F> {
    layers: &'a mut Layers<State, T>,
    find_target: &'a F,
    last: bool,
    budget: &'a Budget,
}

impl<State, T, F> Growth<'_, State, T, F>
where
    State: Clone + Send + Sync,
    T: Table<State>,
    F: Fn(&[State]) -> Option<usize> + Sync,
{
    fn expand(
        &mut self,
        space: &impl Space<State = State>,
        parents: Range<usize>,
        work: &mut Statistics,
    ) -> Result<(), Halt<State>> {
        let Statistics { expanded, generated, .. } = self.layers.statistics;
        let branching = (generated / expanded.max(1)).max(1) as usize;
        if parents.len().saturating_mul(branching) >= parallel::LEAST_SUCCESSORS
            && let Some(pool) = self.budget.pool()
        {
            return self.expand_on(pool, space, parents, branching, work);
        }
        let batch = std::mem::take(&mut self.layers.batch);
        self.layers.batch = batch::expand(space, parents, batch, self, work, self.budget)?;
        Ok(())
    }
}

impl<State, T, F> Sink<State> for Growth<'_, State, T, F>
where
    State: Clone,
    T: Table<State>,
    F: Fn(&[State]) -> Option<usize>,
{
    #[inline]
    fn parent(&self, number: usize) -> State {
        self.layers.table.states()[number].clone()
    }

    fn take(&mut self, batch: &mut Vec<State>, first_parent: usize) -> Result<(), Halt<State>> {
        let Layers { table, marks, .. } = &mut *self.layers;
        let first_child = table.states().len();
        if !self.last {
            table.admit(batch, self.budget)?;
        }
        let new = &table.states()[first_child..];
        if !new.is_empty() {
            marks.try_push(Mark { first_child, first_parent })?;
        }
        let candidates = if self.last { &batch[..] } else { new };
        let target = (self.find_target)(candidates).map(|place| candidates[place].clone());
        batch.clear();
        target.map_or(Ok(()), |target| Err(Halt::Reached { target, first_parent }))
    }
}
