//! The changes that negotiation makes to one agent's path, each the cheapest of its kind.

use std::ops::Range;

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::occupancy::Occupancy;
use super::router::{Leg, Pace, Router};
use crate::fleet::graph::{Bfs, Vertex};
use crate::fleet::problem::{ABSENT, Problem};

/// A stretch reaches at least this far to each side of a collision. Its length and the detour that
/// it may take double on the toss of a coin: most collisions need little, and a few need a lot.
const SHORTEST_REACH: u32 = 6;
const SHORTEST_DETOUR: u32 = 4;
const LONGEST_DETOUR: u32 = 64;
/// The percentage of stretches whose reach is counted in moves rather than steps.
const BY_MOVES_PERCENT: u32 = 25;
/// The work of a route besides its tile-steps: once, and for each step.
const ROUTE_WORK: u64 = 100;
const STEP_WORK: u64 = 10;

pub struct Rerouter<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    pub occupancy: Occupancy,
    router: Router<'a>,
    bfs: Bfs<'a>,
    rng: Rng,
    /// The way along the leg in hand, from the step after its first.
    route: Vec<Vertex>,
    /// For each agent, a step at which it must stay where it is.
    pins: Vec<Option<u32>>,
    pub work: u64,
}

impl<'a> Rerouter<'a> {
    pub fn new(
        problem: &'a Problem,
        horizon: u32,
        rng: Rng,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (occupancy, router) =
            (Occupancy::new(problem, horizon, budget)?, Router::new(problem, budget)?);
        let bfs = Bfs::new(&problem.graph);
        let pins = vec![None; problem.agents()];
        Ok(Self { problem, budget, occupancy, router, bfs, rng, route: Vec::new(), pins, work: 0 })
    }

    /// Reroutes a stretch of random length around `step`, and returns its steps.
    pub fn mend(&mut self, agent: usize, step: u32) -> Result<Range<u32>, Stop> {
        let Range { start: first, end: last } = self.stretch_around(agent, step);
        let places = (first + 1..=last).map(|step| self.occupancy.place(agent, step));
        self.route.clear();
        self.route.extend(places.take_while(|&place| place != ABSENT));
        if let Some(&to) = self.route.last() {
            let moves = self.route.chunk_by(|a, b| a == b).count() as u32;
            let detour = self.random_scale(SHORTEST_DETOUR, LONGEST_DETOUR);
            self.reroute(agent, self.leg(agent, first, to, last), moves + detour, Pace::Any)?;
        }
        Ok(first..last)
    }

    /// Routes an agent to its goal from where it is at step `first`, and keeps it there.
    pub fn send_home(&mut self, agent: usize, first: u32, pace: Pace) -> Result<(), Stop> {
        let leg = self.leg(agent, first, self.problem.jobs[agent].goal, self.occupancy.horizon());
        self.route.clear();
        self.route.extend(&self.problem.shortest_path(&mut self.bfs, agent, leg.from, 0)[1..]);
        let detour = self.random_scale(2 * SHORTEST_DETOUR, LONGEST_DETOUR);
        self.reroute(agent, leg, self.route.len() as u32 + detour, pace)?;
        self.rest(agent, first + self.route.len() as u32);
        Ok(())
    }

    /// Routes an agent that is off the board so that it is on `vertex` at `step`, and pins it there.
    /// The vertex must lie on a shortest path of the agent, and the step must leave it time to get home.
    pub fn send_by(&mut self, agent: usize, vertex: Vertex, step: u32) -> Result<(), Stop> {
        let leg = self.leg(agent, 0, vertex, step);
        self.route.clear();
        self.reroute(agent, leg, self.problem.jobs[agent].length, Pace::Any)?;
        self.pins[agent] = (self.occupancy.place(agent, step) == vertex).then_some(step);
        self.send_home(agent, self.pins[agent].unwrap_or(0), Pace::Any)
    }

    pub fn unpin_all(&mut self) {
        self.pins.fill(None);
    }

    /// Keeps an agent on its goal after `arrival`, unless it vanishes there.
    pub fn rest(&mut self, agent: usize, arrival: u32) {
        if self.problem.jobs[agent].stays {
            self.occupancy.lay(agent, arrival, std::iter::repeat(self.problem.jobs[agent].goal));
        }
    }

    /// The last step of a late agent's path from which it could get home within `horizon`.
    pub fn last_chance(&mut self, agent: usize, horizon: u32) -> u32 {
        let place = |step: u32| self.occupancy.place(agent, step);
        let table = self.problem.table(&mut self.bfs, agent, place(0), 0, Bfs::FAR);
        let (mut step, mut at) = (0, table.origin());
        while step < horizon && step + at.distance <= horizon {
            step += 1;
            if place(step) != place(step - 1) {
                at = table.after_move(at, place(step));
            }
        }
        step.saturating_sub(1)
    }

    fn stretch_around(&mut self, agent: usize, step: u32) -> Range<u32> {
        let horizon = self.occupancy.horizon();
        let reach = self.random_scale(SHORTEST_REACH, horizon);
        let [back, ahead] = [(); 2].map(|()| self.rng.u32(reach..2 * reach) as usize);
        // Counting moves rather than steps takes in whole waits. Two agents that hide in one dead
        // end in the wrong order can only sort that out where they went in or come out.
        let by_moves = self.rng.u32(..100) < BY_MOVES_PERCENT;
        let counts = |&step: &u32| {
            !by_moves || self.occupancy.place(agent, step - 1) != self.occupancy.place(agent, step)
        };
        let first = (1..=step).rev().filter(counts).nth(back).unwrap_or(0);
        let last = (step + 1..=horizon).filter(counts).nth(ahead).map_or(horizon, |step| step - 1);
        match self.pins[agent] {
            Some(pin) if pin < step => first.max(pin)..last,
            Some(pin) => first..last.min(pin),
            None => first..last,
        }
    }

    fn random_scale(&mut self, mut least: u32, most: u32) -> u32 {
        while least < most && self.rng.bool() {
            least *= 2;
        }
        least
    }

    fn leg(&self, agent: usize, first: u32, to: Vertex, last: u32) -> Leg {
        let may_end_early = self.problem.jobs[agent].vanishes_on(to);
        Leg { from: self.occupancy.place(agent, first), first, to, last, may_end_early }
    }

    /// Puts an agent on the cheapest way along `leg`, among the tiles that a way of `moves` moves
    /// can touch. If every way costs more than the router can count, it takes `self.route`.
    fn reroute(&mut self, agent: usize, leg: Leg, moves: u32, pace: Pace) -> Result<(), Stop> {
        self.budget.poll()?;
        self.occupancy.lift(agent, leg.first, leg.last);
        let tile_steps =
            self.router.route(&self.occupancy, leg, moves, pace, &mut self.rng, &mut self.route)?;
        self.work += tile_steps + ROUTE_WORK + STEP_WORK * u64::from(leg.last - leg.first);
        let job = &self.problem.jobs[agent];
        if let Some(arrival) = self.route.iter().position(|&vertex| job.vanishes_on(vertex)) {
            self.route.truncate(arrival + 1);
            self.occupancy.forget_after(agent, leg.last, leg.to);
        }
        self.occupancy.lay(agent, leg.first, self.route.iter().copied());
        Ok(())
    }
}
