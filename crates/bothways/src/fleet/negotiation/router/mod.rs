//! The dense route search: the cheapest way through priced traffic, step by step over whole tiles.

mod kernel;
mod surroundings;
mod windows;

use bothways_search::{Budget, Charge, Stop};
use fastrand::Rng;
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use self::kernel::{Costs, UNREACHED};
pub use self::windows::Leg;
use self::windows::Windows;
use super::occupancy::Occupancy;
use super::prices::Prices;
use crate::fleet::graph::{Direction, TILE, Vertex, tile_of};
use crate::fleet::problem::Problem;

/// Slots are fetched this many steps before they are read: the processor cannot follow so many
/// streams by itself.
const LOOKAHEAD: u32 = 4;

/// Which of equally cheap routes to take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// One that moves first and waits after.
    Early,
    Any,
}

pub struct Router<'a> {
    problem: &'a Problem,
    level: Level,
    prices: Prices,
    /// [`UNREACHED`] on each tile's walls, and 0 elsewhere.
    walls: Vec<Costs>,
    windows: Windows<'a>,
    /// One entry for each step of each tile's window. Entry 0 is unreached throughout.
    costs: Vec<Costs>,
    /// The costs of the last even and odd step, by tile. Unreached outside the open windows.
    latest: [Vec<Costs>; 2],
    open: Vec<Open>,
    memory: Charge,
}

/// A tile inside its window, with all that the inner loop needs in one place.
#[derive(Clone, Copy)]
struct Open {
    tile: usize,
    neighbours: [u32; 4],
    lane: usize,
    last: u32,
}

impl<'a> Router<'a> {
    pub fn new(problem: &'a Problem, budget: &Budget) -> Result<Self, Stop> {
        let wall = |free: u64, cell: usize| if free >> cell & 1 == 0 { UNREACHED } else { 0 };
        let tiles = problem.graph.tiles().iter();
        let walls =
            tiles.map(|tile| Costs(std::array::from_fn(|cell| wall(tile.free, cell)))).collect();
        let latest = [0, 1].map(|_| vec![Costs::NONE; problem.graph.tiles().len()]);
        let (windows, memory) = (Windows::new(&problem.graph, budget)?, budget.charge(0)?);
        Ok(Self {
            problem,
            level: Level::new(),
            prices: Prices::of(&problem.graph),
            walls,
            windows,
            costs: Vec::new(),
            latest,
            open: Vec::new(),
            memory,
        })
    }

    /// Replaces `route` with the cheapest way along `leg` within the windows of `moves` moves, from the
    /// step after its first. Leaves `route` alone if there is none. Returns the tile-steps that it took.
    pub fn route(
        &mut self,
        occupancy: &Occupancy,
        leg: Leg,
        moves: u32,
        pace: Pace,
        rng: &mut Rng,
        route: &mut Vec<Vertex>,
    ) -> Result<u64, Stop> {
        let size = self.windows.cover(leg, moves);
        if size > self.costs.len() {
            self.memory.resize(size * size_of::<Costs>())?;
            self.costs.reserve_exact(size - self.costs.len());
            self.costs.resize(size, Costs::NONE);
        }
        dispatch!(self.level, simd => sweep(simd, self, occupancy, leg));
        let ends = if leg.may_end_early { leg.first + 1 } else { leg.last }..=leg.last;
        let end = ends.min_by_key(|&step| self.cost(leg.to, step)).unwrap_or(leg.last);
        if self.cost(leg.to, end) < UNREACHED {
            route.clear();
            let mut vertex = leg.to;
            for step in (leg.first + 1..=end).rev() {
                route.push(vertex);
                vertex = self.came_from(occupancy, vertex, step, pace, rng);
            }
            route.reverse();
        }
        Ok(self.windows.size())
    }

    #[inline]
    fn cost(&self, vertex: Vertex, step: u32) -> u16 {
        self.costs[self.windows.entry(tile_of(vertex), step)].0[vertex as usize % TILE]
    }

    /// One of the cheapest ways into `vertex`, at random.
    #[inline]
    fn came_from(
        &self,
        occupancy: &Occupancy,
        vertex: Vertex,
        step: u32,
        pace: Pace,
        rng: &mut Rng,
    ) -> Vertex {
        let slot = occupancy.slots[(vertex, step)];
        let earlier = (self.problem.rules.lead() > 0).then(|| occupancy.slots[(vertex, step - 1)]);
        // Cost, then a throw of the dice, then the vertex: the least ticket wins without a branch.
        let mut dice = rng.u64(..) << if pace == Pace::Early { 8 } else { 0 };
        let mut ticket = |cost: u32, from: Vertex| {
            let throw = dice & 255;
            dice >>= 8;
            u64::from(cost) << 40 | throw << 32 | u64::from(from)
        };
        let mut best = ticket(self.cost(vertex, step - 1).into(), vertex);
        for direction in Direction::ALL {
            let from = self.problem.graph.beside(vertex, direction.opposite());
            let fee = self.prices.entry_fee(slot, earlier, direction);
            best = best.min(ticket(u32::from(self.cost(from, step - 1)) + u32::from(fee), from));
        }
        best as Vertex
    }
}

/// Fills in the costs of every tile for every step of its window.
#[simd]
fn sweep<S: Simd>(simd: S, router: &mut Router, occupancy: &Occupancy, leg: Leg) {
    let Router { problem, prices, walls, windows, costs, latest: [before, now], open, .. } = router;
    let (tiles, slots) = (problem.graph.tiles(), &occupancy.slots);
    let (mut before, mut now, walls) =
        (&mut before[..tiles.len()], &mut now[..tiles.len()], &walls[..tiles.len()]);
    let mut unopened = windows.tiles().iter().map(|&tile| tile as usize).peekable();
    let mut next_closing = u32::MAX;
    for step in leg.first..=leg.last {
        while let Some(tile) = unopened.next_if(|&tile| windows.window(tile).first <= step) {
            let (lane, last) = (windows.window(tile).lane as usize, windows.window(tile).last());
            open.push(Open { tile, neighbours: tiles[tile].neighbours, lane, last });
            next_closing = next_closing.min(last);
        }
        let row = &mut costs[windows.row(step)..];
        if step == leg.first {
            now[tile_of(leg.from)].0[leg.from as usize % TILE] = 0;
            open.iter().for_each(|open| row[open.lane] = now[open.tile]);
        } else {
            let (at_step, earlier) =
                (slots.at_step(step), (problem.rules.lead() > 0).then(|| slots.at_step(step - 1)));
            let coming = slots.at_step(leg.last.min(step + LOOKAHEAD));
            for &Open { tile, neighbours, lane, last } in &*open {
                if step > last {
                    continue;
                }
                coming.prefetch(tile);
                let around = neighbours.map(|neighbour| &before[neighbour as usize]);
                let earlier = earlier.map(|earlier| earlier.tile(tile));
                let costs = kernel::advance(
                    simd,
                    *prices,
                    &before[tile],
                    around,
                    &walls[tile],
                    at_step.tile(tile),
                    earlier,
                );
                (now[tile], row[lane]) = (costs, costs);
            }
        }
        if step > next_closing {
            for closed in open.extract_if(.., |open| open.last < step) {
                (before[closed.tile], now[closed.tile]) = (Costs::NONE, Costs::NONE);
            }
            next_closing = open.iter().map(|open| open.last).min().unwrap_or(u32::MAX);
        }
        std::mem::swap(&mut before, &mut now);
    }
    for closed in open.drain(..) {
        (before[closed.tile], now[closed.tile]) = (Costs::NONE, Costs::NONE);
    }
}
