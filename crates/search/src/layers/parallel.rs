//! Expands a layer on several threads.
//!
//! In each round the threads generate successors and sift out those that the table already has,
//! which is nearly all of them. One thread then admits the rest in their usual order. So the table
//! needs no locks, and the layer comes out exactly as it does on one thread.

use std::ops::Range;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::batch::{self, Halt, Sink};
use super::growth::Growth;
use crate::buffer::Buffer;
use crate::table::{BATCH, Table};
use crate::{Space, Statistics};

/// A layer with fewer successors is done before threads would have started.
pub const LEAST_SUCCESSORS: usize = 1 << 17;
/// The successors of one task: long beside the cost of handing it to a thread.
const TASK_SUCCESSORS: usize = 1 << 13;
/// Tasks for each thread in a round. More even out the load; fewer keep the table up to date.
const TASKS_PER_THREAD: usize = 8;

/// Keeps the successors that may matter.
struct Sieve<'a, State, T, F> {
    table: &'a T,
    /// In a last layer only targets matter; otherwise all new states do.
    only: Option<&'a F>,
    kept: Buffer<State>,
}

impl<State: Clone, T: Table<State>, F: Fn(&State) -> bool> Sink<State> for Sieve<'_, State, T, F> {
    #[inline]
    fn parent(&self, number: usize) -> State {
        self.table.states()[number].clone()
    }

    fn take(&mut self, batch: &mut Vec<State>, _: usize) -> Result<(), Halt<State>> {
        match self.only {
            Some(is_target) => {
                batch.retain(|state| is_target(state) || self.table.is_meeting(state))
            }
            None => self.table.sift(batch),
        }
        self.kept.make_room(batch.len())?;
        self.kept.append(batch);
        Ok(())
    }
}

impl<T, F> Growth<'_, T, F> {
    pub(super) fn expand_on<State: Clone + Send + Sync>(
        &mut self,
        pool: &ThreadPool,
        space: &impl Space<State = State>,
        parents: Range<usize>,
        branching: usize,
        work: &mut Statistics,
    ) -> Result<(), Halt<State>>
    where
        T: Table<State>,
        F: Fn(&State) -> bool + Sync,
    {
        let task_size = TASK_SUCCESSORS.div_ceil(branching);
        let round_size = task_size * TASKS_PER_THREAD * pool.current_num_threads();
        let (budget, only) = (self.budget, self.last.then_some(self.is_target));
        let mut batch = Vec::with_capacity(BATCH);
        for round in parents.clone().step_by(round_size) {
            let (table, end) = (&*self.table, parents.end.min(round + round_size));
            let sift = |first: usize| {
                let kept = Buffer::with_heap_bytes(space.heap_bytes(), budget);
                let (mut sieve, mut work) = (Sieve { table, only, kept }, Statistics::default());
                let task = first..end.min(first + task_size);
                batch::expand(space, task, Vec::new(), &mut sieve, &mut work, budget)?;
                Ok((first, sieve.kept, work))
            };
            let tasks = (round..end).into_par_iter().step_by(task_size).map(sift);
            for (first, mut kept, done) in
                pool.install(|| tasks.collect::<Result<Vec<_>, Halt<_>>>())?
            {
                *work = *work + done;
                let mut kept = kept.drain(..);
                while kept.len() > 0 {
                    batch.extend(kept.by_ref().take(BATCH));
                    self.take(&mut batch, first)?;
                }
            }
        }
        Ok(())
    }
}
