//! Finds a way that never leads away from its goal, and so is as short as on an empty board.
//!
//! Most trips on open ground have one. Finding it takes time for the length of the trip, where a
//! table of distances takes time for its area.

use foldhash::HashMap;

use super::tiles::{SIDE, bit_of};
use super::{Direction, Graph, TILE, Vertex, tile_of};
use crate::geometry::steps_apart;

/// The search gives up after this many visits for each tile along the trip. One that has to turn
/// back so often is likely to fail.
const VISITS_PER_TILE: u32 = 3;

impl Graph {
    /// True only if some way is as short as the Manhattan distance. It may miss one.
    pub fn has_direct_way(&self, [start, goal]: [Vertex; 2]) -> bool {
        let (from, to) = (self.cell(start), self.cell(goal));
        let sideways = if from.x < to.x { Direction::East } else { Direction::West };
        let upright = if from.y < to.y { Direction::South } else { Direction::North };
        let corner = |tile: usize| self.cell((tile * TILE) as Vertex);
        let (last, tiles_along) = (corner(tile_of(goal)), steps_apart(from, to) / SIDE + 2);
        let mut seen = HashMap::<usize, u64>::default();
        let mut stack = vec![(tile_of(start), bit_of(start))];
        for _ in 0..VISITS_PER_TILE * tiles_along {
            let Some((tile, entered)) = stack.pop() else { break };
            let seen = seen.entry(tile).or_default();
            let cells = self.flood(tile, entered & !*seen, [sideways, upright]) & !*seen;
            *seen |= cells;
            if tile == tile_of(goal) && cells & bit_of(goal) != 0 {
                return true;
            }
            // The longer axis is tried first, which keeps a choice of moves until the end.
            let here = corner(tile);
            let mut ways =
                [(here.x.abs_diff(last.x), sideways), (here.y.abs_diff(last.y), upright)];
            ways.sort_by_key(|&(left, _)| left);
            for (left, way) in ways {
                let entered = way.across(cells & self.exits(tile)[way as usize]);
                if left > 0 && entered != 0 {
                    stack.push((self.tiles()[tile].neighbours[way as usize] as usize, entered));
                }
            }
        }
        false
    }

    /// The cells of a tile that moves in two `ways` reach from `cells`.
    fn flood(&self, tile: usize, mut cells: u64, ways: [Direction; 2]) -> u64 {
        let exits = self.exits(tile);
        loop {
            let [one, other] = ways.map(|way| way.within(cells & exits[way as usize]));
            if (one | other) & !cells == 0 {
                return cells;
            }
            cells |= one | other;
        }
    }
}
