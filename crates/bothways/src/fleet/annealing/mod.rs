//! Plans with a low sum of costs, by annealing the prices of [`negotiation`](super::negotiation).
//!
//! Each agent takes the route with the least arrival step plus prices. A meeting at first costs less
//! than a step, so the fleet settles on lanes and an order before it has to avoid collisions; then
//! [`cooling`] makes meetings ever dearer, until none is left. [`ejection`] chains shorten the plan
//! that results. Runs grow longer, so there is a plan early and a better one later. It proves nothing.

mod cooling;
mod ejection;
mod refine;
mod routes;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use self::cooling::{Cooling, Schedule};
pub use self::refine::refine;
use self::routes::Routes;
use super::graph::Bfs;
use super::negotiation::Negotiation;
use super::problem::{Incumbent, Method, Path, Problem, makespan};

/// The first run's work for each step of the agents' trips: some ten rounds.
const FIRST_RUN: u64 = 100;
/// Each run takes this many times as long as the one before, so the earlier ones waste little.
const GROWTH: u64 = 3;
/// Ejection chains get this part of a run's work. They gain most at first.
const EJECTION_DIVISOR: u64 = 4;
/// A generous guess at the time that goes by for each unit of a run's work.
const WORK_NANOS: u64 = 30;
/// A run that would end after this part of the time limit is made the last.
const LAST_RUN_DIVISOR: u32 = 4;
/// It cools for this share of the time that is left. The rest is for stragglers and ejection chains,
/// and a jam needs more of it.
const LAST_RUN_SHARE: f32 = 0.75;
const JAMMED_SHARE: f32 = 0.55;
/// A jam at the end of a run goes to negotiation, which mends more surely and less well. A few
/// collisions go there only at this multiple of the run's length.
const OVERDUE: f32 = 1.25;
/// If negotiation has not finished at this multiple, a longer run will do better.
const HOPELESS: f32 = 1.5;
/// Negotiation gets this part more steps than the routes take, so that the last can still wait.
const ROOM_DIVISOR: u32 = 16;
/// Even two agents may need this many steps beyond the longest trip to pass each other.
const LEAST_ROOM: u32 = 16;

pub struct Annealing<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    routes: Routes<'a>,
    shortest: Vec<Path>,
    schedule: Schedule,
    run_work: u64,
    /// Whether the last run needed negotiation, or there has been none.
    is_jammed: bool,
    phase: Phase<'a>,
}

enum Phase<'a> {
    Cooling(Cooling, Period),
    Mending(Box<Negotiation<'a>>, Period),
    /// Until this much work is done.
    Ejecting(u64),
}

/// When a run began, and how long it is to take.
#[derive(Clone, Copy)]
enum Period {
    Work(u64, u64),
    Time(Duration, Duration),
}

impl<'a> Annealing<'a> {
    /// `plan` is any valid plan.
    pub fn new(
        problem: &'a Problem,
        plan: &[Path],
        rng: Rng,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (mut bfs, mut shortest) = (Bfs::new(&problem.graph), Vec::new());
        for (agent, (job, path)) in problem.jobs.iter().zip(plan).enumerate() {
            budget.poll()?;
            let mut moves = path.clone();
            moves.dedup();
            let is_shortest = moves.len() == job.length as usize + 1;
            shortest.push(if is_shortest {
                moves
            } else {
                problem.shortest_path(&mut bfs, agent, job.start, 0)
            });
        }
        // Queues add at most a step an agent, and seldom more than twice the longest trip.
        let longest = problem.longest_length();
        let likely = longest + (2 * longest).min(problem.agents() as u32 / 2) + LEAST_ROOM;
        let routes =
            Routes::new(problem, likely.min(budget.depth().unwrap_or(u32::MAX)), rng, budget)?;
        let run_work = FIRST_RUN * (1 + problem.total_length()) / GROWTH;
        let (schedule, phase) = (Schedule::FIRST, Phase::Ejecting(0));
        Ok(Self { problem, budget, routes, shortest, schedule, run_work, is_jammed: true, phase })
    }

