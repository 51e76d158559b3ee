//! A whole route for each agent, laid in priced slots. Routes may collide.

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use crate::fleet::graph::Vertex;
use crate::fleet::negotiation::{Ending, Occupancy, Pace, Prices, Request, Router};
use crate::fleet::problem::{ABSENT, Path, Problem, makespan};

/// The work of lifting and laying one step of a path.
const LAYING_WORK: u64 = 4;
/// A window doubles at most this often. A wider one costs much time and memory, and seldom helps.
const MOST_DOUBLINGS: u32 = 5;

pub struct Routes<'a> {
    pub problem: &'a Problem,
    budget: &'a Budget,
    pub occupancy: Occupancy<'a>,
    pub router: Router<'a>,
    paths: Vec<Path>,
    sum_of_costs: u64,
    route: Vec<Vertex>,
}

impl<'a> Routes<'a> {
    /// No agent has a route yet.
    pub fn new(
        problem: &'a Problem,
        horizon: u32,
        rng: Rng,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        Ok(Self {
            problem,
            budget,
            occupancy: Occupancy::new(problem, horizon, budget)?,
            router: Router::new(problem, Prices::OPEN, rng, budget)?,
            paths: problem.jobs.iter().map(|job| vec![job.start]).collect(),
            sum_of_costs: 0,
            route: Vec::new(),
        })
    }

    /// Gives every agent a new path. The horizon moves out if they need that.
    pub fn replace_all(&mut self, paths: &[Path]) -> Result<(), Stop> {
        if makespan(paths) > self.occupancy.horizon() {
            self.occupancy.set_horizon(makespan(paths))?;
        }
        for (agent, path) in paths.iter().enumerate() {
            self.budget.poll()?;
            self.replace(agent, path.clone());
        }
        Ok(())
    }

    /// Gives back the memory of the slots, until all paths are replaced.
    pub fn clear_board(&mut self) -> Result<(), Stop> {
        self.occupancy = Occupancy::new(self.problem, self.occupancy.horizon(), self.budget)?;
        Ok(())
    }

    pub fn replace(&mut self, agent: usize, path: Path) {
        let horizon = self.occupancy.horizon();
        let is_resting = self.occupancy.place(agent, horizon) != ABSENT;
        let lifted = self.lift(agent, if is_resting { path.len() as u32 - 1 } else { horizon });
        self.router.work += LAYING_WORK * path.len() as u64;
        self.lay(agent, path, lifted);
    }

    pub fn work(&self) -> u64 {
        self.router.work
    }

    /// Whether the routes are a plan. It looks at them all, so ask only when none is known to collide.
    pub fn is_plan(&mut self) -> Result<bool, Stop> {
        Ok(self.occupancy.collisions(self.budget)?.is_empty())
    }

    pub fn paths(&self) -> &[Path] {
        &self.paths
    }

    pub fn sum_of_costs(&self) -> u64 {
        self.sum_of_costs
    }

    pub fn arrival(&self, agent: usize) -> u32 {
        self.paths[agent].len() as u32 - 1
    }

    /// How much later an agent arrives than it would alone.
    pub fn delay(&self, agent: usize) -> u32 {
        self.arrival(agent) - self.problem.jobs[agent].length
    }

    /// Takes an agent off the board at least up to step `last`, and returns the step up to which it did.
    fn lift(&mut self, agent: usize, last: u32) -> u32 {
        let horizon = self.occupancy.horizon();
        let last = if self.problem.jobs[agent].ends_anywhere {
            horizon
        } else {
            last.clamp(self.arrival(agent), horizon)
        };
        self.occupancy.lift(agent, 0, last);
        last
    }

    /// Gives a path to an agent that is off the board up to step `lifted`, and returns its old one.
    fn lay(&mut self, agent: usize, path: Path, lifted: u32) -> Path {
        let rest = path.last().filter(|_| self.problem.jobs[agent].stays).into_iter().cycle();
        self.occupancy.lay(agent, 0, path[1..].iter().chain(rest).copied().take(lifted as usize));
        self.sum_of_costs += path.len() as u64;
        self.sum_of_costs -= self.paths[agent].len() as u64;
        std::mem::replace(&mut self.paths[agent], path)
    }

    /// Puts an agent on its cheapest path that ends by step `last`, and returns its old one. Paths with
    /// over `slack` moves more than the old one may be missed.
    pub fn reroute(&mut self, agent: usize, last: u32, slack: u32) -> Result<Path, Stop> {
        let lifted = self.lift(agent, last);
        let job = &self.problem.jobs[agent];
        let request = Request {
            from: job.start,
            first: 0,
            via: &job.via,
            to: (!job.ends_anywhere).then_some(job.goal),
            last: if job.ends_anywhere { lifted } else { lifted.min(last) },
            ending: if job.stays { Ending::Resting } else { Ending::Vanishing },
            moves: self.paths[agent].chunk_by(|a, b| a == b).count() as u32 - 1 + slack,
            pace: Pace::Any,
        };
        let path = match self.router.route(&self.occupancy.slots, request, &mut self.route)? {
            Some(_) => [&[job.start], &self.route[..]].concat(),
            None => self.paths[agent].clone(),
        };
        Ok(self.lay(agent, path, lifted))
    }

    /// `least`, doubled for as long as a coin comes up heads.
    pub fn random_scale(&mut self, least: u32) -> u32 {
        least << self.router.rng.u32(..).trailing_ones().min(MOST_DOUBLINGS)
    }
}
