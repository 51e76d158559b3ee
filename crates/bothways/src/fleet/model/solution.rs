//! What solving a fleet instance returns.

use bothways_search::Outcome;

use crate::fleet::{Objective, Plan, Proof};

/// A verdict on an instance, with the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// What the status, the bound and the proof speak of.
    pub objective: Objective,
    /// The best plan and the lower bound.
    pub outcome: Outcome<Plan>,
    /// Why no plan costs less than the lower bound, or why there is none.
    pub proof: Proof,
    /// The steps that each agent needs alone, added up. `None` if one has no way, or if a limit
    /// came before they were measured.
    pub sum_of_distances: Option<u64>,
    /// How many paths of the plan are those that it was [replanned](crate::fleet::replan) from.
    pub kept: Option<usize>,
}

impl Solution {
    /// A verdict on the makespan.
    pub fn new(outcome: Outcome<Plan>, proof: Proof) -> Self {
        Self { objective: Objective::Makespan, outcome, proof, sum_of_distances: None, kept: None }
    }
}
