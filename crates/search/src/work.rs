//! What all the searches of one budget have done.

use crate::{Side, Statistics};

/// The searches that have drawn on a [`Budget`](crate::Budget), added up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// The methods that ran, in the order of their first use.
    pub methods: Vec<&'static str>,
    /// The states of this crate's engines, and of any [`Layers`](crate::Layers), if one ran.
    pub states: Option<Statistics>,
    /// By [`Side`] and depth, the sizes of the whole layers that [`meet`](crate::meet) grew. Side
    /// searches are left out, and so is a side that never grows.
    pub layers: [Vec<u64>; 2],
    /// By [`Side`], the moves from each end to the state where the sides last met.
    pub meeting: Option<[u32; 2]>,
}

impl Work {
    /// How many searches the [`layers`](Self::layers) add up: each has one root.
    pub fn layered_searches(&self) -> u64 {
        self.layers[Side::Forward as usize].first().copied().unwrap_or(0)
    }

    pub(crate) fn add_layer(&mut self, side: Side, depth: u32, size: usize) {
        let layers = &mut self.layers[side as usize];
        layers.resize(layers.len().max(depth as usize + 1), 0);
        layers[depth as usize] += size as u64;
    }
}
