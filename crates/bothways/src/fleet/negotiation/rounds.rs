//! Rounds of negotiation within one horizon. Only a stretch of a path is rerouted at a time.

use std::cmp::Reverse;
use std::ops::Range;

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::history::History;
use super::occupancy::Collision;
use super::prices::Prices;
use super::rerouter::Rerouter;
use super::router::Pace;
use crate::fleet::problem::{Appointments, Conflicts, Path, Problem};

/// What a round of collision adds to a slot's history, which is twice what its surroundings get.
const COLLISION_HISTORY: u16 = 2;
/// History fades once in this many rounds, slowly enough to outlast the dispute that made it.
const FADE_ROUNDS: u64 = 100;
/// The percentage of collisions for which some other agent is rerouted too, so that those with
/// time to spare move out of dear slots.
const BYSTANDER_PERCENT: u32 = 3;
/// An agent that cannot end its path as it would like is rerouted from this many steps before,
/// which leaves it room to wait for those who cross its goal.
const RUN_UP: u32 = 16;
/// The price of a step, where it has one: as much as a move.
const LIGHT_DELAY: f32 = 1.0;
/// Appointments hold for this many rounds, while the rest of the traffic settles around them.
const PIN_ROUNDS: u64 = 50;

pub struct Negotiation<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    rerouter: Rerouter<'a>,
    history: History,
    rng: Rng,
    rounds: u64,
    pinned_until: u64,
    collisions: Vec<Collision>,
    /// For each agent, the round and the steps of its latest rerouting.
    mended: Vec<(u64, Range<u32>)>,
    /// For each agent, its collisions, in which recent ones weigh more.
    blame: Vec<u64>,
}

impl<'a> Negotiation<'a> {
    /// Starts from `paths`, which may collide or be empty but must fit within the horizon.
    pub fn new(
        problem: &'a Problem,
        paths: &[Path],
        horizon: u32,
        mut rng: Rng,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let mut rerouter =
            Rerouter::new(problem, horizon, Prices::of(&problem.graph), rng.fork(), budget)?;
        for (agent, path) in paths.iter().enumerate() {
            budget.poll()?;
            rerouter.occupancy.lay(agent, 0, path.iter().copied().skip(1));
        }
        let mut unsettled = Vec::new();
        for (agent, path) in paths.iter().enumerate() {
            budget.poll()?;
            let (arrival, job) = (path.len().saturating_sub(1) as u32, &problem.jobs[agent]);
            if path
                .last()
                .is_some_and(|&end| !job.stays || rerouter.occupancy.is_free_after(end, arrival))
            {
                rerouter.rest(agent, arrival);
            } else {
                unsettled.push((agent, arrival));
            }
        }
        let (mended, blame) = (vec![(0, 0..0); problem.agents()], vec![0; problem.agents()]);
        let mut negotiation = Self {
            problem,
            budget,
            rerouter,
            history: History::default(),
            rng,
            rounds: 0,
            pinned_until: 0,
            collisions: Vec::new(),
            mended,
            blame,
        };
        negotiation.settle(unsettled)?;
        Ok(negotiation)
    }

    /// From now on agents also mind arriving late, though far less than colliding.
    pub fn charge_for_delay(&mut self) {
        self.rerouter.router.prices.delay = LIGHT_DELAY;
    }

    pub fn horizon(&self) -> u32 {
        self.rerouter.occupancy.horizon()
    }

    pub fn work(&self) -> u64 {
        self.rerouter.router.work
    }

    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// When there are none, the paths are a plan.
    pub fn collisions(&self) -> usize {
        self.collisions.len()
    }

    pub fn paths(&self) -> Vec<Path> {
        (0..self.problem.agents()).map(|agent| self.rerouter.path(agent)).collect()
    }

    pub fn conflicts(&self) -> Conflicts {
        let mut agents: Vec<usize> = (0..self.problem.agents()).collect();
        agents.sort_by_key(|&agent| Reverse(self.blame[agent]));
        Conflicts { agents, vertices: self.history.hot_spots(&self.rerouter.occupancy.slots) }
    }

