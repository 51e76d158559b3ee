//! What it costs to be in a slot, and to move into one.

use super::slots::{Slot, exit_bit, history, users};
use crate::fleet::graph::{Direction, Graph};

/// A move costs a little, so that agents with time to spare wait rather than wander.
pub const MOVE: u16 = 1;
/// The cost of meeting an agent in a slot that has no history. It must outweigh the moves to a
/// far-off alcove and back.
pub const MEETING: u16 = 64;
/// More agents in a slot than this add nothing to its price, which would overflow.
pub const CROWD: u16 = 7;

#[derive(Clone, Copy)]
pub struct Prices {
    /// How much faster history raises the cost of meeting an agent than that of an empty slot.
    pub history_weight: u16,
}

impl Prices {
    /// Where there is room, history steers agents around the places where they often collide.
    pub const OPEN: Self = Self { history_weight: 8 };
    /// In a maze there is no way around, and a new collision must not look cheaper than the way through.
    pub const MAZE: Self = Self { history_weight: 32 };

    /// A maze is a board on which most cells have no more than two neighbours.
    pub fn of(graph: &Graph) -> Self {
        let narrow = graph.vertices().filter(|&vertex| graph.degree(vertex) <= 2).count();
        if 2 * narrow > graph.vertices().count() { Self::MAZE } else { Self::OPEN }
    }

    /// The cost of being in a slot.
    pub fn price(self, slot: Slot) -> u16 {
        users(slot).min(CROWD) * self.meeting(slot) + history(slot)
    }

    /// What it costs, beyond its price, to move into a slot. `earlier` is the same cell's slot one
    /// step before, where the rules make an agent claim that too.
    pub fn entry_fee(self, slot: Slot, earlier: Option<Slot>, direction: Direction) -> u16 {
        let swaps = slot & exit_bit(direction.opposite()) != 0;
        MOVE + earlier.map_or(u16::from(swaps) * self.meeting(slot), |earlier| self.price(earlier))
    }

    fn meeting(self, slot: Slot) -> u16 {
        MEETING + self.history_weight * history(slot)
    }
}
