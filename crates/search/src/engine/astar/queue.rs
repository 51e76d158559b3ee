//! The nodes that wait to be expanded, by number, filed under their depth + estimate.

use crate::buffer::{Buffer, push_if};
use crate::table::{BATCH, Places};
use crate::{Budget, DEAD_END, Stop};

/// A stack for each total, which takes the place of a heap as totals are small whole numbers.
pub struct Queue<'a> {
    /// No node with a higher total has been due yet.
    pub bound: u32,
    /// The nodes within the bound.
    pub due: Buffer<u32>,
    /// The nodes past the bound that have not been filed yet, with their totals.
    unfiled: Buffer<(u32, u32)>,
    /// The other nodes by their total, highest first.
    later: Vec<(u32, Buffer<u32>)>,
    budget: &'a Budget,
}

impl<'a> Queue<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            bound: 0,
            due: Buffer::new(budget),
            unfiled: Buffer::new(budget),
            later: Vec::new(),
            budget,
        }
    }

    /// Adds up to a batch of nodes. Those past the bound are filed once a batch of them has come.
    #[inline]
    pub fn add(&mut self, numbers: &[u32], total: impl Fn(u32) -> u32) -> Result<(), Stop> {
        if self.unfiled.len() + numbers.len() > BATCH {
            self.file()?;
        }
        self.due.make_room(numbers.len())?;
        self.unfiled.make_room(numbers.len())?;
        for &number in numbers {
            let total = total(number);
            push_if(&mut self.due, number, total <= self.bound);
            push_if(&mut self.unfiled, (number, total), total > self.bound);
        }
        Ok(())
    }

    /// Files the unfiled nodes under their totals, and drops the dead ends.
    fn file(&mut self) -> Result<(), Stop> {
        let mut filed = self.bound;
        // Few distinct totals turn up, and a pass for each needs no branch on a node's own.
        loop {
            let Self { unfiled, later, budget, .. } = self;
            let unfiled = &unfiled[..];
            let totals =
                unfiled.iter().map(|&(_, total)| if total > filed { total } else { DEAD_END });
            filed = totals.fold(DEAD_END, u32::min);
            if filed == DEAD_END {
                self.unfiled.clear();
                return Ok(());
            }
            let found = later.binary_search_by(|(other, _)| filed.cmp(other));
            let place = found.unwrap_or_else(|place| {
                later.insert(place, (filed, Buffer::new(budget)));
                place
            });
            let stack = &mut later[place].1;
            stack.make_room(unfiled.len())?;
            Places::of(unfiled.len(), |place| unfiled[place].1 == filed)
                .for_each(|place| stack.push(unfiled[place].0));
        }
    }

    /// Raises the bound to the least total that waits, once no node is due. The deepest come
    /// first, because under the last bound they are the nearest to a goal.
    pub fn raise_bound(&mut self, depth: impl Fn(u32) -> usize) -> Result<Option<u32>, Stop> {
        self.file()?;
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
}
