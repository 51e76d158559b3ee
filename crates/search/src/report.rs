//! What an engine returns.

use std::ops::Add;

use crate::{Length, Outcome};

/// The result of an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search<State> {
    /// The path found and the bound proved.
    pub outcome: Outcome<Path<State>>,
    /// What it took. [`Budget`](crate::Budget) has the time and the peak memory.
    pub statistics: Statistics,
}

/// The states from a start to a goal, both included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<State>(pub(crate) Vec<State>);

impl<State> Path<State> {
    /// The states, start first. There is one more than there are moves.
    pub fn states(&self) -> &[State] {
        &self.0
    }

    /// The states, by value.
    pub fn into_states(self) -> Vec<State> {
        self.0
    }
}

impl<State> Length for Path<State> {
    fn length(&self) -> u32 {
        self.0.len() as u32 - 1
    }
}

/// Counts of the work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// States whose successors were asked for.
    pub expanded: u64,
    /// Successors generated, repeats included. A* leaves out those that only undo the last move.
    pub generated: u64,
    /// States entered in the visited tables.
    pub stored: u64,
}

impl Add for Statistics {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            expanded: self.expanded + other.expanded,
            generated: self.generated + other.generated,
            stored: self.stored + other.stored,
        }
    }
}
