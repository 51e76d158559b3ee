//! The lower bound and the best plan, and how the searches for them share the time.

use bothways_search::{Budget, Stop};

use super::beam::Beams;
use super::context::Context;

/// Exact searches expand this many positions for each one that the beams do. A beam's position
/// costs more, and a proof usually takes longer than finding the plan.
const EXACT_PER_BEAM: u64 = 8;

/// The two bounds, on their way to meeting.
pub struct Race<'a, const WORDS: usize> {
    pub context: &'a Context<'a, WORDS>,
    pub budget: &'a Budget,
    pub beams: Beams<'a, WORDS>,
    /// Whether the last beam fitted in memory beside an exact search.
    pub beams_fit: bool,
    pub lower_bound: u32,
    pub exact_work: u64,
}

impl<const WORDS: usize> Race<'_, WORDS> {
    /// Gives the beams their share of the time before an exact search does `work`. It ends that
    /// search with [`Stop::Effort`] if the bounds have met.
    pub fn let_beams_catch_up(&mut self, work: u64) -> Result<(), Stop> {
        self.exact_work += work;
        let is_due =
            |beams: &Beams<WORDS>| !beams.is_spent && beams.work * EXACT_PER_BEAM < self.exact_work;
        while !self.is_over() && self.beams_fit && is_due(&self.beams) {
            match self.beams.widen(self.budget) {
                Err(Stop::Memory) => self.beams_fit = false,
                other => other?,
            }
            self.report();
        }
        if self.is_over() { Err(Stop::Effort) } else { Ok(()) }
    }

    pub fn raise_bound(&mut self, lower_bound: u32) {
        self.lower_bound = self.lower_bound.max(lower_bound);
        self.report();
    }

    pub fn is_over(&self) -> bool {
        self.lower_bound >= self.beams.length() || self.is_out_of_depth()
    }

    pub fn is_out_of_depth(&self) -> bool {
        self.budget.depth().is_some_and(|depth| self.lower_bound > depth)
    }

    pub fn report(&self) {
        let is_wanted = |&length: &u32| self.budget.depth().is_none_or(|depth| length <= depth);
        self.budget.report(self.lower_bound, Some(self.beams.length()).filter(is_wanted));
    }
}