    /// Raises the price of every collision, and reroutes an agent around each.
    pub fn round(&mut self) -> Result<(), Stop> {
        self.rounds += 1;
        if self.rounds == self.pinned_until {
            self.rerouter.unpin_all();
        }
        if self.rounds.is_multiple_of(FADE_ROUNDS) {
            self.history.fade(&mut self.rerouter.occupancy.slots, self.rng.u16(..));
        }
        self.rng.shuffle(&mut self.collisions);
        for &collision in &self.collisions {
            self.history.add_collision(
                &mut self.rerouter.occupancy.slots,
                collision,
                COLLISION_HISTORY,
            );
        }
        let mut parties = Vec::new();
        while let Some(collision) = self.collisions.pop() {
            if self.rerouter.occupancy.stands(collision) {
                self.rerouter.occupancy.parties(collision, &mut parties);
                self.mediate(&mut parties, collision.step)?;
            }
        }
        self.settle(Vec::new())
    }

    /// Moves the horizon, and keeps all prices and as much of each path as still fits.
    pub fn set_horizon(&mut self, horizon: u32) -> Result<(), Stop> {
        let (before, mut late) = (self.horizon(), Vec::new());
        for agent in 0..self.problem.agents() {
            self.budget.poll()?;
            if self.rerouter.occupancy.arrival(agent) > horizon {
                late.push((agent, self.rerouter.last_chance(agent, horizon)));
            }
            self.rerouter.occupancy.lift(agent, horizon, before);
        }
        self.rerouter.occupancy.set_horizon(horizon)?;
        self.rerouter.router.work += u64::from(horizon) * self.problem.agents() as u64;
        (0..self.problem.agents()).for_each(|agent| self.rerouter.rest(agent, before));
        self.settle(late)
    }

    /// Reroutes the agents of a corridor's schedule to keep it. Rerouting one agent at a time
    /// seldom finds the few long convoys that a busy corridor needs.
    pub fn keep(&mut self, appointments: &Appointments) -> Result<(), Stop> {
        let (vertex, visits, horizon) = (appointments.vertex, &appointments.visits, self.horizon());
        visits.iter().for_each(|&(agent, _)| self.rerouter.occupancy.lift(agent, 0, horizon));
        self.history.clear(&mut self.rerouter.occupancy.slots);
        self.pinned_until = self.rounds + PIN_ROUNDS;
        for &(agent, step) in visits {
            self.rerouter.send_by(agent, vertex, step)?;
        }
        self.settle(Vec::new())
    }

    /// Reroutes one of the agents that collide at `step`, unless all have been this round.
    fn mediate(&mut self, parties: &mut [usize], step: u32) -> Result<(), Stop> {
        self.rng.shuffle(parties);
        for &agent in &*parties {
            self.blame[agent] += self.rounds;
            self.history.spread(&mut self.rerouter.occupancy, agent, step, 1);
        }
        let is_due = |&agent: &usize| {
            let (round, steps) = &self.mended[agent];
            *round != self.rounds || !steps.contains(&step)
        };
        if let Some(agent) = parties.iter().copied().find(is_due) {
            self.mended[agent] = (self.rounds, self.rerouter.mend(agent, step)?);
        }
        if self.rng.u32(..100) < BYSTANDER_PERCENT {
            let bystander = self.rng.usize(..self.problem.agents());
            self.rerouter.mend(bystander, self.rng.u32(..=self.horizon()))?;
        }
        Ok(())
    }

    /// Gives new ends to paths that are good up to the given steps, and counts the collisions.
    fn settle(&mut self, mut agents: Vec<(usize, u32)>) -> Result<(), Stop> {
        agents.sort_by_key(|&(agent, _)| Reverse(self.problem.jobs[agent].length));
        for (agent, step) in agents {
            // Whole routes that start at once fall into convoys; ends that vary leave more room.
            let pace = if step == 0 { Pace::Early } else { Pace::Any };
            self.rerouter.send_home(agent, step.saturating_sub(RUN_UP), pace)?;
        }
        self.collisions = self.rerouter.occupancy.collisions(self.budget)?;
        Ok(())
    }
}
