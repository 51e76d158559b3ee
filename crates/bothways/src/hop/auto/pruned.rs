//! The moves that one layer of a pruned search makes.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use bothways_search::Space;
use foldhash::fast::FixedState;

use super::context::Context;
use crate::hop::bound::{Bounds, Leeway, Pairing};
use crate::hop::cell_set::CellSet;

/// Moves between families of positions, less those that cannot reach the far end in time.
#[derive(Clone, Copy)]
pub struct PrunedMoves<'a, const WORDS: usize> {
    pub context: &'a Context<'a, WORDS>,
    /// Bounds on the moves to the far end.
    pub bounds: &'a Bounds<WORDS>,
    /// The moves that may follow this layer's.
    pub remaining: u32,
    pub beam: Option<Filter<'a, WORDS>>,
}

/// Lets only the most promising positions through. A search that uses it proves nothing.
#[derive(Clone, Copy)]
pub struct Filter<'a, const WORDS: usize> {
    /// Measures how far a position is from the far end.
    pub guide: &'a Pairing<WORDS>,
    /// Breaks ties.
    pub seed: u64,
    /// The highest score that passes.
    pub cutoff: u64,
}

/// The moves that may follow when nothing is to be pruned.
pub const ANY_NUMBER: u32 = u32::MAX / 4;

impl<const WORDS: usize> PrunedMoves<'_, WORDS> {
    /// Visits each successor with its score, which is 0 without a beam. Lower is better.
    #[inline]
    pub fn scored_successors(
        &self,
        position: CellSet<WORDS>,
        mut visit: impl FnMut(CellSet<WORDS>, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Context { moves, symmetries, .. } = self.context;
        let Leeway { movers, landings } = self.bounds.reach.leeway(position, self.remaining);
        if movers.is_empty() {
            return ControlFlow::Continue(());
        }
        let paired = self.bounds.pairing.as_ref().map(|pairing| pairing.pair(position));
        // A move adds 1 to the pairing at most, so with more to spare it rules nothing out.
        let paired = paired.as_ref().filter(|paired| paired.cost() >= self.remaining);
        let guided = self.beam.map(|beam| beam.guide.pair(position));
        let ties = FixedState::with_seed(self.beam.map_or(0, |beam| beam.seed));
        let family = symmetries.family(position);
        for from in movers.cells() {
            let needs = paired.map(|paired| paired.least_after_moving(from));
            let distance = guided.as_ref().map(|guided| guided.most_after_moving(from));
            for to in (moves.landings(&position, from) & landings).cells() {
                if needs.as_ref().is_some_and(|needs| needs(to) > self.remaining as i32) {
                    continue;
                }
                let successor = family.representative_after(from, to);
                // The distance decides, and a hash in the low half breaks ties.
                let score = match &distance {
                    Some(distance) => (distance(to) as u64) << 32 | ties.hash_one(successor) >> 32,
                    None => 0,
                };
                visit(successor, score)?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl<const WORDS: usize> Space for PrunedMoves<'_, WORDS> {
    type State = CellSet<WORDS>;

    #[inline]
    fn successors(
        &self,
        position: &Self::State,
        mut visit: impl FnMut(Self::State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let cutoff = self.beam.map_or(0, |beam| beam.cutoff);
        self.scored_successors(*position, |successor, score| {
            if score <= cutoff { visit(successor) } else { ControlFlow::Continue(()) }
        })
    }

    fn poll_interval(&self) -> usize {
        self.context.moves.poll_interval()
    }
}
