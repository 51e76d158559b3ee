//! Gathers successors into batches, and polls the budget between them.

use std::ops::{ControlFlow, Range};

use crate::budget::Pacer;
use crate::table::BATCH;
use crate::{Budget, Space, Statistics, Stop};

/// Why an expansion ended early.
pub enum Halt<State> {
    /// A target turned up among the successors of `first_parent` and the states after it.
    Reached { target: State, first_parent: usize },
    /// The budget ran out.
    Stopped(Stop),
}

impl<State> From<Stop> for Halt<State> {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Holds the states to expand, and takes their successors.
pub trait Sink<State> {
    fn parent(&self, number: usize) -> State;

    /// Empties `batch`, whose states are successors of `first_parent` and the states after it.
    fn take(&mut self, batch: &mut Vec<State>, first_parent: usize) -> Result<(), Halt<State>>;
}

/// The successors that wait for a sink.
struct Batch<'a, State, K> {
    states: Vec<State>,
    first_parent: usize,
    sink: &'a mut K,
    pacer: Pacer<'a>,
    statistics: &'a mut Statistics,
}

impl<State, K: Sink<State>> Batch<'_, State, K> {
    /// Hands the successors over, part-way through those of `parent`.
    #[inline(never)]
    fn flush(&mut self, parent: usize) -> Result<(), Halt<State>> {
        let (generated, expanded) = (self.states.len(), parent - self.first_parent);
        self.statistics.generated += generated as u64;
        self.statistics.expanded += expanded as u64;
        self.sink.take(&mut self.states, std::mem::replace(&mut self.first_parent, parent))?;
        Ok(self.pacer.spend(generated + expanded)?)
    }
}

/// Sends the successors of `parents` to `sink` by way of `states`, which is empty, and hands that back.
#[inline(never)]
pub fn expand<S: Space>(
    space: &S,
    parents: Range<usize>,
    mut states: Vec<S::State>,
    sink: &mut impl Sink<S::State>,
    statistics: &mut Statistics,
    budget: &Budget,
) -> Result<Vec<S::State>, Halt<S::State>> {
    let size = space.poll_interval().clamp(1, BATCH);
    states.reserve(size);
    let pacer = Pacer::new(budget, space.poll_interval());
    let mut batch = Batch { states, first_parent: parents.start, sink, pacer, statistics };
    for parent in parents.clone() {
        // States without successors take time too.
        if parent - batch.first_parent >= size {
            batch.flush(parent)?;
        }
        let mut result = Ok(());
        let _ = space.successors(&batch.sink.parent(parent), |successor| {
            batch.states.push(successor);
            if batch.states.len() >= size
                && let Err(halt) = batch.flush(parent)
            {
                result = Err(halt);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        result?;
    }
    batch.flush(parents.end)?;
    Ok(batch.states)
}
