//! Finds a shortest plan within a bound, or proves that there is none.
//!
//! It is the two-way search, with each side pruned to the positions from which the far end may
//! still be within the bound. Every plan within the bound survives, so the stopping rule holds.

use bothways_search::{Budget, Frontiers, Length, Side, Stop};

use super::race::Race;
use super::sides::Sides;
use crate::hop::cell_set::CellSet;

/// One search, for [`meet`](bothways_search::meet) to drive.
pub struct Exact<'a, 'b, const WORDS: usize> {
    race: &'b mut Race<'a, WORDS>,
    sides: Sides<'a, WORDS>,
    bound: u32,
    /// The layers that the driver has asked for.
    length: u32,
    /// The best meeting of the newest layer.
    meeting: Option<(u32, CellSet<WORDS>)>,
}

impl<'a, 'b, const WORDS: usize> Exact<'a, 'b, WORDS> {
    pub fn new(race: &'b mut Race<'a, WORDS>, bound: u32) -> Result<Self, Stop> {
        let sides = Sides::new(race.context, race.budget)?;
        Ok(Self { race, sides, bound, length: 0, meeting: None })
    }

    pub fn work(&self) -> u64 {
        self.sides.work()
    }
}

/// The positions of a plan.
pub struct Positions<const WORDS: usize>(pub Vec<CellSet<WORDS>>);

impl<const WORDS: usize> Length for Positions<WORDS> {
    fn length(&self) -> u32 {
        self.0.len() as u32 - 1
    }
}

impl<const WORDS: usize> Frontiers for Exact<'_, '_, WORDS> {
    type Plan = Positions<WORDS>;

    fn already_met(&self) -> Option<Self::Plan> {
        None
    }

    fn size(&self, side: Side) -> usize {
        self.sides.layers(side).frontier().len()
    }

    fn grow(&mut self, side: Side, _: bool, budget: &Budget) -> Result<Option<Self::Plan>, Stop> {
        self.length += 1;
        self.race.raise_bound(self.length);
        // A mirrored layer counts for both sides, so every other one is there already.
        let layers_gained = if self.sides.is_mirrored() { 2 } else { 1 };
        if (self.length - 1).is_multiple_of(layers_gained) {
            self.race.let_beams_catch_up(self.size(side) as u64)?;
            self.sides.grow(side, &self.sides.next_layer(side, self.bound), budget)?;
            if self.length + layers_gained > self.race.lower_bound {
                self.meeting = self.sides.meeting(side, budget)?;
            }
        }
        let meeting = self.meeting.filter(|&(length, _)| length <= self.length);
        Ok(meeting.map(|(_, position)| Positions(self.sides.positions(position))))
    }
}
