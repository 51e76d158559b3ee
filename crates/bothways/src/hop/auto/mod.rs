//! The default engine. Exact searches raise the lower bound while beam searches shorten a plan,
//! and the two share the time until they meet.

mod beam;
mod context;
mod exact;
mod pruned;
mod race;
mod sides;
mod symmetry;

use bothways_search::{Budget, Outcome, Stop, meet};

use super::bound::Bounds;
use super::findings::Findings;
use super::first_plan::first_plan;
use super::moves::Moves;
use beam::Beams;
use context::Context;
use exact::Exact;
use race::Race;
use symmetry::Symmetries;

/// Solves a solvable puzzle that is known to need `lower_bound` moves.
pub fn solve<const WORDS: usize>(
    moves: &Moves<WORDS>,
    lower_bound: u32,
    seed: u64,
    budget: &Budget,
) -> Findings<WORDS> {
    budget.note("pruned bidirectional search with beam search");
    let bounds = [moves.goal, moves.start].map(|end| Bounds::new(moves, end));
    let context = &Context { moves, symmetries: Symmetries::new(moves), bounds };
    let beams = Beams::new(context, first_plan(moves), seed);
    let mut race = Race { context, budget, beams, beams_fit: true, lower_bound, exact_work: 0 };
    let stop = race.run().err();
    race.report();
    let stop = if race.is_out_of_depth() { Some(Stop::Depth) } else { stop };
    Findings { positions: race.beams.best, lower_bound: race.lower_bound, stop }
}

impl<const WORDS: usize> Race<'_, WORDS> {
    fn run(&mut self) -> Result<(), Stop> {
        self.report();
        match self.prove() {
            // The bound is stuck, but the memory is free again and the plan may still get shorter.
            Err(Stop::Memory) => {
                while !self.is_over() && !self.beams.is_spent {
                    self.beams.widen(self.budget)?;
                    self.report();
                }
                Err(Stop::Memory)
            }
            other => other,
        }
    }

    /// Runs exact searches to rising bounds. A tight bound prunes best, so the bound rises by one
    /// while that at least doubles the work, and by ever more while it does not.
    fn prove(&mut self) -> Result<(), Stop> {
        let (mut rise, mut last_work) = (1, 0);
        while !self.is_over() {
            let bound = (self.lower_bound + rise - 1).min(self.beams.wanted(self.budget));
            let work = self.search_within(bound)?;
            rise = if work < 2 * last_work { 2 * rise } else { rise.div_ceil(2) };
            last_work = work;
        }
        Ok(())
    }

    /// Returns the work that it took.
    fn search_within(&mut self, bound: u32) -> Result<u64, Stop> {
        let budget = self.budget.share(u64::MAX, Some(bound));
        let mut exact = Exact::new(self, bound)?;
        let (outcome, work) = (meet(&mut exact, &budget), exact.work());
        match outcome {
            Outcome::Optimal { plan, .. } => self.beams.best = plan.0,
            Outcome::Unsolvable | Outcome::Unknown { stop: Some(Stop::Depth), .. } => {
                self.raise_bound(bound + 1);
            }
            stopped => return Err(stopped.stop().unwrap_or(Stop::Effort)),
        }
        Ok(work)
    }
}
