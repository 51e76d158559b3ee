//! Takes the successors of a frontier into the next layer.

use super::batch::{Halt, Sink};
use crate::Budget;
use crate::buffer::Buffer;
use crate::table::Table;

/// The states from `first_child` up to the next mark are successors of `first_parent` and the few
/// states after it.
pub struct Mark {
    pub first_child: usize,
    pub first_parent: usize,
}

/// A layer in the making.
pub struct Growth<'a, T, F> {
    pub table: &'a mut T,
    pub marks: &'a mut Buffer<Mark>,
    pub is_target: &'a F,
    pub last: bool,
    pub budget: &'a Budget,
}

impl<State, T, F> Sink<State> for Growth<'_, T, F>
where
    State: Clone,
    T: Table<State>,
    F: Fn(&State) -> bool,
{
    #[inline]
    fn parent(&self, number: usize) -> State {
        self.table.states()[number].clone()
    }

    fn take(&mut self, batch: &mut Vec<State>, first_parent: usize) -> Result<(), Halt<State>> {
        let Self { table, marks, .. } = self;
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
