//! Routes agents one after another, each around those before it. One that finds no way evicts the
//! agent that stopped it, which is then routed again.

use bothways_search::{Budget, Charge, Stop};

use super::patience::Patience;
use super::reservations::Reservations;
use super::sipp::{Request, Sipp};
use crate::fleet::graph::{Bfs, DistanceTable, Vertex};
use crate::fleet::model::place_at;
use crate::fleet::problem::{Path, Problem};

/// The detour that an evicted agent may take: wider, since its own way is now taken.
const EVICTED_MARGIN: u32 = 32;

/// Paths that do not collide while under way. An agent that found no way has an empty one.
pub struct PartialPlan {
    pub paths: Vec<Path>,
    /// The order in which the agents were routed.
    pub(super) order: Vec<usize>,
    /// So many failed that the rest were not tried.
    pub is_hopeless: bool,
}

impl PartialPlan {
    /// A plan in which nobody is missing.
    pub fn whole(problem: &Problem, paths: Vec<Path>) -> Self {
        Self { paths, order: problem.longest_first(), is_hopeless: false }
    }

    pub fn unrouted(&self) -> usize {
        self.paths.iter().filter(|path| path.is_empty()).count()
    }
}

pub struct Pass<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    reservations: Reservations,
    search: Sipp,
    /// For each vertex, 1 + the step from which an agent would like to rest there, or 0.
    wanted_from: Vec<u32>,
    partial: PartialPlan,
    patience: Patience,
    /// No agent is evicted twice, or two could evict each other for ever.
    was_evicted: Vec<bool>,
    books_rests: bool,
    memory: Charge,
}

impl<'a> Pass<'a> {
    /// A pass that must finish within the longest trip. If all find a way, the plan is optimal.
    pub fn cheap(problem: &'a Problem, budget: &'a Budget) -> Result<Self, Stop> {
        let horizon = problem.longest_length();
        let steps = problem.jobs.iter().map(|job| job.length as usize).sum();
        Ok(Self {
            patience: Patience::cheap(steps, budget.time()),
            ..Self::thorough(problem, horizon, budget)?
        })
    }

    /// A pass that tries every agent, however many fail.
    pub fn thorough(problem: &'a Problem, horizon: u32, budget: &'a Budget) -> Result<Self, Stop> {
        let memory = budget.charge(2 * problem.graph.span() * size_of::<u32>())?;
        let mut reservations = Reservations::new(&problem.graph, problem.rules, horizon, budget)?;
        let mut wanted_from = vec![0; problem.graph.span()];
        for job in &problem.jobs {
            reservations.toggle_start(job.start)?;
            // An idle agent would like to stay where it is.
            if job.stays && (job.via.is_empty() || !job.ends_anywhere) {
                let wanted_from = &mut wanted_from[job.goal as usize];
                *wanted_from = (job.length + 1).max(*wanted_from);
            }
        }
        let agents = problem.agents();
        Ok(Self {
            problem,
            budget,
            reservations,
            search: Sipp::new(&problem.graph),
            wanted_from,
            partial: PartialPlan {
                paths: vec![Path::new(); agents],
                order: Vec::new(),
                is_hopeless: false,
            },
            patience: Patience::thorough(),
            was_evicted: vec![false; agents],
            books_rests: true,
            memory,
        })
    }

    /// Lets paths run over the goals of agents that have arrived, so the result is no plan.
    pub fn without_rests(self) -> Self {
        Self { books_rests: false, ..self }
    }

    pub fn route_all(mut self, order: &[usize], margin: u32) -> Result<PartialPlan, Stop> {
        self.problem.survey(order, margin, self.budget, |batch| {
            batch.iter().try_for_each(|(agent, table)| self.route(*agent, table))
        })?;
        Ok(self.partial)
    }

    /// Books a path for an agent, if it finds one. The horizon moves out to fit its trip.
    pub fn route(&mut self, agent: usize, table: &DistanceTable) -> Result<(), Stop> {
        self.partial.order.push(agent);
        self.reservations.extend(table.length)?;
        if self.patience.has_run_out(self.reservations.horizon()) {
            self.partial.is_hopeless = true;
            return Ok(());
        }
        self.patience.note_trip(table.length);
        let mut evicted = self.insist(agent, table)?;
        while let Some(agent) = evicted.pop() {
            let (mut bfs, start) = (Bfs::new(&self.problem.graph), self.problem.jobs[agent].start);
            let table = self.problem.table(&mut bfs, agent, start, 0, EVICTED_MARGIN);
            evicted.extend(self.insist(agent, &table)?);
        }
        Ok(())
    }

    /// Books a path that an agent already has, if it fits. It may yet be evicted.
    pub fn keep(&mut self, agent: usize, path: &Path) -> Result<bool, Stop> {
        let start = self.problem.jobs[agent].start;
        self.reservations.toggle_start(start)?;
        if !self.reservations.book(&self.problem.graph, path, self.rests(agent))? {
            return self.reservations.toggle_start(start).map(|()| false);
        }
        self.partial.order.push(agent);
        self.partial.paths[agent].clone_from(path);
        Ok(true)
    }

    pub fn finish(self) -> PartialPlan {
        self.partial
    }

    /// Books a path for an agent, and returns the agents that it had to evict.
    fn insist(&mut self, agent: usize, table: &DistanceTable) -> Result<Vec<usize>, Stop> {
        let mut evicted = Vec::new();
        self.reservations.toggle_start(table.start)?;
        loop {
            let request = Request {
                graph: &self.problem.graph,
                reservations: &self.reservations,
                wanted_from: &self.wanted_from,
                table,
                stays: self.rests(agent),
                deadline: self.reservations.horizon(),
                patience: self.patience.expansions(table.length),
            };
            let route = self.search.route(&request, self.budget)?;
            self.patience.note_search(self.search.size());
            if let Some(path) = route {
                self.memory.grow(size_of_val(&path[..]))?;
                self.reservations.toggle(&path, self.rests(agent))?;
                self.partial.paths[agent] = path;
                return Ok(evicted);
            }
            // If the result is not to be a plan anyway, negotiation evicts more wisely.
            let obstacle = self.patience.is_hopeful().then(|| self.search.obstacle(&request));
            let holder = obstacle.flatten().and_then(|(vertex, step)| self.holder(vertex, step));
            let Some(other) = holder.filter(|&other| !self.was_evicted[other]) else {
                self.patience.note_failure();
                return Ok(evicted);
            };
            let path = std::mem::take(&mut self.partial.paths[other]);
            self.reservations.toggle(&path, self.rests(other))?;
            self.reservations.toggle_start(path[0])?;
            self.was_evicted[other] = true;
            evicted.push(other);
        }
    }

    /// The agent that has booked a vertex at a step.
    fn holder(&self, vertex: Vertex, step: u32) -> Option<usize> {
        let steps = [step, step + self.problem.rules.lead()];
        self.partial.paths.iter().enumerate().position(|(agent, path)| {
            steps.map(|step| place_at(path, step, self.rests(agent))).contains(&Some(vertex))
        })
    }

    fn rests(&self, agent: usize) -> bool {
        self.books_rests && self.problem.jobs[agent].stays
    }
}
