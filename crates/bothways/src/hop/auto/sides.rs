//! The layers around the start and around the goal, and the plan where they meet.

use std::ops::ControlFlow;

use bothways_search::{Budget, Layers, Side, Space, Stop};

use super::context::Context;
use super::pruned::{ANY_NUMBER, PrunedMoves};
use crate::hop::cell_set::CellSet;

/// Two sides that store one position of each family. With a mirror symmetry the backward side is
/// the image of the forward one, and is not stored.
pub struct Sides<'a, const WORDS: usize> {
    context: &'a Context<'a, WORDS>,
    forward: Layers<CellSet<WORDS>>,
    backward: Option<Layers<CellSet<WORDS>>>,
}

/// Look-ups between two polls of the budget.
const POLL_INTERVAL: usize = 4096;

impl<'a, const WORDS: usize> Sides<'a, WORDS> {
    pub fn new(context: &'a Context<'a, WORDS>, budget: &Budget) -> Result<Self, Stop> {
        let around = |end| Layers::new(context.moves, end, budget);
        let backward = context.symmetries.mirror.is_none().then(|| around(context.moves.goal));
        Ok(Self { context, forward: around(context.moves.start)?, backward: backward.transpose()? })
    }

    pub fn is_mirrored(&self) -> bool {
        self.backward.is_none()
    }

    pub fn layers(&self, side: Side) -> &Layers<CellSet<WORDS>> {
        self.backward.as_ref().filter(|_| side == Side::Backward).unwrap_or(&self.forward)
    }

    /// A measure of the time spent.
    pub fn work(&self) -> u64 {
        let work = |layers: &Layers<_>| layers.statistics().expanded;
        work(&self.forward) + self.backward.as_ref().map_or(0, work)
    }

    /// The next layer of `side` on the way to plans of at most `bound` moves.
    pub fn next_layer(&self, side: Side, bound: u32) -> PrunedMoves<'a, WORDS> {
        let (context, remaining) = (self.context, bound - self.layers(side).depth() - 1);
        PrunedMoves { context, bounds: &context.bounds[side as usize], remaining, beam: None }
    }

    pub fn grow(
        &mut self,
        side: Side,
        layer: &PrunedMoves<WORDS>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let layers = self.backward.as_mut().filter(|_| side == Side::Backward);
        layers.unwrap_or(&mut self.forward).grow(layer, budget)
    }

    /// The position on the frontier of `side` that the other side reached soonest, if it reached
    /// any, and the length of the plan through it.
    pub fn meeting(
        &self,
        side: Side,
        budget: &Budget,
    ) -> Result<Option<(u32, CellSet<WORDS>)>, Stop> {
        let (layers, other) = (self.layers(side), self.layers(side.opposite()));
        let mut best: Option<(u32, CellSet<WORDS>)> = None;
        for positions in layers.frontier().chunks(POLL_INTERVAL) {
            budget.poll()?;
            let meetings = positions.iter().filter_map(|&position| {
                Some((layers.depth() + other.depth_of(&self.mirrored(position))?, position))
            });
            best = best.into_iter().chain(meetings).min_by_key(|&(length, _)| length);
        }
        Ok(best)
    }

    /// The positions from the start to the goal, through a family that both sides have reached.
    pub fn positions(&self, meeting: CellSet<WORDS>) -> Vec<CellSet<WORDS>> {
        let Context { moves, symmetries, .. } = self.context;
        let unpruned =
            PrunedMoves { remaining: ANY_NUMBER, ..self.next_layer(Side::Forward, ANY_NUMBER) };
        let path =
            |side, end| self.layers(side).path_to(&unpruned, &end).expect("both sides reached it");
        let (head, tail) =
            (path(Side::Forward, meeting), path(Side::Backward, self.mirrored(meeting)));
        let tail = tail.into_iter().rev().skip(1).map(|family| self.mirrored(family));
        let mut positions = vec![moves.start];
        for family in head.into_iter().skip(1).chain(tail) {
            let before = positions[positions.len() - 1];
            let _ = moves.successors(&before, |after| {
                if symmetries.representative(after) != family {
                    return ControlFlow::Continue(());
                }
                positions.push(after);
                ControlFlow::Break(())
            });
        }
        positions
    }

    /// The family as the other side's layers hold it.
    #[inline]
    fn mirrored(&self, family: CellSet<WORDS>) -> CellSet<WORDS> {
        let symmetries = &self.context.symmetries;
        let mirror = symmetries.mirror.as_ref();
        mirror.map_or(family, |mirror| symmetries.representative(mirror.image(family)))
    }
}
