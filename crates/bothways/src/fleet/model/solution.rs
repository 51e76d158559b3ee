//! What solving a fleet instance returns.

use bothways_search::Outcome;

use crate::Stats;
use crate::fleet::{Objective, Plan, Proof};

/// A verdict on an instance, with the reason for it. Its `stats` play no part in equality.
#[derive(Clone, Debug)]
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
    /// What the search took, if [asked for](crate::Options::stats).
    pub stats: Option<Stats>,
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        let Self { objective, outcome, proof, sum_of_distances, kept, stats: _ } = self;
        (objective, outcome, proof, sum_of_distances, kept)
            == (
                &other.objective,
                &other.outcome,
                &other.proof,
                &other.sum_of_distances,
                &other.kept,
            )
    }
}

impl Eq for Solution {}

impl Solution {
    /// A verdict on the makespan.
    pub fn new(outcome: Outcome<Plan>, proof: Proof) -> Self {
        Self {
            objective: Objective::Makespan,
            outcome,
            proof,
            sum_of_distances: None,
            kept: None,
            stats: None,
        }
    }
}
