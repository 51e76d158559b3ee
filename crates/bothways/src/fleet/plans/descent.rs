//! Chooses the horizons at which to negotiate: down from each plan that it finds, and up while it
//! stalls. Paths and prices carry over from one horizon to the next.

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::negotiation::Negotiation;
use crate::fleet::advice::{Appointments, Trouble};
use crate::fleet::board::{Path, Problem};
use crate::fleet::standing::Standing;

/// A record is fewer collisions than before at this horizon, by at least this fraction.
const RECORD: usize = 16;
/// Negotiation has stalled when it has set no record for this many rounds, and for this much work
/// per step of the agents' trips.
const STALL_ROUNDS: u64 = 8;
const STALL_WORK: u64 = 50;
/// Patience grows by this percentage of all work so far, since late horizons are the hard ones.
const STALL_SHARE: u64 = 10;
/// The first stride, as a fraction of the horizon. It doubles with each plan and halves with each
/// stall. Strides are long because a tight horizon takes about as long from afar as from near by.
const FIRST_STRIDE: u32 = 12;
/// The most that a stall adds to the horizon, in percent: as a rule, and after a stride that
/// left more collisions than there are agents.
const RISE: u32 = 5;
const STEEP_RISE: u32 = 30;
/// Without this limit, the horizon of a fleet that has no plan would grow until memory ran out.
const MOST_DOUBLINGS: u32 = 8;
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
            let wish = self.next_horizon(standing);
            let Some(wanted) = standing.wanted() else { break };
            let next = wish.clamp(standing.lower(), wanted);
            if let Some(plan) = standing.plan().filter(|_| self.stalls > MOST_STALLS) {
                let (paths, rng) = (self.problem.paths(plan), self.rng.fork());
                *self = Self::new(self.problem, &paths, plan.makespan(), rng, self.budget)?;
            } else if next == horizon {
                self.negotiation.round()?;
            } else {
                self.negotiation.set_horizon(next)?;
                self.is_stuck = false;
                // A bound that creeps up is no reason for more patience.
                if wish != horizon {
                    self.record = moment(&self.negotiation);
                }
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
            (self.record, self.is_stuck) = (moment(&self.negotiation), false);
        }
        Ok(())
    }

    /// Hands in the paths if they are a plan.
    fn next_horizon(&mut self, standing: &mut Standing) -> u32 {
        let (now, horizon) = (moment(&self.negotiation), self.negotiation.horizon());
        if now.collisions == 0 {
            standing.offer(self.problem.plan(&self.negotiation.paths()));
            (self.stride, self.stalls) = (horizon.min(2 * self.stride), 0);
            return horizon - self.stride;
        }
        if now.collisions < self.record.collisions - self.record.collisions / RECORD {
            self.record = now;
        }
        let room = standing.wanted().unwrap_or(0).saturating_sub(horizon);
        if room == 0 || !self.has_stalled(now) {
            return horizon;
        }
        (self.stride, self.stalls) = (self.stride.div_ceil(2), self.stalls + 1);
        // A few collisions need only a few steps more, unless stalls keep coming.
        let need = (now.collisions as u32).saturating_mul(1 << self.stalls.min(MOST_DOUBLINGS));
        let has_overshot = standing.plan().is_some() && now.collisions > self.problem.agents();
        let rise = if has_overshot { STEEP_RISE } else { RISE };
        horizon + need.min(room.div_ceil(2)).min(horizon * rise / 100 + 1)
    }

    fn has_stalled(&self, now: Moment) -> bool {
        let patience = STALL_WORK * self.problem.total_length() + now.work * STALL_SHARE / 100;
        now.rounds > self.record.rounds + STALL_ROUNDS && now.work > self.record.work + patience
    }
}

fn moment(negotiation: &Negotiation) -> Moment {
    Moment {
        work: negotiation.work(),
        rounds: negotiation.rounds(),
        collisions: negotiation.collisions(),
    }
}
