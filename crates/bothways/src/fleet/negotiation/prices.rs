//! What it costs to be in a slot, to move into one, and to arrive late.

use super::slots::{HISTORY_SHIFT, MOST_HISTORY, Slot, exit_bit, users};
use crate::fleet::graph::{Direction, Graph};

/// More agents in a slot than this add nothing to its price, which would overflow.
pub const CROWD: u16 = 7;

#[derive(Clone, Copy)]
pub struct Prices {
    /// The cost of arriving one step later.
    pub delay: f32,
    /// The cost of a move.
    pub motion: u16,
    /// The cost of meeting an agent in a slot that has no history.
    pub meeting: u16,
    /// What a unit of history adds to the cost of each meeting, and to that of the slot itself.
    pub history_per_meeting: u16,
    pub history_per_slot: u16,
    /// Where a slot keeps its history.
    pub history_shift: u32,
    pub history_mask: u16,
}

impl Prices {
    /// Within a horizon, time is free. A move costs a little, so that agents with time to spare wait
    /// rather than wander, and a meeting outweighs the moves to a far-off alcove and back. Where
    /// there is room, history steers agents around the places where they often collide.
    pub const OPEN: Self = Self {
        delay: 0.0,
        motion: 1,
        meeting: 64,
        history_per_meeting: 8,
        history_per_slot: 1,
        history_shift: HISTORY_SHIFT,
        history_mask: MOST_HISTORY,
    };
    /// In a maze there is no way around, and a new collision must not look cheaper than the way through.
    pub const MAZE: Self = Self { history_per_meeting: 32, ..Self::OPEN };

    /// A dearer meeting would overflow in a crowd.
    pub const MOST_MEETING: f32 = (u16::MAX / CROWD) as f32;

    /// Each slot holds nothing but its price.
    pub const fn fixed(delay: u16) -> Self {
        let free = Self { motion: 0, meeting: 0, history_per_meeting: 0, ..Self::OPEN };
        Self { delay: delay as f32, history_shift: 0, history_mask: u16::MAX, ..free }
    }

    /// A maze is a board on which most cells have no more than two neighbours.
    pub fn of(graph: &Graph) -> Self {
        let narrow = graph.vertices().filter(|&vertex| graph.degree(vertex) <= 2).count();
        if 2 * narrow > graph.vertices().count() { Self::MAZE } else { Self::OPEN }
    }

    /// The cost of being in a slot.
    #[inline]
    pub fn price(self, slot: Slot) -> u16 {
        users(slot).min(CROWD) * self.meeting(slot) + self.history_per_slot * self.history(slot)
    }

    /// What it costs, beyond its price, to move into a slot. `earlier` is the same cell's slot one
    /// step before, where the rules make an agent claim that too.
    #[inline]
    pub fn entry_fee(self, slot: Slot, earlier: Option<Slot>, direction: Direction) -> u16 {
        let swaps = slot & exit_bit(direction.opposite()) != 0;
        let fee = earlier.map_or(u16::from(swaps) * self.meeting(slot), |slot| self.price(slot));
        fee.saturating_add(self.motion)
    }

    #[inline]
    fn meeting(self, slot: Slot) -> u16 {
        self.meeting + self.history_per_meeting * self.history(slot)
    }

    #[inline]
    fn history(self, slot: Slot) -> u16 {
        slot >> self.history_shift & self.history_mask
    }
}
