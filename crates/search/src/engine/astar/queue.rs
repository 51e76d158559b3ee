//! The nodes that wait to be expanded, by number, filed under their depth + estimate.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use crate::buffer::Buffer;
use crate::table::BATCH;
use crate::{Budget, DEAD_END, Stop};

/// The totals that are compared into one word of bits.
const WORD: usize = u64::BITS as usize;

/// A stack for each total, which takes the place of a heap as totals are small whole numbers.
pub struct Queue<'a> {
    /// No node with a higher total has been due yet.
    pub bound: u32,
    /// The nodes within the bound.
    pub due: Buffer<u32>,
    /// The other nodes by their total, highest first.
    later: Vec<(u32, Buffer<u32>)>,
    /// Nodes on their way to `later`. Filing them in bulk costs far less than a few at a time.
    unfiled: Unfiled,
    budget: &'a Budget,
}

/// The first `count` places hold nodes.
struct Unfiled {
    numbers: [u32; BATCH],
    totals: [u32; BATCH],
    count: usize,
}

impl<'a> Queue<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        let unfiled = Unfiled { numbers: [0; BATCH], totals: [0; BATCH], count: 0 };
        Self { bound: 0, due: Buffer::new(budget), later: Vec::new(), unfiled, budget }
    }

    /// Adds up to a batch of nodes, and drops the dead ends.
    #[inline]
    pub fn add(&mut self, numbers: &[u32], total: impl Fn(u32) -> u32) -> Result<(), Stop> {
        if self.unfiled.count + numbers.len() > BATCH {
            self.file()?;
        }
        self.due.make_room(numbers.len())?;
        let (bound, mut due_count, mut count) = (self.bound, self.due.len(), self.unfiled.count);
        self.due.extend_from_slice(numbers);
        let due = &mut self.due[..];
        // Whether a node is due is a coin toss, so it is written to both lists and counted in one.
        for &number in numbers {
            let total = total(number);
            due[due_count] = number;
            self.unfiled.numbers[count % BATCH] = number;
            self.unfiled.totals[count % BATCH] = total;
            due_count += usize::from(total <= bound);
            count += usize::from(total > bound);
        }
        self.due.truncate(due_count);
        self.unfiled.count = count;
        Ok(())
    }

    /// Few distinct totals turn up, and a pass for each needs no branch on a node's own.
    #[inline(never)]
    fn file(&mut self) -> Result<(), Stop> {
        let Self { unfiled: Unfiled { numbers, totals, count }, later, budget, .. } = self;
        let length = count.next_multiple_of(WORD);
        totals[*count..length].fill(DEAD_END);
        let count = std::mem::take(count);
        dispatch!(Level::new(), simd => loop {
            let least = totals[..length].iter().copied().fold(DEAD_END, u32::min);
            if least == DEAD_END {
                return Ok(());
            }
            let found = later.binary_search_by(|(other, _)| least.cmp(other));
            let place = found.unwrap_or_else(|place| {
                later.insert(place, (least, Buffer::new(budget)));
                place
            });
            let stack = &mut later[place].1;
            stack.make_room(count)?;
            for (totals, numbers) in totals[..length].chunks_exact_mut(WORD).zip(numbers.chunks(WORD)) {
                let mut places = strike(simd, totals, least);
                stack.extend((0..places.count_ones()).map(|_| {
                    let place = places.trailing_zeros() as usize;
                    places &= places - 1;
                    numbers[place]
                }));
            }
        })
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

/// Turns each `total` among up to [`WORD`] of them into [`DEAD_END`], and returns a bit for each.
#[inline(always)]
fn strike(simd: impl Simd, totals: &mut [u32], total: u32) -> u64 {
    let mut places = 0;
    for (totals, first) in totals.chunks_exact_mut(16).zip((0..).step_by(16)) {
        let lanes = u32x16::from_slice(simd, totals);
        let is_equal = lanes.simd_eq(total);
        is_equal.select(u32x16::splat(simd, DEAD_END), lanes).store_slice(totals);
        places |= is_equal.to_bitmask() << first;
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn striking_agrees_with_a_plain_loop() {
        let before: [u32; WORD] = std::array::from_fn(|place| (place * place % 7) as u32);
        let places = (0..WORD).filter(|&place| before[place] == 2).map(|place| 1 << place).sum();
        for level in [Level::baseline(), Level::new()] {
            let mut totals = before;
            assert_eq!(dispatch!(level, simd => strike(simd, &mut totals, 2)), places);
            assert_eq!(totals, before.map(|total| if total == 2 { DEAD_END } else { total }));
        }
    }
}
