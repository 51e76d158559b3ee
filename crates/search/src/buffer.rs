//! A vector that pays for its memory before it grows.

use std::ops::{Deref, DerefMut};

use crate::{Budget, Charge, Stop};

/// A buffer doubles up to this size. Then it grows by as much again, or by a quarter once that is
/// more, so that little of the memory limit goes on unused room.
const STEP_BYTES: usize = 4 << 10;

/// Room for the first few items, so that small searches do not grow a step at a time.
const LEAST_CAPACITY: usize = 64;

/// A `Vec` whose capacity is charged to a budget. Call [`make_room`](Self::make_room) before adding
/// items through the `Vec`'s own methods.
#[derive(Debug)]
pub struct Buffer<T> {
    items: Vec<T>,
    item_bytes: usize,
    charge: Charge,
}

impl<T> Buffer<T> {
    pub fn new(budget: &Budget) -> Self {
        Self::with_heap_bytes(0, budget)
    }

    /// A buffer of items that each own `heap_bytes` elsewhere.
    pub fn with_heap_bytes(heap_bytes: usize, budget: &Budget) -> Self {
        let item_bytes = size_of::<T>() + heap_bytes;
        Self { items: Vec::new(), item_bytes, charge: budget.empty_charge() }
    }

    #[inline]
    pub fn make_room(&mut self, more: usize) -> Result<(), Stop> {
        if self.items.capacity() - self.items.len() < more { self.grow(more) } else { Ok(()) }
    }

    #[inline]
    pub fn try_push(&mut self, item: T) -> Result<(), Stop> {
        self.make_room(1)?;
        self.items.push(item);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), Stop> {
        let length = self.items.len();
        let step = length.min(STEP_BYTES / self.item_bytes.max(1)).max(length / 4);
        let more = more.max(step).max(LEAST_CAPACITY);
        self.charge.resize((length + more).saturating_mul(self.item_bytes))?;
        self.items.try_reserve_exact(more).map_err(|_| Stop::Memory)
    }
}

impl<T> Deref for Buffer<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}

/// Pushes `item` and takes it off again unless `keep`. Where `keep` is close to a coin toss,
/// this costs less than a branch that is often guessed wrongly.
#[inline]
pub fn push_if<T>(items: &mut Vec<T>, item: T, keep: bool) {
    let length = items.len();
    items.push(item);
    items.truncate(length + usize::from(keep));
}
