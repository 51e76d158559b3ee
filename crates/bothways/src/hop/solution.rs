//! What solving a hop puzzle returns.

use bothways_search::Outcome;

use super::{Plan, Proof};
use crate::Stats;

/// A verdict on a puzzle, with the reason for it. Its `stats` play no part in equality.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The best plan and the lower bound.
    pub outcome: Outcome<Plan>,
    /// Why no plan is shorter than the lower bound, or why there is none.
    pub proof: Proof,
    /// What the search took, if [asked for](crate::Options::stats).
    pub stats: Option<Stats>,
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        (&self.outcome, &self.proof) == (&other.outcome, &other.proof)
    }
}

impl Eq for Solution {}

impl Solution {
    pub(crate) fn new(outcome: Outcome<Plan>, proof: Proof) -> Self {
        Self { outcome, proof, stats: None }
    }
}
