//! A problem together with its solution: the thing that is saved, loaded and drawn.

use bothways_search::Length;

use crate::{Grid, Status, Stop, fleet, hop};

/// A problem and the verdict on it.
#[derive(Clone, Debug)]
pub enum Report {
    /// A fleet instance and its solution.
    Fleet(fleet::Instance, fleet::Solution),
    /// A hop puzzle and its solution.
    Hop(hop::Puzzle, hop::Solution),
}

impl Report {
    /// The board.
    pub fn grid(&self) -> &Grid {
        match self {
            Self::Fleet(instance, _) => instance.grid(),
            Self::Hop(puzzle, _) => puzzle.grid(),
        }
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        match self {
            Self::Fleet(_, solution) => solution.outcome.status(),
            Self::Hop(_, solution) => solution.outcome.status(),
        }
    }

    /// The steps or moves of the plan, if there is one.
    pub fn length(&self) -> Option<u32> {
        match self {
            Self::Fleet(_, solution) => solution.outcome.plan().map(Length::length),
            Self::Hop(_, solution) => solution.outcome.plan().map(Length::length),
        }
    }

    /// No plan is shorter than this; `None` when there is no plan at all.
    pub fn lower_bound(&self) -> Option<u32> {
        match self {
            Self::Fleet(_, solution) => solution.outcome.lower_bound(),
            Self::Hop(_, solution) => solution.outcome.lower_bound(),
        }
    }

    /// What ended the search before it had an answer.
    pub fn stop(&self) -> Option<Stop> {
        match self {
            Self::Fleet(_, solution) => solution.outcome.stop(),
            Self::Hop(_, solution) => solution.outcome.stop(),
        }
    }

    /// In plain words, why no plan is shorter than the lower bound, or why there is none.
    pub fn reason(&self) -> String {
        match self {
            Self::Fleet(instance, solution) => solution.proof.explain(instance),
            Self::Hop(_, solution) => solution.proof.explain(),
        }
    }

    /// The instance and its plan, if this is a fleet and has one.
    pub fn fleet_plan(&self) -> Option<(&fleet::Instance, &fleet::Plan)> {
        match self {
            Self::Fleet(instance, solution) => Some((instance, solution.outcome.plan()?)),
            Self::Hop(..) => None,
        }
    }
}
