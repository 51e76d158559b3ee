//! The spots of all agents, in as few bytes as will hold them.

use std::hash::Hash;

use super::region::Spot;

/// A spot for each agent. `bits` is the width of a spot, the same in every call.
pub trait Packed: Clone + Eq + Hash + Send + Sync {
    /// All agents on spot 0.
    fn blank(agents: usize) -> Self;
    fn get(&self, agent: usize, bits: u32) -> Spot;
    fn set(&mut self, agent: usize, bits: u32, spot: Spot);
    fn heap_bytes(_agents: usize) -> usize {
        0
    }
}

macro_rules! pack_into {
    ($($word:ty),*) => {$(
        impl Packed for $word {
            fn blank(_: usize) -> Self {
                0
            }

            #[inline(always)]
            fn get(&self, agent: usize, bits: u32) -> Spot {
                (self >> (agent as u32 * bits)) as Spot & ((1 << bits) - 1)
            }

            #[inline(always)]
            fn set(&mut self, agent: usize, bits: u32, spot: Spot) {
                let (shift, mask) = (agent as u32 * bits, Self::from((1_u32 << bits) - 1));
                *self = *self & !(mask << shift) | Self::from(spot) << shift;
            }
        }
    )*};
}

pack_into!(u32, u128);

impl Packed for Box<[Spot]> {
    fn blank(agents: usize) -> Self {
        vec![0; agents].into()
    }

    fn get(&self, agent: usize, _: u32) -> Spot {
        self[agent]
    }

    fn set(&mut self, agent: usize, _: u32, spot: Spot) {
        self[agent] = spot;
    }

    fn heap_bytes(agents: usize) -> usize {
        // Allocators add a header and round up.
        agents * size_of::<Spot>() + 24
    }
}
