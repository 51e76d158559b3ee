//! Where and when the dense router looks: a window of steps for each tile.

use super::surroundings::{Nearby, Surroundings};
use crate::fleet::graph::Heading::{Backward, Forward};
use crate::fleet::graph::{Graph, Vertex};

/// A stretch of a path from one vertex to the next that it must visit, if there is one.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: Vertex,
    pub first: u32,
    pub to: Option<Vertex>,
    pub last: u32,
    /// The most moves.
    pub moves: u32,
}

/// The steps at which a tile is looked at, and where its costs are kept.
#[derive(Clone, Copy, Default)]
pub struct Window {
    pub first: u32,
    steps: u32,
    pub column: u32,
}

impl Window {
    pub fn last(self) -> u32 {
        self.first + self.steps - 1
    }
}

pub struct Windows {
    windows: Vec<Window>,
    tiles: Vec<u32>,
    first_step: u32,
    columns: usize,
}

impl Windows {
    pub fn new(graph: &Graph) -> Self {
        let windows = vec![Window::default(); graph.tiles().len()];
        Self { windows, tiles: Vec::new(), first_step: 0, columns: 0 }
    }

    #[inline]
    pub fn window(&self, tile: usize) -> Window {
        self.windows[tile]
    }

    /// Where the costs of `step` begin.
    #[inline]
    pub fn row(&self, step: u32) -> usize {
        1 + (step - self.first_step) as usize * self.columns
    }

    /// Where the costs of a tile are; 0 outside its window.
    #[inline]
    pub fn entry(&self, tile: usize, step: u32) -> usize {
        let Window { first, steps, column } = self.windows[tile];
        if step.wrapping_sub(first) < steps { self.row(step) + column as usize } else { 0 }
    }

    /// The tile-steps covered.
    pub fn size(&self) -> u64 {
        self.tiles.iter().map(|&tile| u64::from(self.windows[tile as usize].steps)).sum()
    }

    /// The tiles that have a window, in the order in which they open.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// Covers every way along `leg`, and returns the size of the table that holds their costs.
    pub fn cover(&mut self, leg: Leg, surroundings: &mut Surroundings) -> usize {
        self.clear();
        let Self { windows, tiles, .. } = self;
        let moves = leg.moves.min(leg.last - leg.first);
        // Until the windows are laid out, `column` holds 1 + the distance to the leg's end.
        if let Some(to) = leg.to {
            for Nearby { tile, distance } in surroundings.of(to, Backward, moves) {
                windows[tile as usize].column = distance + 1;
            }
        }
        for Nearby { tile, distance } in surroundings.of(leg.from, Forward, moves) {
            let window = &mut windows[tile as usize];
            let left = leg.to.map_or(Some(0), |_| window.column.checked_sub(1));
            if let Some(left) = left.filter(|left| distance + left <= moves) {
                window.first = leg.first + distance;
                window.steps = leg.last - left + 1 - window.first;
                tiles.push(tile);
            }
        }
        if let Some(to) = leg.to {
            let around = surroundings.of(to, Backward, moves);
            around.for_each(|nearby| windows[nearby.tile as usize].column = 0);
        }
        self.lay_out(leg)
    }

    /// Gives each window a column in a table with one row a step.
    fn lay_out(&mut self, leg: Leg) -> usize {
        let Self { windows, tiles, .. } = self;
        let (mut columns, mut oldest) = (0, 0);
        for index in 0..tiles.len() {
            // Along a route, windows close in about the order in which they open.
            let (elder, window) =
                (windows[tiles[oldest] as usize], &mut windows[tiles[index] as usize]);
            if elder.first + elder.steps <= window.first {
                (window.column, oldest) = (elder.column, oldest + 1);
            } else {
                (window.column, columns) = (columns, columns + 1);
            }
        }
        (self.first_step, self.columns) = (leg.first, columns as usize);
        self.row(leg.last + 1)
    }

    fn clear(&mut self) {
        self.tiles.drain(..).for_each(|tile| self.windows[tile as usize] = Window::default());
    }
}