    pub fn advance(&mut self, effort: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let until = self.routes.work() + effort;
        while self.routes.work() < until && incumbent.is_open() {
            match &mut self.phase {
                Phase::Ejecting(end) if self.routes.work() >= *end => self.heat()?,
                Phase::Ejecting(_) => {
                    ejection::try_chain(&mut self.routes)?;
                    self.offer(incumbent);
                }
                Phase::Cooling(cooling, period) => {
                    let (period, progress) =
                        (*period, period.progress(self.routes.work(), self.budget));
                    let is_plan =
                        cooling.round(&mut self.routes, self.schedule, progress, until)?;
                    let deadline = if cooling.is_jammed() { 1.0 } else { OVERDUE };
                    if is_plan || progress > deadline {
                        self.schedule = cooling.finish(&mut self.routes, self.schedule);
                        self.is_jammed = !is_plan;
                        if is_plan { self.eject(period, incumbent)? } else { self.mend(period)? }
                    }
                }
                Phase::Mending(negotiation, period) => {
                    let (period, before) = (*period, negotiation.work());
                    negotiation.round()?;
                    self.routes.router.work += 1 + negotiation.work() - before;
                    if negotiation.collisions() == 0 {
                        let paths = negotiation.paths();
                        // Negotiation's tables go before the routes' own fill again.
                        self.phase = Phase::Ejecting(0);
                        self.routes.replace_all(&paths)?;
                        self.eject(period, incumbent)?;
                    } else if matches!(period, Period::Work(..))
                        && period.progress(self.routes.work(), self.budget) > HOPELESS
                    {
                        self.phase = Phase::Ejecting(0);
                    }
                }
            }
        }
        Ok(())
    }

    /// Begins a run, with every agent on a shortest path.
    fn heat(&mut self) -> Result<(), Stop> {
        self.routes.replace_all(&self.shortest)?;
        self.run_work = self.run_work.saturating_mul(GROWTH);
        let (now, share) =
            (self.budget.elapsed(), if self.is_jammed { JAMMED_SHARE } else { LAST_RUN_SHARE });
        let end = now + Duration::from_nanos(self.run_work.saturating_mul(WORK_NANOS));
        let period = match self.budget.time().filter(|&limit| end > limit / LAST_RUN_DIVISOR) {
            Some(limit) => Period::Time(now, limit.saturating_sub(now).mul_f32(share)),
            None => Period::Work(self.routes.work(), self.run_work),
        };
        self.phase = Phase::Cooling(Cooling::new(self.problem), period);
        Ok(())
    }

    fn mend(&mut self, run: Period) -> Result<(), Stop> {
        self.routes.clear_board()?;
        let (rng, paths) = (self.routes.router.rng.fork(), self.routes.paths());
        let horizon = makespan(paths) + makespan(paths) / ROOM_DIVISOR + 1;
        let horizon = horizon.min(self.budget.depth().unwrap_or(u32::MAX));
        let mut negotiation = Negotiation::new(self.problem, paths, horizon, rng, self.budget)?;
        negotiation.charge_for_delay();
        self.phase = Phase::Mending(Box::new(negotiation), run);
        Ok(())
    }

    /// Takes over the plan of a run. After the last run, the best plan gets all the time that is left.
    fn eject(&mut self, run: Period, incumbent: &mut Incumbent) -> Result<(), Stop> {
        self.offer(incumbent);
        self.phase = Phase::Ejecting(match (run, incumbent.paths()) {
            (Period::Time(..), Some(best)) => self.routes.replace_all(best).map(|()| u64::MAX)?,
            _ => self.routes.work() + self.run_work / EJECTION_DIVISOR,
        });
        Ok(())
    }

    fn offer(&self, incumbent: &mut Incumbent) {
        if incumbent.upper().is_none_or(|upper| self.routes.sum_of_costs() < upper.into()) {
            incumbent.note(Method::Annealing);
            incumbent.offer(self.routes.paths().to_vec());
        }
    }
}

impl Period {
    /// From 0 at its beginning to 1 at its end.
    fn progress(self, work: u64, budget: &Budget) -> f32 {
        match self {
            Self::Work(first, length) => (work - first) as f32 / length as f32,
            Self::Time(first, length) => (budget.elapsed() - first).div_duration_f32(length),
        }
    }
}
