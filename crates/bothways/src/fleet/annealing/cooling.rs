//! One run of annealing: rounds of rerouting, in which a meeting costs ever more steps.

use bothways_search::Stop;

use super::routes::Routes;
use crate::fleet::negotiation::{Collision, History, Prices, users};
use crate::fleet::problem::Problem;

/// A round raises a slot's history by this many meetings for each agent too many, and lowers that of
/// an empty slot by this many. Falling slowly keeps agents from swinging between two ways.
const RISE: f32 = 0.3;
const FALL: f32 = 0.09;
/// A slot counts its history in these parts of a meeting.
const HISTORY_PER_MEETING: f32 = 16.0;
/// The chance that an agent which does not collide is rerouted, so that it leaves dear slots. Near
/// the end they are at most this many times as many as those that collide, so rounds get quick.
const BYSTANDERS: f32 = 0.3;
const BYSTANDERS_PER_PARTY: usize = 3;
/// The least steps and moves that a new route may have beyond the old one.
const LEAST_SLACK: u32 = 2;
/// A step is worth at least this many moves, while a meeting's price stays within the router's range.
const LEAST_DELAY: f32 = 6.4;
const MEETING_PRICES: [f32; 2] = [64.0, 768.0];
/// The last collisions slide along corridors to ever fresh slots. A run hardens, to the stronger
/// history of a search for the makespan, when it is this far on and has had this many rounds without
/// a new low, or when it overruns.
const NEARLY_DONE: f32 = 0.6;
const PATIENCE: u32 = 15;
/// Collisions are few when there are this many agents for each.
const AGENTS_PER_COLLISION: usize = 10;

/// What a meeting costs, in steps, at the beginning and at the end of a run.
#[derive(Clone, Copy)]
pub struct Schedule {
    first: f32,
    last: f32,
}

impl Schedule {
    /// Light traffic is free of collisions at about 2 steps, and a jam at about 60.
    pub const FIRST: Self = Self { first: 0.3, last: 30.0 };
    const LASTS: [f32; 2] = [1.5, 80.0];
    /// A start further below the end than this spends rounds on a jam that it cannot yet see.
    const WIDEST: f32 = 100.0;

    fn at(self, progress: f32) -> f32 {
        self.first * (self.last / self.first).powf(progress)
    }
}

pub struct Cooling {
    history: History,
    /// The steps that a unit of history stands for.
    history_unit: f32,
    meeting: f32,
    /// The agents still to be rerouted in this round, each with the step up to which it collides.
    queue: Vec<(usize, u32)>,
    fewest_collisions: usize,
    rounds_since_fewest: u32,
    few_collisions: usize,
    is_hard: bool,
}

impl Cooling {
    pub fn new(problem: &Problem) -> Self {
        Self {
            history: History::default(),
            history_unit: 1.0,
            meeting: 0.0,
            queue: Vec::new(),
            fewest_collisions: usize::MAX,
            rounds_since_fewest: 0,
            few_collisions: 2 + problem.agents() / AGENTS_PER_COLLISION,
            is_hard: false,
        }
    }

    /// Goes on with a round until the work reaches `until`. True if the routes have become a plan.
    pub fn round(
        &mut self,
        routes: &mut Routes,
        schedule: Schedule,
        progress: f32,
        until: u64,
    ) -> Result<bool, Stop> {
        if self.queue.is_empty() {
            if routes.occupancy.noticed().is_empty() && routes.is_plan()? {
                return Ok(true);
            }
            let collisions = routes.occupancy.noticed().to_vec();
            self.note_count(collisions.len(), progress);
            self.set_prices(routes, schedule.at(progress));
            self.queue = self.raise_history(routes, &collisions);
        }
        while routes.work() < until
            && let Some((agent, step)) = self.queue.pop()
        {
            let slack = routes.random_scale(LEAST_SLACK);
            routes.reroute(agent, routes.arrival(agent).max(step) + slack, slack)?;
        }
        Ok(false)
    }

