//! Chooses how to look for ever shorter plans: LaCAM for the first, or else push and swap, and
//! negotiation from there. On a packed board, the descent of a potential runs beside it.

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::or_skip;
use crate::fleet::lacam::{self, Pibt};
use crate::fleet::negotiation::HorizonSearch;
use crate::fleet::potential::Descent;
use crate::fleet::prioritised::PartialPlan;
use crate::fleet::problem::{Appointments, Conflicts, Incumbent, Method, Problem, makespan};
use crate::fleet::solvability;

/// One PIBT move is charged at ten times its work, so that LaCAM gets a tenth of a slice.
const PIBT_WORK: u64 = 70;
/// Plans for heavy traffic are seldom more than this many times as long as the longest trip.
const CONGESTION: u32 = 3;
/// A plan this close to the bound is a better start for negotiation than a partial one.
const NEAR_PERCENT: u32 = 25;
/// After the last convoy has passed, the agents that made way need about this much longer to get home.
const HOMECOMING_PERCENT: u32 = 5;
/// Agents times the steps of their trips, which is about ten times the cells of a constructed plan:
/// for one that is made at once, and for the largest that is of any use.
const SMALL_FLEET: u64 = 30_000_000;
const LARGEST_FLEET: u64 = 500_000_000;
/// The work of a pass, for each step of the trips.
const PASS_WORK: u64 = 50;

pub struct Planner<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    rng: Rng,
    partial: PartialPlan,
    phase: Phase<'a>,
    /// Kept from the first use until there is a plan.
    pibt: Option<Pibt<'a>>,
    has_constructed: bool,
    descent: Option<Descent<'a>>,
}

enum Phase<'a> {
    Undecided,
    Negotiating(Box<HorizonSearch<'a>>),
    /// Negotiation's tables do not fit in memory, so passes are retried at this horizon.
    Retrying(u32),
}

impl<'a> Planner<'a> {
    pub fn new(
        problem: &'a Problem,
        partial: PartialPlan,
        mut rng: Rng,
        budget: &'a Budget,
    ) -> Self {
        Self {
            descent: Descent::new(problem, &mut rng, budget),
            problem,
            budget,
            rng,
            partial,
            phase: Phase::Undecided,
            pibt: None,
            has_constructed: false,
        }
    }

    pub fn advance(&mut self, effort: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        // Where the cheap pass left little to mend, negotiation is the quicker way to a first plan.
        if matches!(self.phase, Phase::Undecided) && self.partial.is_hopeless {
            self.find_any_plan(effort, incumbent)?;
        }
        self.negotiate(effort, incumbent)?;
        self.find_any_plan(effort, incumbent)?;
        self.descend(effort, incumbent)
    }

    fn descend(&mut self, effort: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let Some(descent) = &mut self.descent else { return Ok(()) };
        or_skip(descent.advance(effort, incumbent).inspect_err(|_| self.descent = None))
    }

    fn find_any_plan(&mut self, effort: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        if incumbent.paths().is_none() {
            or_skip(self.run_lacam(effort, incumbent))?;
            or_skip(self.construct(incumbent))?;
        }
        self.pibt.take_if(|_| incumbent.paths().is_some());
        Ok(())
    }

    fn negotiate(&mut self, effort: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let Some(wanted) = incumbent.wanted() else { return Ok(()) };
        let result = match &mut self.phase {
            Phase::Undecided => self.begin(wanted, incumbent).and_then(|search| {
                self.phase = Phase::Negotiating(Box::new(search));
                self.negotiate(effort, incumbent)
            }),
            Phase::Negotiating(search) => search.advance(effort, incumbent),
            Phase::Retrying(_) => return self.retry(effort, incumbent),
        };
        if result == Err(Stop::Memory) {
            incumbent.note(Method::Retries);
            self.phase = Phase::Retrying(incumbent.lower());
            return Ok(());
        }
        result
    }

    pub fn conflicts(&self) -> Conflicts {
        match &self.phase {
            Phase::Negotiating(search) => search.conflicts(),
            _ => Conflicts::default(),
        }
    }

    pub fn heed(
        &mut self,
        advice: Option<Appointments>,
        incumbent: &mut Incumbent,
    ) -> Result<(), Stop> {
        match (&mut self.phase, advice) {
            (Phase::Negotiating(search), Some(advice)) if incumbent.is_open() => {
                search.heed(&advice, incumbent)
            }
            _ => Ok(()),
        }
    }

