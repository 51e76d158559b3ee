//! A problem together with its solution: the thing that is saved, loaded and drawn.

use crate::{Grid, Status, Stop, fleet};

/// A problem and the verdict on it.
#[derive(Clone, Debug)]
pub enum Report {
    /// A fleet instance and its solution.
    Fleet(fleet::Instance, fleet::Solution),
}

impl Report {
    /// The board.
    pub fn grid(&self) -> &Grid {
        match self {
            Self::Fleet(instance, _) => instance.grid(),
        }
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        match self {
            Self::Fleet(_, solution) => solution.outcome.status(),
        }
    }

    /// The steps or moves of the plan, if there is one.
    pub fn length(&self) -> Option<u32> {
        match self {
            Self::Fleet(_, solution) => {
                solution.outcome.plan().map(bothways_search::Length::length)
            }
        }
    }

    /// No plan is shorter than this; `None` when there is no plan at all.
    pub fn lower_bound(&self) -> Option<u32> {
        match self {
            Self::Fleet(_, solution) => solution.outcome.lower_bound(),
        }
    }

    /// What ended the search before it had an answer.
    pub fn stop(&self) -> Option<Stop> {
        match self {
            Self::Fleet(_, solution) => solution.outcome.stop(),
        }
    }

    /// In plain words, why no plan is shorter than the lower bound, or why there is none.
    pub fn reason(&self) -> String {
        match self {
            Self::Fleet(instance, solution) => solution.proof.explain(instance),
        }
    }
}
