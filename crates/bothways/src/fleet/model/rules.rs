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
    #[inline]
    fn default() -> Self {
        Self { following: true, vanish: false }
    }
}

impl Rules {
    /// How many steps before it enters a cell an agent must have that cell to itself. To the fleet
    /// solvers, this is all that the ban on following means.
    #[inline]
    pub(in crate::fleet) fn lead(self) -> u32 {
        u32::from(!self.following)
    }

    /// Whether swaps need a test of their own. With a lead, two that swap also claim one cell.
    #[inline]
    pub(in crate::fleet) fn tests_swaps(self) -> bool {
        self.lead() == 0
    }

    /// Whether two agents are barred from making these moves in one step. The rule reads the same
    /// with time reversed, so it serves backward searches too.
    #[inline(always)]
    pub(in crate::fleet) fn forbids<P: Copy + Eq>(self, one: Move<P>, other: Move<P>) -> bool {
        let (follows, is_followed) = (one.to == other.from, other.to == one.from);
        let too_close = if self.following { follows & is_followed } else { follows | is_followed };
        too_close | (one.to == other.to) | (one.from == other.from)
    }
}

/// One agent's part in a step. To wait is to go from a place to itself.
#[derive(Clone, Copy)]
pub struct Move<P> {
    pub from: P,
    pub to: P,
}

impl<P: Copy + Eq> Move<P> {
    /// Whether the default rules forbid the two moves together.
    #[inline(always)]
    pub fn clashes(self, other: Self) -> bool {
        Rules::default().forbids(self, other)
    }
}
