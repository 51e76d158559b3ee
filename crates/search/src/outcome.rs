//! The four ways in which a search ends.

use std::fmt;

use crate::Stop;

/// A plan whose length a search minimises.
pub trait Length {
    /// The number of steps or moves.
    fn length(&self) -> u32;
}

/// What a search found and what it proved.
///
/// The cases with a plan come only from [`Outcome::from_bounds`], so a plan is called optimal
/// exactly when it meets its lower bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<P> {
    /// A plan, and none is shorter.
    #[non_exhaustive]
    Optimal {
        /// A shortest plan.
        plan: P,
    },
    /// A plan, but the search stopped before the bounds met.
    #[non_exhaustive]
    Feasible {
        /// The shortest plan found.
        plan: P,
        /// No plan is shorter than this.
        lower_bound: u32,
        /// What ended the search, where that is known.
        stop: Option<Stop>,
    },
    /// No plan exists.
    Unsolvable,
    /// The search stopped without a plan.
    Unknown {
        /// No plan is shorter than this.
        lower_bound: u32,
        /// What ended the search, where that is known.
        stop: Option<Stop>,
    },
}

impl<P: Length> Outcome<P> {
    /// The outcome of a search that holds `plan` and has proved `lower_bound`.
    ///
    /// # Panics
    ///
    /// If the plan is shorter than the bound, which means that the bound is false.
    pub fn from_bounds(plan: Option<P>, lower_bound: u32, stop: Option<Stop>) -> Self {
        let Some(plan) = plan else { return Self::Unknown { lower_bound, stop } };
        assert!(plan.length() >= lower_bound, "a plan is shorter than its lower bound");
        if plan.length() == lower_bound {
            Self::Optimal { plan }
        } else {
            Self::Feasible { plan, lower_bound, stop }
        }
    }

    /// No plan is shorter than this; `None` when there is no plan at all.
    pub fn lower_bound(&self) -> Option<u32> {
        match self {
            Self::Optimal { plan } => Some(plan.length()),
            Self::Feasible { lower_bound, .. } | Self::Unknown { lower_bound, .. } => {
                Some(*lower_bound)
            }
            Self::Unsolvable => None,
        }
    }

    /// The same outcome with its plan in another form.
    pub fn map<Q: Length>(self, convert: impl FnOnce(P) -> Q) -> Outcome<Q> {
        let (Some(lower_bound), stop) = (self.lower_bound(), self.stop()) else {
            return Outcome::Unsolvable;
        };
        Outcome::from_bounds(self.into_plan().map(convert), lower_bound, stop)
    }
}

impl<P> Outcome<P> {
    /// Which of the four cases this is.
    pub fn status(&self) -> Status {
        match self {
            Self::Optimal { .. } => Status::Optimal,
            Self::Feasible { .. } => Status::Feasible,
            Self::Unsolvable => Status::Unsolvable,
            Self::Unknown { .. } => Status::Unknown,
        }
    }

    /// The best plan found.
    pub fn plan(&self) -> Option<&P> {
        match self {
            Self::Optimal { plan } | Self::Feasible { plan, .. } => Some(plan),
            Self::Unsolvable | Self::Unknown { .. } => None,
        }
    }

    /// The best plan found, by value.
    pub fn into_plan(self) -> Option<P> {
        match self {
            Self::Optimal { plan } | Self::Feasible { plan, .. } => Some(plan),
            Self::Unsolvable | Self::Unknown { .. } => None,
        }
    }

    /// What ended the search before it had an answer.
    pub fn stop(&self) -> Option<Stop> {
        match self {
            Self::Feasible { stop, .. } | Self::Unknown { stop, .. } => *stop,
            Self::Optimal { .. } | Self::Unsolvable => None,
        }
    }
}

/// The case of an [`Outcome`], without its contents. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// A plan, and none is shorter.
    Optimal,
    /// A plan that may not be the shortest.
    Feasible,
    /// No plan exists.
    Unsolvable,
    /// No plan was found within the limits.
    Unknown,
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        })
    }
}
