//! What the engines need to know of a problem.

use std::hash::Hash;
use std::ops::ControlFlow;

/// States, and the moves between them. Every move costs 1, and need not be reversible.
///
/// ```
/// use std::ops::ControlFlow;
/// use bothways_search::Space;
///
/// /// Eight lamps in a byte; a move switches two neighbours.
/// struct Lamps;
///
/// impl Space for Lamps {
///     type State = u8;
///
///     fn successors(&self, lit: &u8, visit: impl FnMut(u8) -> ControlFlow<()>) -> ControlFlow<()> {
///         (0..7).map(|lamp| lit ^ (0b11 << lamp)).try_for_each(visit)
///     }
/// }
/// ```
pub trait Space: Sync {
    /// A position. The engines store it by value, so the smaller the better.
    type State: Clone + Eq + Hash + Send + Sync;

    /// Hands each state one move from `state` to `visit`, and stops as soon as `visit` breaks.
    /// Repeats are harmless. The same state must always give the same successors.
    fn successors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::State) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// The bytes that a state owns on the heap, so that the memory limit counts them.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// About how many states an engine handles between two polls of its budget. Lower it if a
    /// successor or its estimate takes more than a few microseconds.
    fn poll_interval(&self) -> usize {
        1024
    }
}

/// A space that can also be searched from its goal.
pub trait Backward: Space {
    /// Hands each state that has `state` as a successor to `visit`. Where every move can be
    /// undone, this is [`Space::successors`].
    fn predecessors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::State) -> ControlFlow<()>,
    ) -> ControlFlow<()>;
}

/// A space whose states can be numbered, so that one bit marks a state as visited. The engines in
/// [`ranked`](crate::ranked) use it.
pub trait Ranked: Space {
    /// Every rank is below this.
    fn ranks(&self) -> usize;

    /// A number that no other state has.
    fn rank(&self, state: &Self::State) -> usize;
}

/// The estimate of a state from which no goal can be reached.
pub const DEAD_END: u32 = u32::MAX;

/// A lower bound on the moves left. Any `Fn(&State) -> u32` is one.
pub trait Heuristic<State> {
    /// At most the fewest moves from `state` to a goal, or [`DEAD_END`] if there is no way. It need
    /// not be consistent, but an estimate that is too high makes the engines' proofs false.
    fn estimate(&self, state: &State) -> u32;
}

impl<State, F: Fn(&State) -> u32> Heuristic<State> for F {
    #[inline]
    fn estimate(&self, state: &State) -> u32 {
        self(state)
    }
}

/// A space with every move turned round.
pub(crate) struct Reversed<'a, S>(pub &'a S);

impl<S: Backward> Space for Reversed<'_, S> {
    type State = S::State;

    #[inline]
    fn successors(
        &self,
        state: &S::State,
        visit: impl FnMut(S::State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.0.predecessors(state, visit)
    }

    fn poll_interval(&self) -> usize {
        self.0.poll_interval()
    }
}
