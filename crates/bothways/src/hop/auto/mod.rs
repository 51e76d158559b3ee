//! The default engine. Exact searches raise the lower bound while beam searches shorten a plan,
//! and the two share the time until they meet.

mod beam;
mod exact;
mod layer;
mod sides;
mod symmetry;

use bothways_search::{Budget, Outcome, Stop, meet};

use super::bound::Bounds;
use super::first_plan::first_plan;
use super::moves::Moves;
use super::solve::Findings;
use beam::Beams;
use exact::Exact;
use symmetry::Symmetries;

/// Exact searches expand this many positions for each one that the beams do. A beam's position
/// costs more, and a proof usually takes longer than finding the plan.
const EXACT_SHARE: u64 = 8;

/// Solves a solvable puzzle that is known to need `lower_bound` moves.
pub fn solve<const WORDS: usize>(
    moves: &Moves<WORDS>,
    lower_bound: u32,
    seed: u64,
    budget: &Budget,
) -> Findings<WORDS> {
    let bounds = [moves.goal, moves.start].map(|end| Bounds::new(moves, end));
    let context = &Context { moves, symmetries: Symmetries::new(moves), bounds };
    let beams = Beams::new(context, first_plan(moves), seed);
    let mut race = Race { context, budget, beams, beams_fit: true, lower_bound, exact_work: 0 };
    let stop = race.run().err();
    race.report();
    let stop = if race.is_out_of_depth() { Some(Stop::Depth) } else { stop };
    Findings { positions: race.beams.best, lower_bound: race.lower_bound, stop }
}

/// The tables that all searches of one puzzle share.
struct Context<'a, const WORDS: usize> {
    moves: &'a Moves<'a, WORDS>,
    symmetries: Symmetries<WORDS>,
    /// For each side, towards its far end.
    bounds: [Bounds<WORDS>; 2],
}

/// The two bounds, on their way to meeting.
struct Race<'a, const WORDS: usize> {
    context: &'a Context<'a, WORDS>,
    budget: &'a Budget,
    beams: Beams<'a, WORDS>,
    /// Whether the last beam fitted in memory beside an exact search.
    beams_fit: bool,
    lower_bound: u32,
    exact_work: u64,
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

    /// Gives the beams their share of the time before an exact search does `work`. It ends that
    /// search with [`Stop::Effort`] if the bounds have met.
    fn let_beams_catch_up(&mut self, work: u64) -> Result<(), Stop> {
        self.exact_work += work;
        let is_due =
            |beams: &Beams<WORDS>| !beams.is_spent && beams.work * EXACT_SHARE < self.exact_work;
        while !self.is_over() && self.beams_fit && is_due(&self.beams) {
            match self.beams.widen(self.budget) {
                Err(Stop::Memory) => self.beams_fit = false,
                other => other?,
            }
            self.report();
        }
        if self.is_over() { Err(Stop::Effort) } else { Ok(()) }
    }

    fn raise_bound(&mut self, lower_bound: u32) {
        self.lower_bound = self.lower_bound.max(lower_bound);
        self.report();
    }

    fn is_over(&self) -> bool {
        self.lower_bound >= self.beams.length() || self.is_out_of_depth()
    }

    fn is_out_of_depth(&self) -> bool {
        self.budget.depth().is_some_and(|depth| self.lower_bound > depth)
    }

    fn report(&self) {
        let is_wanted = |&length: &u32| self.budget.depth().is_none_or(|depth| length <= depth);
        self.budget.report(self.lower_bound, Some(self.beams.length()).filter(is_wanted));
    }
}
