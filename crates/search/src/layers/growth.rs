//! Takes the successors of a frontier into the next layer.

use std::ops::Range;

use super::batch::{self, Halt, Sink};
use super::{Layers, Mark, parallel};
use crate::table::Table;
use crate::{Budget, Space, Statistics};

/// A layer in the making.
pub struct Growth<'a, State, T, F> {
    pub layers: &'a mut Layers<State, T>,
    pub is_target: &'a F,
    pub last: bool,
    pub budget: &'a Budget,
}

impl<State, T, F> Growth<'_, State, T, F>
where
    State: Clone + Send + Sync,
    T: Table<State>,
    F: Fn(&State) -> bool + Sync,
{
    pub fn expand(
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
    F: Fn(&State) -> bool,
{
    #[inline]
    fn parent(&self, number: usize) -> State {
        self.layers.table.states()[number].clone()
    }

    fn take(&mut self, batch: &mut Vec<State>, first_parent: usize) -> Result<(), Halt<State>> {
        let Layers { table, marks, .. } = &mut *self.layers;
        let target = if self.last {
            batch.drain(..).find(|state| (self.is_target)(state) || table.is_meeting(state))
        } else {
            let first_child = table.states().len();
            let meeting = table.admit(batch, self.budget)?;
            let new = &table.states()[first_child..];
            if !new.is_empty() {
                marks.try_push(Mark { first_child, first_parent })?;
            }
            meeting.or_else(|| new.iter().find(|state| (self.is_target)(state)).cloned())
        };
        target.map_or(Ok(()), |target| Err(Halt::Reached { target, first_parent }))
    }
}
