//! The history of collisions, which makes slots dearer and fades with time.

use super::slots::{HISTORY_SHIFT, MOST_HISTORY, Slots, history};
use crate::fleet::graph::Vertex;

/// Fading takes this part off every history, so that old collisions are forgotten.
const FADE_DIVISOR: u16 = 16;

/// The slots that have a history. The amounts are in the slots themselves.
#[derive(Default)]
pub struct History(Vec<(Vertex, u32)>);

impl History {
    pub fn add(&mut self, slots: &mut Slots, index: (Vertex, u32), amount: u16) {
        let before = history(slots[index]);
        if before == 0 {
            self.0.push(index);
        }
        slots[index] += amount.min(MOST_HISTORY - before) << HISTORY_SHIFT;
    }

    /// `dither` rounds at random, so that small histories fade too.
    pub fn fade(&mut self, slots: &mut Slots, dither: u16) {
        self.0.retain(|&index| {
            let slot = &mut slots[index];
            *slot -= ((history(*slot) + dither % FADE_DIVISOR) / FADE_DIVISOR) << HISTORY_SHIFT;
            history(*slot) > 0
        });
    }

    pub fn clear(&mut self, slots: &mut Slots) {
        self.0.drain(..).for_each(|index| slots[index] &= !(MOST_HISTORY << HISTORY_SHIFT));
    }

    /// The vertices that have a history, each with its share of all history, the most first.
    pub fn hot_spots(&self, slots: &Slots) -> Vec<(Vertex, f32)> {
        let heat = |indices: &[(Vertex, u32)]| -> f32 {
            indices.iter().map(|&index| f32::from(history(slots[index]))).sum()
        };
        let (mut indices, total) = (self.0.clone(), heat(&self.0));
        indices.sort_unstable();
        let by_vertex = indices.chunk_by(|a, b| a.0 == b.0);
        let mut spots: Vec<_> = by_vertex.map(|run| (run[0].0, heat(run) / total)).collect();
        spots.sort_by(|a, b| b.1.total_cmp(&a.1));
        spots
    }
}
