//! A space made of closures.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use crate::{Backward, Space};

/// The space in which `successors` lists the states one move away.
///
/// ```
/// use bothways_search::{Budget, bfs, from_fn};
///
/// let space = from_fn(|&n: &u32| [n + 1, n * 2]);
/// let search = bfs(&space, 1, |&n| n == 10, &Budget::unlimited());
/// assert_eq!(search.outcome.plan().unwrap().states(), [1, 2, 4, 5, 10]);
/// ```
pub fn from_fn<State, F, I>(successors: F) -> FromFn<State, F>
where
    F: Fn(&State) -> I,
    I: IntoIterator<Item = State>,
{
    FromFn { successors, predecessors: (), heap_bytes: 0, state: PhantomData }
}

/// A [`Space`] made of closures by [`from_fn`].
#[derive(Clone, Debug)]
pub struct FromFn<State, F, P = ()> {
    successors: F,
    predecessors: P,
    heap_bytes: usize,
    state: PhantomData<fn(State)>,
}

impl<State, F, P> FromFn<State, F, P> {
    /// Makes the space [`Backward`]: `predecessors` lists the states from which one move leads to
    /// the given one.
    pub fn with_predecessors<Q, I>(self, predecessors: Q) -> FromFn<State, F, Q>
    where
        Q: Fn(&State) -> I,
        I: IntoIterator<Item = State>,
    {
        let Self { successors, heap_bytes, state, .. } = self;
        FromFn { successors, predecessors, heap_bytes, state }
    }

    /// Sets [`Space::heap_bytes`], for states such as a `Vec` or a `String`.
    #[must_use]
    pub fn with_heap_bytes(self, heap_bytes: usize) -> Self {
        Self { heap_bytes, ..self }
    }
}

impl<State, F, P, I> Space for FromFn<State, F, P>
where
    State: Clone + Eq + Hash + Send + Sync,
    F: Fn(&State) -> I + Sync,
    P: Sync,
    I: IntoIterator<Item = State>,
{
    type State = State;

    #[inline]
    fn successors(
        &self,
        state: &State,
        visit: impl FnMut(State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        (self.successors)(state).into_iter().try_for_each(visit)
    }

    fn heap_bytes(&self) -> usize {
        self.heap_bytes
    }
}

impl<State, F, P, I> Backward for FromFn<State, F, P>
where
    Self: Space<State = State>,
    P: Fn(&State) -> I,
    I: IntoIterator<Item = State>,
{
    #[inline]
    fn predecessors(
        &self,
        state: &State,
        visit: impl FnMut(State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        (self.predecessors)(state).into_iter().try_for_each(visit)
    }
}
