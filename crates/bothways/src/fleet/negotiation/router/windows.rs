//! Where and when the dense router looks: a window of steps for each tile.

use bothways_search::{Budget, Stop};

use super::surroundings::{Nearby, Surroundings};
use crate::fleet::graph::{Graph, Vertex};

/// A stretch of a path with fixed ends.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: Vertex,
    pub first: u32,
    pub to: Vertex,
    pub last: u32,
    /// The agent vanishes at `to`, so it may get there at any step up to the last.
    pub may_end_early: bool,
}

/// The steps at which a tile is looked at, and where its costs are kept.
#[derive(Clone, Copy, Default)]
pub struct Window {
    pub first: u32,
    steps: u32,
    pub lane: u32,
}

impl Window {
    pub fn last(self) -> u32 {
        self.first + self.steps - 1
    }
}

pub struct Windows<'a> {
    surroundings: Surroundings<'a>,
    windows: Vec<Window>,
    tiles: Vec<u32>,
    first_step: u32,
    lanes: usize,
}

impl<'a> Windows<'a> {
    pub fn new(graph: &'a Graph, budget: &Budget) -> Result<Self, Stop> {
        let surroundings = Surroundings::new(graph, budget)?;
        let windows = vec![Window::default(); graph.tiles().len()];
        Ok(Self { surroundings, windows, tiles: Vec::new(), first_step: 0, lanes: 0 })
    }

    #[inline]
    pub fn window(&self, tile: usize) -> Window {
        self.windows[tile]
    }

    /// Where the costs of `step` begin.
    #[inline]
    pub fn row(&self, step: u32) -> usize {
        1 + (step - self.first_step) as usize * self.lanes
    }

    /// Where the costs of a tile are; 0 outside its window.
    #[inline]
    pub fn entry(&self, tile: usize, step: u32) -> usize {
        let Window { first, steps, lane } = self.windows[tile];
        if step.wrapping_sub(first) < steps { self.row(step) + lane as usize } else { 0 }
    }

    /// The tile-steps covered.
    pub fn size(&self) -> u64 {
        self.tiles.iter().map(|&tile| u64::from(self.windows[tile as usize].steps)).sum()
    }

    /// The tiles that have a window, in the order in which they open.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// Covers every way along `leg` with at most `moves` moves, and returns the size of the table
    /// that holds their costs.
    pub fn cover(&mut self, leg: Leg, moves: u32) -> usize {
        self.clear();
        let Self { surroundings, windows, tiles, .. } = self;
        let moves = moves.min(leg.last - leg.first);
        // Until the windows are laid out, `lane` holds 1 + the distance to the leg's end.
        for Nearby { tile, distance } in surroundings.of(leg.to, moves) {
            windows[tile as usize].lane = distance + 1;
        }
        for Nearby { tile, distance } in surroundings.of(leg.from, moves) {
            let window = &mut windows[tile as usize];
            if let Some(left) = window.lane.checked_sub(1).filter(|left| distance + left <= moves) {
                window.first = leg.first + distance;
                window.steps = leg.last - left + 1 - window.first;
                tiles.push(tile);
            }
        }
        surroundings.of(leg.to, moves).for_each(|nearby| windows[nearby.tile as usize].lane = 0);
        self.lay_out(leg)
    }

    /// Gives each window a lane in a table with one row a step.
    fn lay_out(&mut self, leg: Leg) -> usize {
        let Self { windows, tiles, .. } = self;
        let (mut lanes, mut oldest) = (0, 0);
        for index in 0..tiles.len() {
            // Along a route, windows close in about the order in which they open.
            let (elder, window) =
                (windows[tiles[oldest] as usize], &mut windows[tiles[index] as usize]);
            if elder.first + elder.steps <= window.first {
                (window.lane, oldest) = (elder.lane, oldest + 1);
            } else {
                (window.lane, lanes) = (lanes, lanes + 1);
            }
        }
        (self.first_step, self.lanes) = (leg.first, lanes as usize);
        self.row(leg.last + 1)
    }

    fn clear(&mut self) {
        self.tiles.drain(..).for_each(|tile| self.windows[tile as usize] = Window::default());
    }
}
