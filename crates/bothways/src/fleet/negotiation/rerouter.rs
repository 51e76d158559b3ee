//! The changes that negotiation makes to one agent's path, each the cheapest of its kind.

use std::ops::Range;

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::occupancy::Occupancy;
use super::prices::Prices;
use super::router::{Ending, Pace, Request, Router};
use crate::fleet::graph::{Bfs, Vertex};
use crate::fleet::problem::{ABSENT, Path, Problem, Stage};

/// A stretch reaches at least this far to each side of a collision. Its length and the detour that
/// it may take double on the toss of a coin: most collisions need little, and a few need a lot.
const SHORTEST_REACH: u32 = 6;
const SHORTEST_DETOUR: u32 = 4;
const LONGEST_DETOUR: u32 = 64;
/// The percentage of stretches whose reach is counted in moves rather than steps.
const BY_MOVES_PERCENT: u32 = 25;

pub struct Rerouter<'a> {
    problem: &'a Problem,
    pub occupancy: Occupancy<'a>,
    pub router: Router<'a>,
    bfs: Bfs<'a>,
    /// The route in hand, from the step after its first.
    route: Vec<Vertex>,
    /// For each agent, a step at which it must stay where it is.
    pins: Vec<Option<u32>>,
}

impl<'a> Rerouter<'a> {
    pub fn new(
        problem: &'a Problem,
        horizon: u32,
        prices: Prices,
        rng: Rng,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (occupancy, router) =
            (Occupancy::new(problem, horizon, budget)?, Router::new(problem, prices, rng, budget)?);
        let bfs = Bfs::new(&problem.graph);
        let pins = vec![None; problem.agents()];
        Ok(Self { problem, occupancy, router, bfs, route: Vec::new(), pins })
    }

    /// Reroutes a stretch of random length around `step`, and returns its steps.
    pub fn mend(&mut self, agent: usize, step: u32) -> Result<Range<u32>, Stop> {
        let Range { start: first, end: mut last } = self.stretch_around(agent, step);
        let job = &self.problem.jobs[agent];
        // An agent that makes way need not come back if it may end anywhere.
        if job.ends_anywhere && self.stage(agent, last) == job.last_stage() {
            last = self.occupancy.horizon();
        }
        let places = (first + 1..=last).map(|step| self.occupancy.place(agent, step));
        self.route.clear();
        self.route.extend(places.take_while(|&place| place != ABSENT));
        if let Some(&to) = self.route.last() {
            let moves = self.route.chunk_by(|a, b| a == b).count() as u32;
            let moves = moves + self.random_scale(SHORTEST_DETOUR, LONGEST_DETOUR);
            let stage = self.stage(agent, last);
            self.reroute(agent, self.request(agent, first..last, (to, stage), moves))?;
        }
        Ok(first..last)
    }

    /// Routes an agent to the end of its job from where it is at step `first`, and keeps it there.
    pub fn send_home(&mut self, agent: usize, first: u32, pace: Pace) -> Result<(), Stop> {
        let (job, from) = (&self.problem.jobs[agent], self.occupancy.place(agent, first));
        let stage = self.stage(agent, first);
        self.route.clear();
        self.route.extend(&self.problem.shortest_path(&mut self.bfs, agent, from, stage)[1..]);
        let moves =
            self.route.len() as u32 + self.random_scale(2 * SHORTEST_DETOUR, LONGEST_DETOUR);
        let (steps, end) = (first..self.occupancy.horizon(), (job.goal, job.last_stage()));
        self.reroute(agent, Request { pace, ..self.request(agent, steps, end, moves) })?;
        self.rest(agent, first + self.route.len() as u32);
        Ok(())
    }

    /// Routes an agent that is off the board so that it is on `vertex` at `step`, and pins it there.
    /// The vertex must lie on a shortest path of the agent, and the step must leave it time to get home.
    pub fn send_by(&mut self, agent: usize, vertex: Vertex, step: u32) -> Result<(), Stop> {
        let job = &self.problem.jobs[agent];
        if job.via.is_empty() && !job.ends_anywhere {
            self.route.clear();
            self.reroute(agent, self.request(agent, 0..step, (vertex, 0), job.length))?;
        }
        self.pins[agent] = (self.occupancy.place(agent, step) == vertex).then_some(step);
        self.send_home(agent, self.pins[agent].unwrap_or(0), Pace::Any)
    }

