//! The order in which agents choose their moves.
//!
//! Those with the farthest to go are first, since they set the makespan. Those under way in a corridor
//! count for more, so that a convoy gets through before the other side has its turn. In a jam that does
//! not clear, the order is drawn by lot, or the same agent would push at it for ever.

use std::cmp::Reverse;

use fastrand::Rng;

use crate::fleet::graph::{Graph, Vertex};
use crate::fleet::problem::Problem;

/// The order is revised once in this many steps. Sooner, two agents that meet take turns to give way.
const PERIOD: usize = 8;
/// In a corridor, each step gained in the last period counts as this many more to go.
const MOMENTUM: u32 = 6;
/// Agents this near home keep their order, so that the first of them gets there.
const NEAR: u32 = 5;
/// The fleet is jammed when, over this many steps, those away from home gain fewer than this each.
const JAM_PERIOD: usize = 64;
const JAM_GAIN: u64 = 10;

pub struct Priorities<'a> {
    graph: &'a Graph,
    /// Each agent's steps from home: now, a period ago, and a jam period ago. They are counted move by
    /// move, so they are only estimates once the search has backed up.
    distances: Vec<u32>,
    recent: Vec<u32>,
    earlier: Vec<u32>,
    is_jammed: bool,
    rng: Rng,
}

impl<'a> Priorities<'a> {
    pub fn new(problem: &'a Problem, rng: Rng) -> Self {
        let distances = Vec::from_iter(problem.jobs.iter().map(|job| job.length));
        let (recent, earlier) = (distances.clone(), distances.clone());
        Self { graph: &problem.graph, distances, recent, earlier, is_jammed: false, rng }
    }

    /// Counts a move that lost `setback` steps.
    pub fn note_move(&mut self, agent: u32, setback: u32) {
        let distance = &mut self.distances[agent as usize];
        *distance = distance.saturating_add(setback).saturating_sub(1);
    }

    /// The steps that `agents` have to go, added up.
    pub fn distance_left(&self, agents: &[u32]) -> u64 {
        total(&self.distances, agents)
    }

    /// Reorders the agents that are `away` from home on their `places`, if that is due at `step`.
    pub fn revise(&mut self, step: usize, away: &mut [u32], places: &[Vertex]) {
        let Self { graph, distances, recent, earlier, is_jammed, rng } = self;
        let gain = |since: &[u32], agent: usize| since[agent].saturating_sub(distances[agent]);
        if step.is_multiple_of(JAM_PERIOD) {
            let gained = total(earlier, away).saturating_sub(total(distances, away));
            *is_jammed = gained < JAM_GAIN * away.len() as u64;
            if *is_jammed {
                rng.shuffle(away);
                away.sort_by_key(|&agent| gain(earlier, agent as usize) == 0);
            }
            earlier.clone_from(distances);
        }
        if step.is_multiple_of(PERIOD) {
            let urgency = |agent: usize| {
                let momentum = if graph.degree(places[agent]) <= 2 { MOMENTUM } else { 0 };
                (distances[agent] > NEAR).then(|| distances[agent] + momentum * gain(recent, agent))
            };
            if !*is_jammed {
                away.sort_by_cached_key(|&agent| Reverse(urgency(agent as usize)));
            }
            recent.clone_from(distances);
        }
    }
}

fn total(distances: &[u32], agents: &[u32]) -> u64 {
    agents.iter().map(|&agent| u64::from(distances[agent as usize])).sum()
}
