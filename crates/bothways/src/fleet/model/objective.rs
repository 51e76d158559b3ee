//! What a fleet's plan is judged by.

use serde::{Deserialize, Serialize};

/// What is minimised and proven. An agent's cost is the step of its last move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Objective {
    /// The greatest of the agents' costs.
    #[default]
    Makespan,
    /// The agents' costs, added up.
    SumOfCosts,
}

impl Objective {
    /// Every objective.
    pub const ALL: [Self; 2] = [Self::Makespan, Self::SumOfCosts];

    /// Its name on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Makespan => "makespan",
            Self::SumOfCosts => "sum-of-costs",
        }
    }

    /// What a plan costs whose agents have these `costs`.
    pub fn of(self, costs: impl IntoIterator<Item = u32>) -> u32 {
        match self {
            Self::Makespan => costs.into_iter().max().unwrap_or(0),
            Self::SumOfCosts => costs.into_iter().fold(0, u32::saturating_add),
        }
    }
}
