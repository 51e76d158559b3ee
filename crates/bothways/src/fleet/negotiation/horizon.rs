//! Chooses the horizons at which to negotiate: down from each plan that it finds, and up while it
//! stalls. Paths and prices carry over from one horizon to the next.

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::rounds::Negotiation;
use crate::fleet::problem::{Appointments, Conflicts, Incumbent, Method, Path, Problem, makespan};

/// Negotiation makes progress when the collisions fall below their record by one part in this many.
const PROGRESS_DIVISOR: usize = 16;
/// It has stalled after this many rounds without progress, and this much work per step of the trips.
/// Rounds alone would be too few near the end, when each is tiny.
const STALL_ROUNDS: u64 = 8;
const STALL_WORK: u64 = 50;
/// Patience grows by this percentage of all work so far, since late horizons are the hard ones.
const STALL_PERCENT: u64 = 10;
/// The first stride is this part of the horizon. It doubles with each plan and halves with each
/// stall. Strides are long because a tight horizon takes about as long from afar as from near by.
const FIRST_STRIDE_DIVISOR: u32 = 12;
/// The most that a stall adds to the horizon: little, since every step gained must be won back.
const RISE_PERCENT: u32 = 5;
/// Without this limit, the horizon of a fleet that has no plan would grow until memory ran out.
const MOST_DOUBLINGS: u32 = 8;
/// After this many stalls in a row, the plan in hand is a better start than the paths, unless it is
/// twice as long.
const MOST_STALLS: u32 = 12;

pub struct HorizonSearch<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    rng: Rng,
    negotiation: Negotiation<'a>,
    /// When this horizon last had clearly fewer collisions than ever.
    record: Moment,
    /// How far to go below the next plan.
    stride: u32,
    stalls: u32,
    /// Whether the last slice went by at one horizon.
    is_stuck: bool,
}

#[derive(Clone, Copy)]
struct Moment {
    work: u64,
    rounds: u64,
    collisions: usize,
}

impl<'a> HorizonSearch<'a> {
    pub fn new(
        problem: &'a Problem,
        paths: &[Path],
        horizon: u32,
        mut rng: Rng,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let negotiation = Negotiation::new(problem, paths, horizon, rng.fork(), budget)?;
        let (record, stride) = (moment(&negotiation), horizon / FIRST_STRIDE_DIVISOR + 1);
        Ok(Self { problem, budget, rng, negotiation, record, stride, stalls: 0, is_stuck: false })
    }

    pub fn advance(&mut self, mut effort: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        self.is_stuck = true;
        while effort > 0 || self.negotiation.collisions() == 0 {
            let (horizon, before) = (self.negotiation.horizon(), self.negotiation.work());
            let wish = self.next_horizon(incumbent);
            let Some(wanted) = incumbent.wanted() else { break };
            let next = wish.clamp(incumbent.lower(), wanted);
            if let Some(paths) =
                incumbent.paths().filter(|_| self.stalls > MOST_STALLS && wanted < 2 * horizon)
            {
                let rng = self.rng.fork();
                *self = Self::new(self.problem, paths, makespan(paths), rng, self.budget)?;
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

    /// The paths, if so few collide that they may be untangled within `wanted` steps. Each collision
    /// costs about one.
    pub fn into_near_plan(self, wanted: u32) -> Option<Vec<Path>> {
        let room = wanted.saturating_sub(self.negotiation.horizon()) as usize;
        (self.record.collisions < room).then(|| self.negotiation.paths())
    }

    pub fn conflicts(&self) -> Conflicts {
        self.negotiation.conflicts()
    }

    /// Takes up a schedule for a corridor, if negotiation has got nowhere without one.
    pub fn heed(&mut self, advice: &Appointments, incumbent: &mut Incumbent) -> Result<(), Stop> {
        if self.is_stuck && advice.horizon <= self.negotiation.horizon() {
            incumbent.note(Method::Appointments);
            self.negotiation.keep(advice)?;
            (self.record, self.is_stuck) = (moment(&self.negotiation), false);
        }
        Ok(())
    }

    /// Hands in the paths if they are a plan.
    fn next_horizon(&mut self, incumbent: &mut Incumbent) -> u32 {
        let (now, horizon) = (moment(&self.negotiation), self.negotiation.horizon());
        if now.collisions == 0 {
            incumbent.offer(self.negotiation.paths());
            (self.stride, self.stalls) = (horizon.min(2 * self.stride), 0);
            return horizon - self.stride;
        }
        if now.collisions < self.record.collisions - self.record.collisions / PROGRESS_DIVISOR {
            self.record = now;
        }
        let room = incumbent.wanted().unwrap_or(0).saturating_sub(horizon);
        if room == 0 || !self.has_stalled(now) {
            return horizon;
        }
        (self.stride, self.stalls) = (self.stride.div_ceil(2), self.stalls + 1);
        // A few collisions need only a few steps more, unless stalls keep coming.
        let need = (now.collisions as u32).saturating_mul(1 << self.stalls.min(MOST_DOUBLINGS));
        horizon + need.min(room.div_ceil(2)).min(horizon * RISE_PERCENT / 100 + 1)
    }

    fn has_stalled(&self, now: Moment) -> bool {
        let patience = STALL_WORK * self.problem.total_length() + now.work * STALL_PERCENT / 100;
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
