//! What solving a fleet instance returns.

use bothways_search::Outcome;

use crate::fleet::{Plan, Proof};

/// A verdict on an instance, with the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The best plan and the lower bound.
    pub outcome: Outcome<Plan>,
    /// Why no plan is shorter than the lower bound, or why there is none.
    pub proof: Proof,
}
