//! The nodes that wait to be expanded, by number, filed under their depth + estimate.

use crate::buffer::Buffer;
use crate::table::Places;
use crate::{Budget, DEAD_END, Stop};

/// A stack for each total, which takes the place of a heap as totals are small whole numbers.
pub struct Queue<'a> {
    /// No node with a higher total has been due yet.
    pub bound: u32,
    /// The nodes within the bound.
    pub due: Buffer<u32>,
    /// The other nodes by their total, highest first.
    later: Vec<(u32, Buffer<u32>)>,
    budget: &'a Budget,
}

impl<'a> Queue<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { bound: 0, due: Buffer::new(budget), later: Vec::new(), budget }
    }

    /// Files a batch of nodes under their totals, and drops the dead ends.
    #[inline]
    pub fn file(&mut self, numbers: &[u32], totals: &[u32]) -> Result<(), Stop> {
        let push = |stack: &mut Buffer<u32>, places: Places| {
            stack.make_room(numbers.len())?;
            places.for_each(|place| stack.push(numbers[place]));
            Ok(())
        };
        let mut filed = self.bound;
        push(&mut self.due, Places::of(totals.len(), |place| totals[place] <= filed))?;
        // Few distinct totals turn up, and a pass for each needs no branch on a node's own.
        loop {
            let unfiled = totals.iter().map(|&total| if total > filed { total } else { DEAD_END });
            filed = unfiled.fold(DEAD_END, u32::min);
            if filed == DEAD_END {
                return Ok(());
            }
            push(self.stack(filed), Places::of(totals.len(), |place| totals[place] == filed))?;
        }
    }

    /// Raises the bound to the least total that waits, once no node is due. The deepest come
    /// first, because under the last bound they are the nearest to a goal.
    pub fn raise_bound(&mut self, depth: impl Fn(u32) -> usize) -> Result<Option<u32>, Stop> {
        let Some((bound, numbers)) = self.later.pop() else { return Ok(None) };
        self.bound = bound;
        let depths = numbers.iter().map(|&number| depth(number));
        let mut starts = vec![0; depths.clone().max().unwrap_or(0) + 2];
        depths.clone().for_each(|depth| starts[depth + 1] += 1);
        (1..starts.len()).for_each(|depth| starts[depth] += starts[depth - 1]);
        self.due.make_room(numbers.len())?;
        self.due.resize(numbers.len(), 0);
        for (&number, depth) in numbers.iter().zip(depths) {
            self.due[starts[depth]] = number;
            starts[depth] += 1;
        }
        Ok(Some(bound))
    }

    #[inline]
    fn stack(&mut self, total: u32) -> &mut Buffer<u32> {
        let found = self.later.binary_search_by(|(other, _)| total.cmp(other));
        let place = found.unwrap_or_else(|place| {
            self.later.insert(place, (total, Buffer::new(self.budget)));
            place
        });
        &mut self.later[place].1
    }
}
