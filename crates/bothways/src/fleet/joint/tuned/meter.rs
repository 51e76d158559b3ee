//! Keeps the kernels within their budget at a cost that they do not feel.

use bothways_search::{Budget, Charge, Pacer, Stop};

/// A unit of work is one row of a pair table, so this is some tens of microseconds.
const WORK_PER_POLL: usize = 16_384;

/// Tables begin with room for this many items, since pages cost nothing until they are touched.
const LEAST_GROWTH: usize = 4096;

pub struct Meter<'a> {
    pacer: Pacer<'a>,
    charge: Charge,
}

impl<'a> Meter<'a> {
    /// Polls, and charges the `bytes` that are held already.
    pub fn new(budget: &'a Budget, bytes: usize) -> Result<Self, Stop> {
        budget.poll()?;
        Ok(Self { pacer: Pacer::new(budget, WORK_PER_POLL), charge: budget.charge(bytes)? })
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.pacer.spend(work)
    }

    /// Makes room in `items` for `more`, and charges it first.
    #[inline(always)]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if items.capacity() - items.len() < more {
            let growth = items.capacity().max(more).max(LEAST_GROWTH);
            self.charge.grow(growth * size_of::<T>())?;
            items.reserve_exact(items.capacity() + growth - items.len());
        }
        Ok(())
    }
}
