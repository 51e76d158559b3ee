//! The switches that change how agents may move.

use serde::{Deserialize, Serialize};

/// How agents move. Under all rules an agent waits or moves to one of four neighbours in a step,
/// and two agents never share a cell or swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// An agent may enter a cell that another is leaving in the same step. On by default.
    pub following: bool,
    /// An agent holds its goal in the step in which it first reaches it, and is gone after.
    /// Goals may then be shared. Off by default.
    pub vanish: bool,
    /// A ring of agents may all move at once, each into the next one's cell. On by default.
    #[serde(default = "allowed")]
    pub rotations: bool,
}

impl Default for Rules {
    #[inline]
    fn default() -> Self {
        Self::DEFAULT
    }
}

fn allowed() -> bool {
    true
}

impl Rules {
    /// The default rules, for constants.
    pub const DEFAULT: Self = Self { following: true, vanish: false, rotations: true };

    /// The same rules, with [`following`](Self::following) on or off.
    #[must_use]
    pub const fn with_following(self, following: bool) -> Self {
        Self { following, ..self }
    }

    /// The same rules, with [`vanish`](Self::vanish) on or off.
    #[must_use]
    pub const fn with_vanish(self, vanish: bool) -> Self {
        Self { vanish, ..self }
    }

    /// The same rules, with [`rotations`](Self::rotations) on or off.
    #[must_use]
    pub const fn with_rotations(self, rotations: bool) -> Self {
        Self { rotations, ..self }
    }

    /// Whether a full ring of agents can turn.
    #[inline]
    pub(in crate::fleet) fn lets_rings_turn(self) -> bool {
        self.following && self.rotations
    }

    /// Whether rings need a test of their own. With a lead, none can turn anyway.
    #[inline]
    pub(in crate::fleet) fn tests_rings(self) -> bool {
        self.following && !self.rotations
    }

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
