//! Shortens the plan in hand by ever wider beam searches from both ends.

use std::ops::ControlFlow;

use bothways_search::{Budget, Layers, Side, Stop};

use super::context::Context;
use super::pruned::{Filter, PrunedMoves};
use super::sides::Sides;
use crate::hop::board::Stride;
use crate::hop::bound::Pairing;
use crate::hop::cell_set::CellSet;

/// Each beam is this many times as wide as the last.
const WIDENING: usize = 3;
/// The positions whose successors are scored to choose a layer's cutoff.
const SAMPLE: usize = 256;

/// The best plan so far, and the means to better it.
pub struct Beams<'a, const WORDS: usize> {
    context: &'a Context<'a, WORDS>,
    /// The positions of the best plan.
    pub best: Vec<CellSet<WORDS>>,
    /// A measure of the time spent, as in [`Sides::work`].
    pub work: u64,
    /// Whether the last beam never filled its width, so that a wider one would gain nothing.
    pub is_spent: bool,
    /// For each side, towards its far end.
    guides: [Pairing<WORDS>; 2],
    width: usize,
    seed: u64,
}

impl<'a, const WORDS: usize> Beams<'a, WORDS> {
    pub fn new(context: &'a Context<'a, WORDS>, best: Vec<CellSet<WORDS>>, seed: u64) -> Self {
        let moves = context.moves;
        // Steps alone overlook that an odd distance wastes a jump, and jumps alone that a step is
        // progress. Under chains, single jumps say nothing.
        let strides: &[_] =
            if moves.chains { &[Stride::Step] } else { &[Stride::Step, Stride::StepOrJump] };
        let guides = [moves.goal, moves.start].map(|end| Pairing::new(moves.board, end, strides));
        Self { context, best, work: 0, is_spent: false, guides, width: 1, seed }
    }

    /// The length of the best plan.
    pub fn length(&self) -> u32 {
        self.best.len() as u32 - 1
    }

    /// The most moves of a plan that would be of use.
    pub fn wanted(&self, budget: &Budget) -> u32 {
        (self.length() - 1).min(budget.depth().unwrap_or(u32::MAX))
    }

    /// Runs the next beam.
    pub fn widen(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut sides = Sides::new(self.context, budget)?;
        let result = self.search(&mut sides, budget);
        self.work += sides.work();
        self.is_spent = result.is_ok() && sides.work() < self.width as u64;
        self.width = self.width.saturating_mul(WIDENING);
        self.seed = self.seed.wrapping_add(1);
        result
    }

    /// Two beams may pass each other without meeting, so each runs on to the far end.
    fn search(&mut self, sides: &mut Sides<'a, WORDS>, budget: &Budget) -> Result<(), Stop> {
        let turns: &[_] =
            if sides.is_mirrored() { &[Side::Forward] } else { &[Side::Forward, Side::Backward] };
        let mut is_alive = true;
        while std::mem::take(&mut is_alive) {
            for &side in turns {
                let (layers, wanted) = (sides.layers(side), self.wanted(budget));
                if layers.frontier().is_empty() || layers.depth() >= wanted {
                    continue;
                }
                is_alive = true;
                let filter = Filter {
                    guide: &self.guides[side as usize],
                    seed: self.seed,
                    cutoff: u64::MAX,
                };
                let layer = PrunedMoves { beam: Some(filter), ..sides.next_layer(side, wanted) };
                let cutoff = self.cutoff(&layer, layers, budget)?;
                let layer = PrunedMoves { beam: Some(Filter { cutoff, ..filter }), ..layer };
                sides.grow(side, &layer, budget)?;
                if let Some((length, meeting)) = sides.meeting(side, budget)?
                    && length <= wanted
                {
                    self.best = sides.positions(meeting);
                }
            }
        }
        Ok(())
    }

    /// The score that lets about a beam's width of new positions into the next layer.
    fn cutoff(
        &self,
        layer: &PrunedMoves<WORDS>,
        layers: &Layers<CellSet<WORDS>>,
        budget: &Budget,
    ) -> Result<u64, Stop> {
        let (frontier, mut scores) = (layers.frontier(), Vec::new());
        let spacing = frontier.len().div_ceil(SAMPLE);
        for &position in frontier.iter().step_by(spacing) {
            budget.poll()?;
            let _ = layer.scored_successors(position, |successor, score| {
                if layers.depth_of(&successor).is_none() {
                    scores.push(score);
                }
                ControlFlow::Continue(())
            });
        }
        let last = self.width.div_ceil(spacing) - 1;
        Ok(if last < scores.len() { *scores.select_nth_unstable(last).1 } else { u64::MAX })
    }
}
