//! The least cost of being on each vertex at each step of one leg.

use bothways_search::{Budget, Charge, Stop};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::kernel::{self, Barriers, Costs};
use super::surroundings::Surroundings;
use super::windows::{Leg, Windows};
use crate::fleet::graph::{Graph, TILE, Vertex, tile_of};
use crate::fleet::negotiation::prices::Prices;
use crate::fleet::negotiation::slots::Slots;
use crate::fleet::problem::Problem;

/// Slots are fetched this many steps before they are read: the processor cannot follow so many
/// streams by itself.
const LOOKAHEAD: u32 = 4;

pub struct CostTable {
    pub windows: Windows,
    /// One entry for each step of each tile's window. Entry 0 is unreached throughout.
    costs: Vec<Costs>,
    memory: Charge,
}

impl CostTable {
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { windows: Windows::new(graph), costs: Vec::new(), memory: budget.charge(0)? })
    }

    pub fn cover(&mut self, leg: Leg, surroundings: &mut Surroundings) -> Result<(), Stop> {
        let size = self.windows.cover(leg, surroundings);
        if size > self.costs.len() {
            self.memory.resize(size * size_of::<Costs>())?;
            self.costs.reserve_exact(size - self.costs.len());
            self.costs.resize(size, Costs::NONE);
        }
        Ok(())
    }

    #[inline]
    pub fn cost(&self, vertex: Vertex, step: u32) -> u16 {
        self.costs[self.windows.entry(tile_of(vertex), step)].0[vertex as usize % TILE]
    }
}

pub struct Sweeper<'a> {
    problem: &'a Problem,
    level: Level,
    walls: Vec<Costs>,
    /// Empty where there are no lanes.
    lanes: Vec<[Costs; 4]>,
    /// The costs of the last even and odd step, by tile. Unreached outside the open windows.
    latest: [Vec<Costs>; 2],
    open: Vec<Open>,
}

/// A tile inside its window, with all that the inner loop needs in one place.
#[derive(Clone, Copy)]
struct Open {
    tile: usize,
    neighbours: [usize; 4],
    column: usize,
    last: u32,
}

impl<'a> Sweeper<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (graph, tiles) = (&problem.graph, problem.graph.tiles());
        let walls = tiles.iter().map(|tile| Costs::barring_all_but(tile.free)).collect();
        let with_lanes = (0..tiles.len()).filter(|_| graph.has_lanes());
        let lanes = with_lanes.map(|tile| graph.entrances(tile).map(Costs::barring_all_but));
        let latest = [0, 1].map(|_| vec![Costs::NONE; tiles.len()]);
        Self {
            problem,
            level: Level::new(),
            walls,
            lanes: lanes.collect(),
            latest,
            open: Vec::new(),
        }
    }

    /// Fills in a table that covers `leg`. `departures` has the cost of standing on its first vertex
    /// at each step from its first.
    pub fn fill(
        &mut self,
        table: &mut CostTable,
        slots: &Slots,
        prices: Prices,
        leg: Leg,
        departures: &[u16],
    ) {
        dispatch!(self.level, simd => sweep(simd, self, table, slots, prices, leg, departures));
    }
}

#[simd]
fn sweep<S: Simd>(
    simd: S,
    sweeper: &mut Sweeper,
    table: &mut CostTable,
    slots: &Slots,
    prices: Prices,
    leg: Leg,
    departures: &[u16],
) {
    let Sweeper { problem, walls, lanes, latest: [before, now], open, .. } = sweeper;
    let (tiles, CostTable { windows, costs, .. }) = (problem.graph.tiles(), table);
    let (mut before, mut now, walls) =
        (&mut before[..tiles.len()], &mut now[..tiles.len()], &walls[..tiles.len()]);
    let mut unopened = windows.tiles().iter().map(|&tile| tile as usize).peekable();
    let (mut next_closing, mut departures) = (u32::MAX, departures.iter());
    for step in leg.first..=leg.last {
        while let Some(tile) = unopened.next_if(|&tile| windows.window(tile).first <= step) {
            let (column, last) =
                (windows.window(tile).column as usize, windows.window(tile).last());
            let neighbours = tiles[tile].neighbours.map(|tile| tile as usize);
            open.push(Open { tile, neighbours, column, last });
            next_closing = next_closing.min(last);
        }
        let (row, at_step) = (&mut costs[windows.row(step)..], slots.at_step(step));
        let earlier = (problem.rules.lead() > 0).then(|| slots.at_step(step.saturating_sub(1)));
        let coming = slots.at_step(leg.last.min(step + LOOKAHEAD));
        for &Open { tile, neighbours: [east, west, south, north], column, last } in &*open {
            if step > last {
                continue;
            }
            coming.prefetch(tile);
            let around = [&before[east], &before[west], &before[south], &before[north]];
            let barriers = Barriers { walls: &walls[tile], lanes: lanes.get(tile) };
            let (slots, earlier) = (at_step.tile(tile), earlier.map(|earlier| earlier.tile(tile)));
            let costs =
                kernel::advance(simd, prices, &before[tile], around, barriers, slots, earlier);
            (now[tile], row[column]) = (costs, costs);
        }
        let (tile, cell) = (tile_of(leg.from), leg.from as usize % TILE);
        if let (Some(&departure), entry @ 1..) = (departures.next(), windows.entry(tile, step)) {
            now[tile].0[cell] = now[tile].0[cell].min(departure);
            costs[entry] = now[tile];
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