    /// Makes a plan of the stride that a limit has cut short.
    pub fn salvage(self, incumbent: &mut Incumbent, budget: &Budget) -> Result<(), Stop> {
        if let (Phase::Negotiating(search), Some(wanted)) = (self.phase, incumbent.wanted())
            && solvability::is_pebble_motion(self.problem)
            && let Some(paths) = search.into_near_plan(wanted)
            && let opening = solvability::untangle(self.problem, &paths, budget)?
            && let Some(plan) = solvability::plan_from(self.problem, opening, budget)?
        {
            incumbent.offer(plan);
        }
        Ok(())
    }

    /// Looks for a first plan: in earnest once, and after that with a share of each slice.
    fn run_lacam(&mut self, effort: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let share = effort / (PIBT_WORK * self.problem.agents() as u64);
        let in_earnest = u64::from(self.longest_likely(incumbent));
        let attempts = if self.pibt.is_some() { share } else { share.max(in_earnest) };
        if attempts < u64::from(incumbent.lower()) {
            return Ok(());
        }
        let pibt = match &mut self.pibt {
            Some(pibt) => pibt,
            none => none.insert(Pibt::new(self.problem, self.rng.fork(), self.budget)?),
        };
        if let Some(paths) =
            lacam::search(self.problem, pibt, attempts, self.rng.fork(), self.budget)?
        {
            incumbent.note(Method::Lacam);
            incumbent.offer(paths);
        }
        Ok(())
    }

    /// The last resort. The plan of a large fleet is enormous, so that waits until time runs short.
    fn construct(&mut self, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let size = self.problem.total_length() * self.problem.agents() as u64;
        let is_late = self.budget.time().is_some_and(|limit| self.budget.elapsed() > limit / 2);
        if incumbent.paths().is_none()
            && size <= if is_late { LARGEST_FLEET } else { SMALL_FLEET }
            && !std::mem::replace(&mut self.has_constructed, true)
            && let Some(paths) = solvability::plan(self.problem, self.budget)?
        {
            incumbent.note(Method::Construction);
            incumbent.offer(paths);
        }
        Ok(())
    }

    /// Starts negotiation from the nearest thing to a plan that is at hand.
    fn begin(&mut self, wanted: u32, incumbent: &mut Incumbent) -> Result<HorizonSearch<'a>, Stop> {
        let Self { problem, budget, .. } = *self;
        let (lower, rng) = (incumbent.lower(), self.rng.fork());
        incumbent.note(Method::Negotiation);
        let is_near = wanted < raised(lower, NEAR_PERCENT) || self.partial.unrouted() == 0;
        if let Some(paths) = incumbent.paths().filter(|_| is_near) {
            return HorizonSearch::new(problem, paths, makespan(paths), rng, budget);
        }
        if !self.partial.is_hopeless {
            return HorizonSearch::new(problem, &self.partial.paths, lower, rng, budget);
        }
        incumbent.note(Method::Convoys);
        let room = wanted.min(self.longest_likely(incumbent));
        let paths = PartialPlan::in_convoys(problem, room, budget)?.paths;
        let horizon = raised(makespan(&paths), HOMECOMING_PERCENT).clamp(lower, wanted);
        HorizonSearch::new(problem, &paths, horizon, rng, budget)
    }

    fn longest_likely(&self, incumbent: &Incumbent) -> u32 {
        CONGESTION * incumbent.lower() + self.problem.agents() as u32
    }

    /// Each try moves the horizon: up by the logarithm of its failures, or halfway to the bound.
    fn retry(&mut self, effort: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        for _ in 0..=effort / (1 + PASS_WORK * self.problem.total_length()) {
            let (Phase::Retrying(horizon), Some(wanted)) = (&mut self.phase, incumbent.wanted())
            else {
                break;
            };
            *horizon = wanted.min(*horizon).max(incumbent.lower());
            self.partial = self.partial.retry(self.problem, *horizon, self.budget)?;
            if let Some(doublings) = self.partial.unrouted().checked_ilog2() {
                *horizon += doublings + u32::from(incumbent.paths().is_none());
            } else {
                incumbent.offer(self.partial.paths.clone());
                *horizon = incumbent.lower().midpoint(*horizon);
            }
        }
        Ok(())
    }
}

fn raised(steps: u32, percent: u32) -> u32 {
    steps + steps * percent / 100
}
