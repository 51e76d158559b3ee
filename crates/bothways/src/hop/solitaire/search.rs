//! Depth-first search over batches of positions.
//!
//! One position at a time would leave the processor waiting, for each bound decides what is measured
//! next. So a step down takes several untried moves of the batch above, and measures all together.

use bothways_search::{Budget, Stop};
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::kernel::{BLOCK, Branches, GROUP, Targets};
use super::memo::Memo;
use super::position::{Position, SIDE};

/// The positions of a batch: as many as have a bit for each move in [`Lanes`].
const BATCH: usize = Lanes::BITS as usize / BLOCK;
/// No position is further from another than if each piece walked from corner to corner.
const MOST_MOVES: u32 = 4 * 2 * (SIDE - 1);
/// Measuring this many batches takes some tens of microseconds.
const BATCHES_PER_POLL: u32 = 512;

/// A set of the moves of a batch.
type Lanes = u128;

/// Positions at one depth, and their moves.
#[derive(Clone, Copy)]
struct Batch {
    positions: [Position; BATCH],
    /// Where in the batch above each position came from.
    parents: [u8; BATCH],
    landings: [u8; BATCH * BLOCK],
    /// The moves still to try: those that lead nearest to the goal, and the others that fit.
    untried: [Lanes; 2],
}

impl Batch {
    #[inline(always)]
    fn after(&self, lane: usize) -> Position {
        self.positions[lane / BLOCK].with(lane / 4 % 4, self.landings[lane])
    }

    /// Finds the moves of the first `count` positions that leave a bound below `left`. Returns one
    /// that reaches the goal, if any does.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, targets: Targets<S>, count: usize, left: u8) -> Option<usize> {
        let (mut best, mut fitting, mut finishing): (Lanes, Lanes, Lanes) = (0, 0, 0);
        let groups = self.positions.as_chunks().0.iter().zip(self.landings.as_chunks_mut().0);
        for (group, (&positions, saved)) in groups.take(count.div_ceil(GROUP)).enumerate() {
            let Branches { landings, bounds } = targets.branches(positions);
            landings.store_array(saved);
            let shift = group * GROUP * BLOCK;
            finishing |= Lanes::from(bounds.simd_eq(0).to_bitmask()) << shift;
            best |= Lanes::from(bounds.simd_eq(bounds.reduce_min()).to_bitmask()) << shift;
            fitting |= Lanes::from(bounds.simd_lt(left).to_bitmask()) << shift;
        }
        fitting &= Lanes::MAX >> ((BATCH - count) * BLOCK);
        self.untried = [fitting & best, fitting & !best];
        (fitting & finishing != 0).then(|| (fitting & finishing).trailing_zeros() as usize)
    }
}

/// The move that ends a plan: a lane of the batch at some depth.
struct LastMove {
    depth: usize,
    lane: usize,
}

/// The solver. It keeps its tables between games.
pub(crate) struct Solitaire {
    level: Level,
    memo: Memo,
    /// The batch at each depth.
    batches: Vec<Batch>,
    /// In batches. It runs on across games, most of which are too short to be worth a poll.
    until_poll: u32,
}

impl Default for Solitaire {
    fn default() -> Self {
        Self { level: Level::new(), memo: Memo::default(), batches: Vec::new(), until_poll: 1 }
    }
}

impl Solitaire {
    /// Whether at most `moves` moves lead from one of `ends` to the other.
    pub fn is_within(
        &mut self,
        ends: [Position; 2],
        moves: u32,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let (ends, _) = oriented(ends);
        Ok(is_over(ends) || self.find(ends, moves, Memo::FIRST_BITS, budget)?.is_some())
    }

    /// The positions of a shortest plan between `ends`. It raises `lower_bound` as it goes.
    pub(super) fn shortest(
        &mut self,
        ends: [Position; 2],
        lower_bound: &mut u32,
        budget: &Budget,
    ) -> Result<Vec<Position>, Stop> {
        if is_over(ends) {
            return Ok(vec![ends[0]]);
        }
        let (ends, is_reversed) = oriented(ends);
        let (mut memo_bits, mut charge) = (Memo::FIRST_BITS, budget.charge(0)?);
        let LastMove { depth, lane } = loop {
            budget.allow(*lower_bound)?;
            charge.resize(Memo::bytes(memo_bits))?;
            if let Some(last_move) = self.find(ends, *lower_bound, memo_bits, budget)? {
                break last_move;
            }
            *lower_bound += 1;
            memo_bits = Memo::LAST_BITS.min(memo_bits + 1);
        };
        let (mut path, mut at) = (vec![ends[1]], lane / BLOCK);
        for batch in self.batches[..=depth].iter().rev() {
            path.push(batch.positions[at]);
            at = batch.parents[at].into();
        }
        if !is_reversed {
            path.reverse();
        }
        Ok(path)
    }

    /// Looks for any plan of 1 to `moves` moves.
    fn find(
        &mut self,
        ends: [Position; 2],
        moves: u32,
        memo_bits: u32,
        budget: &Budget,
    ) -> Result<Option<LastMove>, Stop> {
        let moves = moves.min(MOST_MOVES) as usize;
        self.memo.restart(memo_bits);
        let blank =
            Batch { positions: [ends[0]; _], parents: [0; _], landings: [0; _], untried: [0; _] };
        self.batches.resize(moves + 1, blank);
        self.batches[0].positions[0] = ends[0];
        self.memo.enter(ends[0], moves as u8);
        dispatch!(self.level, simd => self.search(simd, ends[1], moves, budget))
    }

    #[simd]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        goal: Position,
        moves: usize,
        budget: &Budget,
    ) -> Result<Option<LastMove>, Stop> {
        let targets = Targets::new(simd, goal);
        let (mut depth, mut count) = (0, 1);
        loop {
            self.until_poll -= 1;
            if self.until_poll == 0 {
                self.until_poll = BATCHES_PER_POLL;
                budget.poll()?;
            }
            if let Some(lane) = self.batches[depth].measure(targets, count, (moves - depth) as u8) {
                return Ok(Some(LastMove { depth, lane }));
            }
            loop {
                count = self.fill_below(depth, moves);
                if count > 0 {
                    break;
                }
                let Some(above) = depth.checked_sub(1) else { return Ok(None) };
                depth = above;
            }
            depth += 1;
        }
    }

    /// Makes untried moves of the batch at `depth` until the one below is full of new positions, and
    /// returns how many it has.
    #[inline(always)]
    fn fill_below(&mut self, depth: usize, moves: usize) -> usize {
        let [above, below, ..] = &mut self.batches[depth..] else { return 0 };
        let mut count = 0;
        for class in 0..2 {
            let mut untried = above.untried[class];
            while untried != 0 && count < BATCH {
                let lane = untried.trailing_zeros() as usize;
                untried &= untried - 1;
                let position = above.after(lane);
                (below.positions[count], below.parents[count]) = (position, (lane / BLOCK) as u8);
                count += usize::from(self.memo.enter(position, (moves - depth - 1) as u8));
            }
            above.untried[class] = untried;
        }
        count
    }
}

fn is_over([start, goal]: [Position; 2]) -> bool {
    start.0.to_le_bytes().iter().all(|square| goal.0.to_le_bytes().contains(square))
}

/// The ends with the more scattered first, and whether that reversed them. Moves can be undone, and
/// scattered pieces have no jumps, so a search from them runs out of spare moves sooner.
fn oriented([start, goal]: [Position; 2]) -> ([Position; 2], bool) {
    if start.spread() < goal.spread() { ([goal, start], true) } else { ([start, goal], false) }
}