    pub fn unpin_all(&mut self) {
        self.pins.fill(None);
    }

    /// Keeps an agent where it is after `arrival`, unless it vanishes there.
    pub fn rest(&mut self, agent: usize, arrival: u32) {
        if self.problem.jobs[agent].stays && arrival < self.occupancy.horizon() {
            let place = self.occupancy.place(agent, arrival);
            self.occupancy.lay(agent, arrival, std::iter::repeat(place));
        }
    }

    /// An agent's path. A rerouted stretch may have visited a `via` vertex sooner than the old one,
    /// so that the agent vanishes sooner too.
    pub fn path(&self, agent: usize) -> Path {
        let mut path = self.occupancy.path(agent);
        path.truncate(self.steps_on_board(agent, 0, &path));
        path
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
        let [back, ahead] = [(); 2].map(|()| self.router.rng.u32(reach..2 * reach) as usize);
        // Counting moves rather than steps takes in whole waits. Two agents that hide in one dead
        // end in the wrong order can only sort that out where they went in or come out.
        let by_moves = self.router.rng.u32(..100) < BY_MOVES_PERCENT;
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
        while least < most && self.router.rng.bool() {
            least *= 2;
        }
        least
    }

    fn stage(&self, agent: usize, step: u32) -> Stage {
        let job = &self.problem.jobs[agent];
        let steps = 0..=if job.via.is_empty() { 0 } else { step };
        job.stage_after(steps.map(|step| self.occupancy.place(agent, step)))
    }

    /// How much of `route` is left when an agent that begins it at `stage` vanishes as soon as it can.
    fn steps_on_board(&self, agent: usize, mut stage: Stage, route: &[Vertex]) -> usize {
        let job = &self.problem.jobs[agent];
        let vanishes = |&vertex: &Vertex| {
            stage = job.stage_on(vertex, stage);
            stage == job.last_stage() && job.vanishes_on(vertex)
        };
        if job.stays {
            route.len()
        } else {
            route.iter().position(vanishes).map_or(route.len(), |last| last + 1)
        }
    }

    /// The routes that take an agent from its place at the first of `steps` to a vertex and stage.
    fn request(
        &self,
        agent: usize,
        steps: Range<u32>,
        (to, stage): (Vertex, Stage),
        moves: u32,
    ) -> Request<'a> {
        let (job, Range { start: first, end: last }) = (&self.problem.jobs[agent], steps);
        let is_done = stage == job.last_stage();
        let is_free = is_done && job.ends_anywhere && last == self.occupancy.horizon();
        Request {
            from: self.occupancy.place(agent, first),
            first,
            via: &job.via[self.stage(agent, first).into()..stage.into()],
            to: (!is_free).then_some(to),
            last,
            ending: if is_done && job.vanishes_on(to) {
                Ending::Vanishing
            } else if self.router.prices.delay > 0.0 && is_done && to == job.goal && !is_free {
                Ending::Resting
            } else {
                Ending::Punctual
            },
            moves,
            pace: Pace::Any,
        }
    }

    /// Puts an agent on the cheapest route. If all cost more than the router can count, or a limit
    /// comes, it takes `self.route`.
    fn reroute(&mut self, agent: usize, request: Request) -> Result<(), Stop> {
        let Request { first, last, .. } = request;
        let (stage, old_end) = (self.stage(agent, first), self.occupancy.place(agent, last));
        self.occupancy.lift(agent, first, last);
        let routed = self.router.route(&self.occupancy.slots, request, &mut self.route);
        if let (Ending::Resting, Some(to)) = (request.ending, request.to) {
            self.route.resize((last - first) as usize, to);
        }
        let kept = self.steps_on_board(agent, stage, &self.route);
        self.route.truncate(kept);
        if old_end != ABSENT && (kept as u32) < last - first {
            self.occupancy.forget_after(agent, last, old_end);
        }
        self.occupancy.lay(agent, first, self.route.iter().copied());
        routed.map(drop)
    }
}
