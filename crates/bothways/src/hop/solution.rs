//! What solving a hop puzzle returns.

use bothways_search::Outcome;

use super::{Plan, Proof};

/// A verdict on a puzzle, with the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The best plan and the lower bound.
    pub outcome: Outcome<Plan>,
    /// Why no plan is shorter than the lower bound, or why there is none.
    pub proof: Proof,
}
