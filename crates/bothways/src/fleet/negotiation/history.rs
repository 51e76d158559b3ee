//! The history of collisions, which makes slots dearer and fades with time.

use fastrand::Rng;

use super::occupancy::{Collision, Occupancy};
use super::slots::{HISTORY_SHIFT, MOST_HISTORY, Slots, history, users};
use crate::fleet::graph::Vertex;
use crate::fleet::problem::ABSENT;

/// The paths of agents that collide get a little history for this many steps either side. Otherwise
/// a collision in a long corridor just slides along it, to ever fresh slots.
const SPREAD: u32 = 5;
/// Fading takes this part off every history, so that old collisions are forgotten.
const FADE_DIVISOR: u16 = 16;

/// The slots that have a history. The amounts are in the slots themselves.
#[derive(Default)]
pub struct History(Vec<(Vertex, u32)>);

impl History {
    pub fn add_collision(
        &mut self,
        slots: &mut Slots,
        Collision { step, cells }: Collision,
        amount: u16,
    ) {
        for &vertex in &cells[usize::from(cells[0] == cells[1])..] {
            self.add(slots, (vertex, step), amount);
        }
    }

    /// Adds history along an agent's path, around a step at which it collides.
    pub fn spread(&mut self, occupancy: &mut Occupancy, agent: usize, around: u32, amount: u16) {
        for step in around.saturating_sub(SPREAD)..=occupancy.horizon().min(around + SPREAD) {
            let place = occupancy.place(agent, step);
            if place != ABSENT {
                self.add(&mut occupancy.slots, (place, step), amount);
            }
        }
    }

    fn add(&mut self, slots: &mut Slots, index: (Vertex, u32), amount: u16) {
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

    /// Multiplies every history by `factor`, and takes `relief` off those of empty slots. It rounds at
    /// random, and returns how many slots it looked at.
    pub fn relax(&mut self, slots: &mut Slots, factor: f32, relief: f32, rng: &mut Rng) -> usize {
        let count = self.0.len();
        self.0.retain(|&index| {
            let slot = &mut slots[index];
            let relief = if users(*slot) == 0 { relief } else { 0.0 };
            let left = ((f32::from(history(*slot)) * factor - relief + rng.f32()) as u16)
                .min(MOST_HISTORY);
            *slot = *slot & !(MOST_HISTORY << HISTORY_SHIFT) | left << HISTORY_SHIFT;
            left > 0
        });
        count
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
