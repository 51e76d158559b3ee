//! Counts the states at each distance from a start.

use crate::table::{Hashed, Table};
use crate::{Budget, Layers, Space, Statistics, Stop};

/// The sizes of the breadth-first layers around a state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The number of states at each distance, from 0. Only whole layers are listed.
    pub layers: Vec<u64>,
    /// What ended the count early; `None` if every reachable state was counted.
    pub stop: Option<Stop>,
    /// What it took.
    pub statistics: Statistics,
}

impl Census {
    /// The number of states in all the layers.
    pub fn total(&self) -> u64 {
        self.layers.iter().sum()
    }
}

/// Counts the states at each distance from `start`, up to the budget's depth.
///
/// ```
/// use bothways_search::{Budget, census, from_fn};
///
/// let cube = from_fn(|&corner: &u8| [corner ^ 1, corner ^ 2, corner ^ 4]);
/// assert_eq!(census(&cube, 0, &Budget::unlimited()).layers, [1, 3, 3, 1]);
/// ```
pub fn census<S: Space>(space: &S, start: S::State, budget: &Budget) -> Census {
    count(space, Hashed::new(space.heap_bytes(), budget), start, budget)
}

pub(super) fn count<S: Space>(
    space: &S,
    table: impl Table<S::State>,
    start: S::State,
    budget: &Budget,
) -> Census {
    let mut census = Census::default();
    let count = || {
        let mut layers = Layers::in_table(table, start, budget)?;
        while !layers.frontier().is_empty() {
            census.layers.push(layers.frontier().len() as u64);
            layers.forget_inner_layers();
            budget.allow(layers.depth() + 1)?;
            let grown = layers.grow(space, budget);
            census.statistics = layers.statistics();
            grown?;
        }
        Ok(())
    };
    let stop = count().err();
    Census { stop, ..census }
}
