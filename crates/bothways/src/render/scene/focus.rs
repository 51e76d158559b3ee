//! The agents and cells that a picture singles out.

use foldhash::HashSet;
use serde::Serialize;

use super::{Layout, Point};
use crate::geometry::{SIDES, shifted};
use crate::{Cell, fleet};

/// More highlighted trips than this are a tangle that shows nothing.
const MOST_TRIPS: usize = 5;

/// What the proof or the fault is about.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Focus {
    /// In ascending order.
    pub tracks: Vec<usize>,
    /// Those of the tracks whose whole trips are drawn.
    pub trips: Vec<usize>,
    /// Cells that lie alone, each to be ringed.
    pub rings: Vec<Point>,
    /// The outline of the other cells, such as a corridor's, side by side.
    pub edges: Vec<[Point; 2]>,
    /// The cells that a proof puts prices on, the dearest first.
    pub prices: Vec<Price>,
    /// The step of a fault.
    pub step: Option<u32>,
}

/// A cell's prices over all steps, added up.
#[derive(Clone, Debug, Serialize)]
pub struct Price {
    pub cell: Cell,
    pub steps: f32,
}

impl Focus {
    pub fn on_proof(instance: &fleet::Instance, proof: &fleet::Proof) -> Self {
        let mut focus = Self::on(instance, proof.agents(), proof.cells());
        if let fleet::Proof::Prices { table, .. } = proof {
            let price = |(&cell, total)| Price { cell, steps: total as f32 / table.unit as f32 };
            focus.prices = table.cells.iter().zip(table.totals()).map(price).collect();
            // A saved proof may list its cells in any order.
            focus.prices.sort_by(|one, other| other.steps.total_cmp(&one.steps));
        }
        focus
    }

    pub fn on(instance: &fleet::Instance, agents: &[usize], cells: &[Cell]) -> Self {
        let known = agents.iter().copied().filter(|&agent| agent < instance.agents().len());
        let mut tracks: Vec<_> = known.collect();
        let trips = if tracks.len() <= MOST_TRIPS { tracks.clone() } else { Vec::new() };
        tracks.sort_unstable();
        let mut focus = Self { tracks, trips, ..Self::default() };
        let within: HashSet<_> = cells.iter().collect();
        for &cell in cells {
            let is_outer = |&side: &_| !within.contains(&shifted(cell, side));
            if SIDES.iter().all(is_outer) {
                focus.rings.push(Layout::Square.centre(cell));
            } else {
                focus.edges.extend(SIDES.into_iter().filter(is_outer).map(|side| edge(cell, side)));
            }
        }
        focus
    }

    pub fn has(&self, track: usize) -> bool {
        self.tracks.binary_search(&track).is_ok()
    }
}

/// The two corners of `cell` on one of its sides.
fn edge(cell: Cell, (dx, dy): (i32, i32)) -> [Point; 2] {
    let ([x, y], dx, dy) = (Layout::Square.centre(cell), dx as f32 / 2.0, dy as f32 / 2.0);
    [[x + dx - dy, y + dy - dx], [x + dx + dy, y + dy + dx]]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::maze;

    #[test]
    fn a_lone_cell_is_ringed_and_a_corridor_outlined() {
        let instance = maze::parse("a...A", fleet::Rules::default()).unwrap();
        let focus = Focus::on(&instance, &[0], &[0, 1, 3].map(|x| Cell::new(x, 0)));
        assert_eq!(focus.rings, [[3.0, 0.0]]);
        assert_eq!(focus.edges.len(), 6);
        assert!(focus.edges.contains(&[[1.5, -0.5], [1.5, 0.5]]));
    }
}
