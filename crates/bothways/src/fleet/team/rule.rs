//! The rule of a joint move, which every search for a team obeys.

/// One agent's part in a joint move. To wait is to go from a place to itself.
#[derive(Clone, Copy)]
pub(super) struct Move<P> {
    pub from: P,
    pub to: P,
}

impl<P: Copy + Eq> Move<P> {
    /// Whether two agents are barred from making these moves in one step. The rule reads the same
    /// with time reversed, so it serves backward searches too.
    #[inline(always)]
    pub fn clashes(self, other: Self, following: bool) -> bool {
        let (follows, is_followed) = (self.to == other.from, other.to == self.from);
        let too_close = if following { follows & is_followed } else { follows | is_followed };
        too_close | (self.to == other.to) | (self.from == other.from)
    }
}
