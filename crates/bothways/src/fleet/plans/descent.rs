//! Chooses the horizons at which to negotiate: down from each plan that it finds, and up while it
//! stalls. Paths and prices carry over from one horizon to the next.

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::negotiation::Negotiation;
use crate::fleet::advice::{Appointments, Trouble};
use crate::fleet::board::{Path, Problem};
use crate::fleet::standing::Standing;

/// Negotiation has stalled when it has set no record for this many rounds, and for this much work
/// per step of the agents' trips.
const STALL_ROUNDS: u64 = 30;
const STALL_WORK: u64 = 50;
/// Patience grows by this percentage of all work so far, since late horizons are the hard ones.
const STALL_SHARE: u64 = 10;
/// The first stride, as a fraction of the horizon. It doubles with each plan and halves with each stall.
const FIRST_STRIDE: u32 = 32;
/// The longest stride, in percent. A longer one takes so long that a limit would likely come first.
const MOST_STRIDE: u32 = 10;
/// The most that a stall adds to the horizon, in percent.
const RISE: u32 = 8;
/// After this many stalls in a row, the plan in hand is a better start than the paths.
const MOST_STALLS: u32 = 12;

pub struct Descent<'a> {
    problem: &'a Problem<'a>,
    budget: &'a Budget,
    rng: Rng,
    negotiation: Negotiation<'a>,
    /// When this horizon last had clearly fewer collisions than ever.
    record: Moment,
    /// How far to go below the next plan.
    stride: u32,
    stalls: u32,
    /// Whether the last turn went by at one horizon.
    is_stuck: bool,
}

#[derive(Clone, Copy)]
struct Moment {
    work: u64,
    rounds: u64,
    collisions: usize,
}

impl<'a> Descent<'a> {
    pub fn new(
        problem: &'a Problem<'a>,
        paths: &[Path],
        horizon: u32,
        mut rng: Rng,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let negotiation = Negotiation::new(problem, paths, horizon, rng.fork(), budget)?;
        let (record, stride) = (moment(&negotiation), horizon / FIRST_STRIDE + 1);
        Ok(Self { problem, budget, rng, negotiation, record, stride, stalls: 0, is_stuck: false })
    }

    pub fn advance(&mut self, mut effort: u64, standing: &mut Standing) -> Result<(), Stop> {
        self.is_stuck = true;
        while effort > 0 || self.negotiation.collisions() == 0 {
            let (horizon, before) = (self.negotiation.horizon(), self.negotiation.work());
            let next = self.next_horizon(standing);
            let Some(wanted) = standing.wanted() else { break };
            let next = next.clamp(standing.lower(), wanted);
            if let Some(plan) = standing.plan().filter(|_| self.stalls > MOST_STALLS) {
                let (paths, rng) = (self.problem.paths(plan), self.rng.fork());
                *self = Self::new(self.problem, &paths, plan.makespan(), rng, self.budget)?;
            } else if next == horizon {
                self.negotiation.round()?;
            } else {
                self.negotiation.set_horizon(next)?;
                self.begin_again();
            }
            effort = effort.saturating_sub(self.negotiation.work().saturating_sub(before));
        }
        Ok(())
    }

    pub fn trouble(&self) -> Trouble {
        self.negotiation.trouble()
    }

    /// Takes up a schedule for a corridor, if negotiation has got nowhere without one.
    pub fn heed(&mut self, advice: &Appointments) -> Result<(), Stop> {
        if self.is_stuck && advice.horizon <= self.negotiation.horizon() {
            self.negotiation.keep(advice)?;
            self.begin_again();
        }
        Ok(())
    }

    fn begin_again(&mut self) {
        (self.record, self.is_stuck) = (moment(&self.negotiation), false);
    }

    fn next_horizon(&mut self, standing: &mut Standing) -> u32 {
        let (now, horizon) = (moment(&self.negotiation), self.negotiation.horizon());
        if now.collisions == 0 {
            standing.offer(self.problem.plan(&self.negotiation.paths()));
            self.stride = (2 * self.stride).min(horizon * MOST_STRIDE / 100 + 1);
            self.stalls = 0;
            return horizon.saturating_sub(self.stride);
        }
        if now.collisions < self.record.collisions - self.record.collisions / 16 {
            self.record = now;
        }
        let has_stalled = now.rounds > self.record.rounds + STALL_ROUNDS
            && now.work
                > self.record.work
                    + STALL_WORK * self.problem.total_length()
                    + now.work * STALL_SHARE / 100;
        let room = standing.wanted().unwrap_or(0).saturating_sub(horizon);
        if !has_stalled || room == 0 {
            return horizon;
        }
        (self.stride, self.stalls) = (self.stride.div_ceil(2), self.stalls + 1);
        horizon
            + room
                .div_ceil(2)
                .min(horizon * RISE / 100 + 1)
                .min((now.collisions as u32) << self.stalls.min(8))
    }
}

fn moment(negotiation: &Negotiation) -> Moment {
    Moment {
        work: negotiation.work(),
        rounds: negotiation.rounds(),
        collisions: negotiation.collisions(),
    }
}