    /// Ends a run. The next is to end about where this one did.
    pub fn finish(&mut self, routes: &mut Routes, schedule: Schedule) -> Schedule {
        self.history.clear(&mut routes.occupancy.slots);
        let [least, most] = Schedule::LASTS;
        let last = self.meeting.min(2.0 * schedule.last).clamp(least, most);
        Schedule { first: Schedule::FIRST.first.max(last / Schedule::WIDEST), last }
    }

    /// Whether so many collisions are left that negotiation would mend them sooner.
    pub fn is_jammed(&self) -> bool {
        self.fewest_collisions > self.few_collisions
    }

    fn note_count(&mut self, collisions: usize, progress: f32) {
        let is_news = collisions < self.fewest_collisions || collisions > self.few_collisions;
        self.rounds_since_fewest = if is_news { 0 } else { self.rounds_since_fewest + 1 };
        self.fewest_collisions = self.fewest_collisions.min(collisions);
        self.is_hard |=
            progress > 1.0 || (progress > NEARLY_DONE && self.rounds_since_fewest > PATIENCE);
    }

    /// Makes a meeting cost `meeting` steps, and lets empty slots get cheaper.
    fn set_prices(&mut self, Routes { occupancy, router, .. }: &mut Routes, meeting: f32) {
        let price = (meeting * LEAST_DELAY).clamp(MEETING_PRICES[0], MEETING_PRICES[1]);
        router.prices = Prices {
            delay: price / meeting,
            meeting: price as u16,
            history_per_slot: (price / HISTORY_PER_MEETING) as u16,
            history_per_meeting: if self.is_hard { Prices::OPEN.history_per_meeting } else { 0 },
            ..Prices::OPEN
        };
        let unit = f32::from(router.prices.history_per_slot) / router.prices.delay;
        let (factor, relief) = (self.history_unit / unit, FALL * HISTORY_PER_MEETING);
        router.work +=
            self.history.relax(&mut occupancy.slots, factor, relief, &mut router.rng) as u64;
        (self.meeting, self.history_unit) = (meeting, unit);
    }

    /// Makes the slots of the collisions dearer, and returns the agents to reroute.
    fn raise_history(
        &mut self,
        routes: &mut Routes,
        collisions: &[Collision],
    ) -> Vec<(usize, u32)> {
        let (agents, prices) = (routes.problem.agents(), routes.router.prices);
        let (mut due, mut parties) = (vec![None; agents], Vec::new());
        for &collision @ Collision { step, cells } in collisions {
            let slot = routes.occupancy.slots[(cells[0], step)];
            let rise = RISE * HISTORY_PER_MEETING * f32::from(users(slot).max(2) - 1);
            self.history.add_collision(
                &mut routes.occupancy.slots,
                collision,
                (rise + routes.router.rng.f32()) as u16,
            );
            routes.router.work += routes.occupancy.parties(collision, &mut parties);
            for &agent in &parties {
                // An agent at rest considers arriving after the collision once that could pay.
                let wait = step.saturating_sub(routes.arrival(agent)) as f32 * prices.delay;
                let may_pay = wait < 2.0 * f32::from(prices.price(slot));
                due[agent] = due[agent].max(Some(if may_pay { step } else { 0 }));
                if self.is_hard {
                    self.history.spread(&mut routes.occupancy, agent, step, 2);
                }
            }
        }
        let most = BYSTANDERS_PER_PARTY * (due.iter().flatten().count() + BYSTANDERS_PER_PARTY);
        let (share, rng) = (BYSTANDERS.min(most as f32 / agents as f32), &mut routes.router.rng);
        let chosen = due.iter().enumerate().filter_map(|(agent, step)| {
            Some((agent, step.or_else(|| (rng.f32() < share).then_some(0))?))
        });
        let mut queue: Vec<_> = chosen.collect();
        rng.shuffle(&mut queue);
        queue
    }
}
