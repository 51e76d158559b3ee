//! The switches that change how agents may move.

use serde::{Deserialize, Serialize};

/// How agents move. Under all rules an agent waits or moves to one of four neighbours in a step,
/// and two agents never share a cell or swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// An agent may enter a cell that another is leaving in the same step. On by default.
    pub following: bool,
    /// An agent holds its goal in the step in which it first reaches it, and is gone after.
    /// Goals may then be shared. Off by default.
    pub vanish: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { following: true, vanish: false }
    }
}

impl Rules {
    /// How many steps before it enters a cell an agent must have that cell to itself. To the fleet
    /// solvers, this is all that the ban on following means.
    pub(super) fn lead(self) -> u32 {
        u32::from(!self.following)
    }
}
