//! How the check of a proof ended, for fleets and hop puzzles alike.

use std::fmt;
use std::ops::ControlFlow;

use bothways_search::{Budget, Length, Observer, Outcome, Stop};

use crate::Options;

/// How far a check could follow a proof that it did not refute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProofCheck {
    /// It holds, as shown by code that shares nothing with the solver.
    Verified,
    /// It holds, as shown by repeating the solver's search.
    Repeated,
    /// A limit came first, so it may be false.
    Unverified(Stop),
}

/// It reads on from "the proof was".
impl fmt::Display for ProofCheck {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Verified => write!(formatter, "verified without the solver"),
            Self::Repeated => write!(formatter, "verified by repeating the solver's search"),
            Self::Unverified(stop) => write!(formatter, "not verified and is left out: {stop}"),
        }
    }
}

impl ProofCheck {
    /// Whether the proof was shown to hold, in either way.
    pub fn holds(self) -> bool {
        matches!(self, Self::Verified | Self::Repeated)
    }

    /// What follows from a checker's own answer to whether a proof holds; `None` if it does not.
    pub(crate) fn by_deriving(holds: Result<bool, Stop>) -> Option<Self> {
        holds.map_or_else(|stop| Some(Self::Unverified(stop)), |it| it.then_some(Self::Verified))
    }

    /// The same, from the solver's answer.
    pub(crate) fn by_repeating(holds: Result<bool, Stop>) -> Option<Self> {
        Self::by_deriving(holds).map(|check| if check.holds() { Self::Repeated } else { check })
    }

    /// Whether there is no plan below `bound`, or without one no plan at all; `None` if there is.
    /// If the checker's own `plain` search was too large, `solve` gets what is left of `budget`.
    pub(crate) fn by_searching<P: Length>(
        plain: Result<bool, Stop>,
        bound: Option<u32>,
        options: &Options,
        budget: &Budget,
        solve: impl FnOnce(&Options) -> Outcome<P>,
    ) -> Option<Self> {
        if plain != Err(Stop::Effort) {
            return Self::by_deriving(plain);
        }
        let mut options = options.clone();
        options.limits.depth = bound.map(|bound| bound - 1);
        options.limits.time = options.limits.time.map(|time| time.saturating_sub(budget.elapsed()));
        // One plan below the bound settles it. Polling keeps the caller's own observer in charge.
        let caller = budget.share(u64::MAX, None);
        options.limits.observer = Some(Observer::new(move |progress| {
            let is_below = |length| bound.is_none_or(|bound| length < bound);
            let is_over = progress.upper_bound.is_some_and(is_below) || caller.poll().is_err();
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }));
        match solve(&options) {
            Outcome::Unsolvable => Some(Self::Repeated),
            Outcome::Unknown { lower_bound, .. } if bound.is_some_and(|it| it <= lower_bound) => {
                Some(Self::Repeated)
            }
            Outcome::Unknown { stop, .. } => {
                Some(Self::Unverified(budget.poll().err().or(stop).unwrap_or(Stop::Effort)))
            }
            Outcome::Optimal { .. } | Outcome::Feasible { .. } => None,
        }
    }
}
