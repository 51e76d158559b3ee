//! A problem together with its solution: the thing that is saved, loaded and drawn.

use bothways_search::Length;

use crate::{Grid, Stats, Status, Stop, fleet, hop};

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

    /// What the plan costs, if there is one: a fleet's [objective](Self::objective), or the moves
    /// that solve a hop puzzle.
    pub fn length(&self) -> Option<u32> {
        match self {
            Self::Fleet(_, solution) => solution.outcome.plan().map(Length::length),
            Self::Hop(_, solution) => solution.outcome.plan().map(Length::length),
        }
    }

    /// How long the plan takes, if there is one: a fleet's makespan, or the moves of a hop puzzle.
    pub fn steps(&self) -> Option<u32> {
        self.fleet_plan().map(|(_, plan)| plan.makespan()).or_else(|| self.length())
    }

    /// What a fleet's status, length and bound speak of; `None` for a hop puzzle.
    pub fn objective(&self) -> Option<fleet::Objective> {
        let Self::Fleet(_, solution) = self else { return None };
        Some(solution.objective)
    }

    /// If the status and the bound are those among plans of at most so many steps, that number.
    pub fn within(&self) -> Option<u32> {
        let Self::Fleet(_, solution) = self else { return None };
        solution.proof.within()
    }

    /// By what percentage the plan may be above the optimum. It is rounded up to a tenth, so as to
    /// claim no more than is proven. `None` without a plan, or if a bound of 0 sets no limit.
    pub fn gap(&self) -> Option<f64> {
        let (cost, bound) = (u64::from(self.length()?), u64::from(self.lower_bound()?));
        let tenths = || (1000 * cost.saturating_sub(bound)).div_ceil(bound.max(1));
        (bound > 0 || cost == 0).then(|| tenths() as f64 / 10.0)
    }

    /// No plan costs less than this; `None` when there is no plan at all.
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

    /// What the search took, if that was [asked for](crate::Options::stats).
    pub fn stats(&self) -> Option<&Stats> {
        match self {
            Self::Fleet(_, solution) => solution.stats.as_ref(),
            Self::Hop(_, solution) => solution.stats.as_ref(),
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
