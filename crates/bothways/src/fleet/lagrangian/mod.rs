//! A lower bound on the sum of costs, by Lagrangian relaxation.
//!
//! Let agents collide, but charge them a price for each slot that they use. In a plan no slot is used
//! twice, so the agents pay at most the sum of all prices. Their cheapest priced routes, less that
//! sum, therefore cost no more than any plan. The [`ascent`] looks for the prices that prove the most.
//! After Fisher, "The Lagrangian relaxation method for solving integer programming problems", 1981.
//!
//! It holds under all rules and jobs: an agent that may end anywhere pays up to its last `via` cell.

mod ascent;
#[cfg(test)]
mod tests;

use bothways_search::{Budget, Charge, Stop};
use fastrand::Rng;

use self::ascent::{Ascent, Priced, UNIT};
use super::graph::Vertex;
use super::negotiation::{Ending, Pace, Prices, Request, Router, Slots, UNREACHED};
use super::problem::{Path, Problem};
use super::{PriceTable, Proof};

/// The router counts prices up to this many steps, so later arrivals need not be looked at.
const MOST_DELAY: u32 = UNREACHED as u32 / UNIT;
/// The router's costs are exact up to here.
const MOST_STEPS: u32 = (1 << f32::MANTISSA_DIGITS) / UNIT - 1;

/// With a larger table, rounds are too slow for prices to settle within minutes.
const MOST_BYTES: usize = 400 << 20;

pub struct Lagrangian<'a> {
    problem: &'a Problem,
    router: Router<'a>,
    ascent: Ascent,
    prices: Slots,
    horizon: u32,
    /// Each agent's cheapest route and its cost, in this round for those before `next`.
    routes: Vec<Path>,
    costs: Vec<u32>,
    next: usize,
    is_out_of_memory: bool,
    /// The most that any prices have proven, in units, with those prices and the costs of the routes.
    best: (i64, Vec<Priced>, Vec<u32>),
    _memory: Charge,
}

impl<'a> Lagrangian<'a> {
    pub fn new(problem: &'a Problem, budget: &'a Budget) -> Result<Self, Stop> {
        let horizon = problem.longest_length() + (2 * problem.agents() as u32 + 8).min(MOST_DELAY);
        let tiles = problem.graph.tiles().len();
        if horizon > MOST_STEPS || Slots::bytes(tiles, horizon) > MOST_BYTES {
            return Err(Stop::Memory);
        }
        let _memory = budget.charge(Slots::bytes(tiles, horizon))?;
        Ok(Self {
            problem,
            router: Router::new(problem, Prices::fixed(UNIT as u16), Rng::with_seed(0), budget)?,
            ascent: Ascent::new(problem),
            prices: Slots::new(tiles, horizon),
            horizon,
            routes: vec![Path::new(); problem.agents()],
            costs: problem.jobs.iter().map(|job| UNIT * job.length).collect(),
            next: 0,
            is_out_of_memory: false,
            best: Default::default(),
            _memory,
        })
    }

    pub fn lower(&self) -> u32 {
        (self.best.0 as u64).div_ceil(UNIT.into()).try_into().unwrap_or(u32::MAX)
    }

    /// Whether more work is likely to raise the bound.
    pub fn is_open(&self) -> bool {
        !self.ascent.has_settled() && !self.is_out_of_memory
    }

    pub fn proof(&self) -> Proof {
        let (_, prices, routes) = &self.best;
        let in_cells =
            |&(vertex, step, price): &Priced| (self.problem.graph.cell(vertex), step, price.into());
        let table = PriceTable::new(UNIT, prices.iter().map(in_cells), routes.clone());
        Proof::Prices { table, steps: self.lower() }
    }

    pub fn advance(&mut self, effort: u64) -> Result<(), Stop> {
        let until = self.router.work + effort;
        while self.router.work < until && self.is_open() {
            match self.route(self.next) {
                // The prices so far still prove what they did.
                Err(Stop::Memory) => self.is_out_of_memory = true,
                other => other?,
            }
            self.next += 1;
            if self.next == self.problem.agents() && self.is_open() {
                let paid: u64 = self.costs.iter().copied().map(u64::from).sum();
                let value = paid as i64 - self.ascent.total() as i64;
                if value > self.best.0 {
                    self.best = (value, self.ascent.prices().collect(), self.costs.clone());
                }
                self.router.work +=
                    self.ascent.step(self.problem, &self.routes, value, &mut self.prices);
                self.next = 0;
            }
        }
        Ok(())
    }

    /// Finds an agent's cheapest route among those that end about as late as its last one cost. Any
    /// route that this leaves unseen costs more than its steps, so the cost noted is never too high.
    fn route(&mut self, agent: usize) -> Result<(), Stop> {
        let job = &self.problem.jobs[agent];
        let slack = self.costs[agent] / UNIT - job.length;
        let last = self.horizon.min(job.length + slack + slack / 8 + 2);
        let rests = job.rests_on_goal();
        let request = Request {
            from: job.start,
            first: 0,
            via: &job.via,
            to: Some(job.goal),
            last,
            ending: if rests { Ending::Resting } else { Ending::Vanishing },
            moves: last,
            pace: Pace::Any,
        };
        let route = &mut self.routes[agent];
        route.clear();
        let cost = self.router.route(&self.prices, request, route)?;
        route.insert(0, job.start);
        let price = |vertex: Vertex, step: u32| u32::from(self.prices[(vertex, step)]);
        let later = last + 1..=if rests { self.ascent.last_priced(job.goal) } else { 0 };
        let later = later.map(|step| price(job.goal, step)).fold(0, u32::saturating_add);
        let unseen = (UNIT * (last + 1)).min(UNIT * job.length + u32::from(UNREACHED));
        let cost = cost.map_or(unseen, |cost| unseen.min((cost as u32).saturating_add(later)));
        self.costs[agent] = price(job.start, 0) + cost;
        Ok(())
    }
}
