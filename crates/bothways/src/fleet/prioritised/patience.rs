//! How long a pass lets each search run. Negotiation mends a failure more cheaply than a long search
//! avoids it, so searches are long only while there is hope of needing no negotiation at all.

use std::time::Duration;

/// The expansions that a search may try per step of its trip: while there is hope, when negotiation
/// will follow in any case, and when the pass itself must make a plan.
const HOPEFUL: usize = 300;
const CHEAP: usize = 10;
const THOROUGH: usize = 40;
/// A short trip may need a long wait, so it counts as this many steps longer.
const EXTRA_STEPS: usize = 20;
/// In light traffic a search makes fewer nodes than this per step. Traffic only gets heavier as a
/// pass goes on, so hope ends once the average is higher, or with the first failure.
const LIGHT_NODES_PER_STEP: usize = 3;
/// The nodes that are left out of that average, so that one hard agent does not end hope.
const FREE_NODES: usize = 50_000;
/// Nor may the nodes that the first agents saved hide heavy traffic for long, so no more than this
/// many are kept in hand: a quarter of a second's worth, or this part of what a short limit allows.
const MOST_SAVED_NODES: usize = 1_000_000;
const SAVED_DIVISOR: usize = 8;
/// With this many failures times steps, convoys are a quicker start for negotiation.
const HOPELESS: usize = 200_000;

/// Once hope has ended, the cheap pass goes on only if it can finish with a node for each so much of
/// the time limit. That takes about an eighth of it, and the rest is needed for a first plan.
const LIMIT_PER_NODE: Duration = Duration::from_nanos(800);

#[derive(Default)]
pub struct Patience {
    is_thorough: bool,
    failures: usize,
    /// The nodes that the trips so far may take in light traffic.
    allowance: usize,
    nodes: usize,
    steps_left: usize,
    most_nodes: Option<usize>,
}

impl Patience {
    pub fn cheap(steps_left: usize, time_limit: Option<Duration>) -> Self {
        let most_nodes = time_limit.map(|limit| limit.div_duration_f32(LIMIT_PER_NODE) as usize);
        Self { steps_left, most_nodes, ..Self::default() }
    }

    /// It tries every agent, however many fail.
    pub fn thorough() -> Self {
        Self { is_thorough: true, ..Self::default() }
    }

    pub fn note_trip(&mut self, length: u32) {
        self.steps_left = self.steps_left.saturating_sub(length as usize);
        let allowance = self.allowance + LIGHT_NODES_PER_STEP * (length as usize + EXTRA_STEPS);
        let most_saved =
            MOST_SAVED_NODES.min(self.most_nodes.unwrap_or(usize::MAX) / SAVED_DIVISOR);
        self.allowance = allowance.min(self.nodes + most_saved);
    }

    pub fn note_search(&mut self, nodes: usize) {
        self.nodes += nodes;
    }

    pub fn note_failure(&mut self) {
        self.failures += 1;
    }

    pub fn expansions(&self, length: u32) -> usize {
        let per_step = match (self.is_hopeful(), self.is_thorough) {
            (true, _) => HOPEFUL,
            (false, true) => THOROUGH,
            (false, false) => CHEAP,
        };
        per_step * (length as usize + EXTRA_STEPS)
    }

    pub fn is_hopeful(&self) -> bool {
        self.failures == 0 && self.nodes < FREE_NODES + self.allowance
    }

    pub fn has_run_out(&self, horizon: u32) -> bool {
        // Each step that is yet to be routed takes a node at the least.
        let least_nodes = self.nodes + self.steps_left;
        let is_late = !self.is_hopeful() && self.most_nodes.is_some_and(|most| least_nodes > most);
        is_late || !self.is_thorough && self.failures * horizon as usize > HOPELESS
    }
}
