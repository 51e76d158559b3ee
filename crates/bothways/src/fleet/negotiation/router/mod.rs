//! The dense route search: the cheapest way through priced slots, step by step over whole tiles.
//!
//! A route with `via` vertices is swept one leg at a time. The costs of ending a leg at each step
//! are the costs of beginning the next, so the result is still the cheapest.

mod kernel;
mod surroundings;
mod sweep;
mod windows;

use bothways_search::{Budget, Stop};
use fastrand::Rng;

pub use self::kernel::UNREACHED;
use self::surroundings::Surroundings;
use self::sweep::{CostTable, Sweeper};
use self::windows::Leg;
use super::prices::Prices;
use super::slots::Slots;
use crate::fleet::graph::{Direction, TILE, Vertex};
use crate::fleet::problem::Problem;

/// The work of a route besides its tile-steps: once, and for each step.
const ROUTE_WORK: u64 = 100;
const STEP_WORK: u64 = 10;

/// The routes to choose from.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub from: Vertex,
    pub first: u32,
    pub via: &'a [Vertex],
    /// `None` for anywhere.
    pub to: Option<Vertex>,
    pub last: u32,
    pub ending: Ending,
    /// Every route with at most this many moves is looked at, and some others.
    pub moves: u32,
    pub pace: Pace,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// At the last step.
    Punctual,
    /// At any step. The agent then pays for its vertex up to the last.
    Resting,
    /// At any step. The agent is then gone.
    Vanishing,
}

/// Which of equally cheap routes to take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// One that moves first and waits after.
    Early,
    Any,
}

pub struct Router<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    pub prices: Prices,
    pub rng: Rng,
    pub work: u64,
    surroundings: Surroundings<'a>,
    sweeper: Sweeper<'a>,
    /// By leg.
    tables: Vec<CostTable>,
    departures: Vec<u16>,
}

impl<'a> Router<'a> {
    pub fn new(
        problem: &'a Problem,
        prices: Prices,
        rng: Rng,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (surroundings, sweeper) =
            (Surroundings::new(&problem.graph, budget)?, Sweeper::new(problem));
        let (tables, departures) = (Vec::new(), Vec::new());
        Ok(Self {
            problem,
            budget,
            prices,
            rng,
            work: 0,
            surroundings,
            sweeper,
            tables,
            departures,
        })
    }

    /// Replaces `route` with the cheapest one, from the step after the first, and returns its cost.
    /// Leaves `route` alone if every route's slots cost [`UNREACHED`] or more.
    pub fn route(
        &mut self,
        slots: &Slots,
        request: Request,
        route: &mut Vec<Vertex>,
    ) -> Result<Option<f32>, Stop> {
        self.budget.poll()?;
        self.work += ROUTE_WORK + STEP_WORK * u64::from(request.last - request.first);
        let ending = self.sweep(slots, request)?.then(|| self.best_ending(slots, request));
        let Some((cost, mut vertex, mut step)) = ending.flatten() else { return Ok(None) };
        let mut leg = request.via.len();
        route.clear();
        while step > request.first {
            let cost_on = |leg: usize| self.tables[leg].cost(vertex, step);
            if leg > 0 && vertex == request.via[leg - 1] && cost_on(leg - 1) == cost_on(leg) {
                leg -= 1;
                continue;
            }
            route.push(vertex);
            (vertex, step) = (self.came_from(slots, leg, vertex, step, request.pace), step - 1);
        }
        route.reverse();
        Ok(Some(cost))
    }

    /// Fills in the table of each leg, unless the steps are too few for them.
    fn sweep(&mut self, slots: &Slots, request: Request) -> Result<bool, Stop> {
        let Request { mut from, mut first, via, .. } = request;
        let ends = || via.iter().copied().map(Some).chain([request.to]);
        let mut length = |from: Vertex, to: Option<Vertex>| match to {
            Some(to) if !via.is_empty() => self.surroundings.distance(from, to),
            _ => 0,
        };
        let lengths =
            std::iter::once(&from).chain(via).zip(ends()).map(|(&from, to)| length(from, to));
        let lengths: smallvec::SmallVec<[u32; 4]> = lengths.collect();
        let least = lengths.iter().copied().fold(0, u32::saturating_add);
        let Some(slack) = (request.last - first).checked_sub(least) else { return Ok(false) };
        self.departures.clear();
        self.departures.push(0);
        for (index, (to, length)) in ends().zip(lengths).enumerate() {
            if index == self.tables.len() {
                self.tables.push(CostTable::new(&self.problem.graph, self.budget)?);
            }
            let moves = length + request.moves.saturating_sub(least);
            let (leg, table) = (
                Leg { from, first, to, last: first + length + slack, moves },
                &mut self.tables[index],
            );
            table.cover(leg, &mut self.surroundings)?;
            self.sweeper.fill(table, slots, self.prices, leg, &self.departures);
            self.work += table.windows.size();
            if let Some(&stop) = via.get(index) {
                (from, first) = (stop, first + length);
                self.departures.clear();
                self.departures.extend((first..=leg.last).map(|step| table.cost(stop, step)));
            }
        }
        Ok(true)
    }

    /// The cost of the cheapest route, with its last vertex and step.
    fn best_ending(&self, slots: &Slots, request: Request) -> Option<(f32, Vertex, u32)> {
        let Request { first, last, ending, .. } = request;
        let table = &self.tables[request.via.len()];
        let to = request.to.or_else(|| {
            let tiles = table.windows.tiles().iter().map(|&tile| tile * TILE as Vertex);
            let vertices = tiles.flat_map(|corner| corner..corner + TILE as Vertex);
            vertices.min_by_key(|&vertex| table.cost(vertex, last))
        })?;
        let earliest = if ending == Ending::Punctual {
            last
        } else {
            first.max(table.windows.window(to as usize / TILE).first)
        };
        let (mut best, mut rest) = (None, 0);
        for step in (earliest..=last).rev() {
            let paid = table.cost(to, step);
            let cost = (u32::from(paid) + rest) as f32 + self.prices.delay * (step - first) as f32;
            if paid < UNREACHED && best.is_none_or(|(least, _, _)| cost <= least) {
                best = Some((cost, to, step));
            }
            if ending == Ending::Resting {
                rest += u32::from(self.prices.price(slots[(to, step)]));
            }
        }
        best
    }

    /// One of the cheapest ways into `vertex`, at random.
    #[inline]
    fn came_from(
        &mut self,
        slots: &Slots,
        leg: usize,
        vertex: Vertex,
        step: u32,
        pace: Pace,
    ) -> Vertex {
        let (Problem { graph, rules, .. }, table) = (self.problem, &self.tables[leg]);
        let slot = slots[(vertex, step)];
        let earlier = (rules.lead() > 0).then(|| slots[(vertex, step - 1)]);
        // Cost, then a throw of the dice, then the vertex: the least ticket wins without a branch.
        let mut dice = self.rng.u64(..) << if pace == Pace::Early { 8 } else { 0 };
        let mut ticket = |cost: u32, from: Vertex| {
            let throw = dice & 255;
            dice >>= 8;
            u64::from(cost) << 40 | throw << 32 | u64::from(from)
        };
        let mut best = ticket(table.cost(vertex, step - 1).into(), vertex);
        for direction in Direction::ALL {
            let from = graph.beside(vertex, direction.opposite());
            let fee = self.prices.entry_fee(slot, earlier, direction);
            if !graph.has_lanes() || graph.allows(from, direction) {
                best =
                    best.min(ticket(u32::from(table.cost(from, step - 1)) + u32::from(fee), from));
            }
        }
        best as Vertex
    }
}
