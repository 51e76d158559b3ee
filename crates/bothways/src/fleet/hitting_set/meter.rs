//! Counts work, so that the search is paced alike on every machine.

use bothways_search::{Budget, Stop};

/// About a fifth of a millisecond.
const POLL_INTERVAL: u64 = 20_000;

pub struct Meter<'a> {
    budget: &'a Budget,
    /// In units of about ten nanoseconds.
    pub spent: u64,
    next_poll: u64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, spent: 0, next_poll: 0 }
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.spent += work as u64;
        if self.spent < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.spent + POLL_INTERVAL;
        self.budget.poll()
    }
}
