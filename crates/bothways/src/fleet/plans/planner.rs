//! The search for ever shorter plans, a turn at a time.

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::descent::Descent;
use super::pushing::Pusher;
use super::{Draft, first_plan};
use crate::fleet::advice::{Appointments, Trouble};
use crate::fleet::board::{Problem, makespan};
use crate::fleet::standing::{Standing, or_skip};

/// Pushing one agent for one step is charged at ten times its work, to give it a tenth of a turn.
const PUSH_WORK: u64 = 70;
/// Plans for heavy traffic are seldom more than this many times as long as the longest trip.
const CONGESTION: u32 = 3;
/// A few steps, in percent: what agents need to get home after the last convoy, and how near to the
/// bound a first plan must be for negotiation to start from it.
const MARGIN: u32 = 5;
/// The work of a pass, for each step of the trips.
const PASS_WORK: u64 = 50;

pub struct Planner<'a> {
    problem: &'a Problem<'a>,
    budget: &'a Budget,
    rng: Rng,
    draft: Draft,
    method: Method<'a>,
    /// Kept from the first push until there is a plan.
    pusher: Option<Pusher<'a>>,
}

enum Method<'a> {
    Undecided,
    Negotiating(Box<Descent<'a>>),
    /// Negotiation's tables do not fit in memory, so drafts are retried at this horizon.
    Retrying(u32),
}

impl<'a> Planner<'a> {
    pub fn new(problem: &'a Problem<'a>, draft: Draft, rng: Rng, budget: &'a Budget) -> Self {
        Self { problem, budget, rng, draft, method: Method::Undecided, pusher: None }
    }

    pub fn advance(&mut self, effort: u64, standing: &mut Standing) -> Result<(), Stop> {
        let is_nearly_done = matches!(self.method, Method::Undecided) && !self.draft.is_hopeless;
        if standing.plan().is_none() && !is_nearly_done {
            or_skip(self.push(effort, standing))?;
        }
        self.pusher.take_if(|_| standing.plan().is_some());
        let Some(wanted) = standing.wanted() else { return Ok(()) };
        let result = match &mut self.method {
            Method::Undecided => self.begin(wanted, standing).and_then(|mut descent| {
                descent.advance(effort, standing)?;
                self.method = Method::Negotiating(Box::new(descent));
                Ok(())
            }),
            Method::Negotiating(descent) => descent.advance(effort, standing),
            Method::Retrying(_) => return self.retry(effort, standing),
        };
        if result == Err(Stop::Memory) {
            self.method = Method::Retrying(standing.lower());
            return Ok(());
        }
        result
    }

    pub fn trouble(&self) -> Trouble {
        match &self.method {
            Method::Negotiating(descent) => descent.trouble(),
            _ => Trouble::default(),
        }
    }

    pub fn heed(&mut self, advice: Option<Appointments>, standing: &Standing) -> Result<(), Stop> {
        match (&mut self.method, advice) {
            (Method::Negotiating(descent), Some(advice)) if standing.is_open() => {
                descent.heed(&advice)
            }
            _ => Ok(()),
        }
    }

    /// Looks for a first plan: in earnest once, and after that with a share of each turn.
    fn push(&mut self, effort: u64, standing: &mut Standing) -> Result<(), Stop> {
        let share = effort / (PUSH_WORK * self.problem.agents() as u64);
        let in_earnest = u64::from(self.longest_likely(standing));
        let attempts = if self.pusher.is_some() { share } else { share.max(in_earnest) };
        if attempts < u64::from(standing.lower()) {
            return Ok(());
        }
        let pusher = match &mut self.pusher {
            Some(pusher) => pusher,
            none => none.insert(Pusher::new(self.problem, self.rng.fork(), self.budget)?),
        };
        if let Some(paths) = first_plan::search(self.problem, pusher, attempts, self.budget)? {
            standing.offer(self.problem.plan(&paths));
        }
        Ok(())
    }

    /// Starts negotiation from the nearest thing to a plan that is at hand.
    fn begin(&mut self, wanted: u32, standing: &Standing) -> Result<Descent<'a>, Stop> {
        let Self { problem, budget, .. } = *self;
        let (lower, rng) = (standing.lower(), self.rng.fork());
        if let Some(plan) = standing.plan().filter(|_| wanted < with_margin(lower)) {
            return Descent::new(problem, &problem.paths(plan), plan.makespan(), rng, budget);
        }
        if !self.draft.is_hopeless {
            return Descent::new(problem, &self.draft.paths, lower, rng, budget);
        }
        let room = wanted.min(self.longest_likely(standing));
        let paths = Draft::in_convoys(problem, room, budget)?.paths;
        let horizon = with_margin(makespan(&paths)).clamp(lower, wanted);
        Descent::new(problem, &paths, horizon, rng, budget)
    }

    fn longest_likely(&self, standing: &Standing) -> u32 {
        CONGESTION * standing.lower() + self.problem.agents() as u32
    }

    /// Each try moves the horizon: up by the logarithm of its failures, or halfway to the bound.
    fn retry(&mut self, effort: u64, standing: &mut Standing) -> Result<(), Stop> {
        for _ in 0..=effort / (1 + PASS_WORK * self.problem.total_length()) {
            let (Method::Retrying(horizon), Some(wanted)) = (&mut self.method, standing.wanted())
            else {
                break;
            };
            *horizon = wanted.min(*horizon).max(standing.lower());
            self.draft = self.draft.retry(self.problem, *horizon, self.budget)?;
            if let Some(doublings) = self.draft.unrouted().checked_ilog2() {
                *horizon += doublings + u32::from(standing.plan().is_none());
            } else {
                standing.offer(self.problem.plan(&self.draft.paths));
                *horizon = standing.lower().midpoint(*horizon);
            }
        }
        Ok(())
    }
}

fn with_margin(steps: u32) -> u32 {
    steps + steps * MARGIN / 100
}
