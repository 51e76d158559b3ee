//! A path for each agent, which may collide, and who visits each cell when.

use super::mdd::{NOWHERE, Place};
use crate::fleet::Rules;

pub struct Traffic {
    rules: Rules,
    /// The last place of each repeats for ever. An agent may have none.
    pub paths: Vec<Vec<Place>>,
    visits: Vec<Vec<Visit>>,
}

#[derive(Clone, Copy)]
struct Visit {
    agent: u32,
    arrival: u32,
    /// The first step in which the agent is elsewhere, and where.
    departure: u32,
    onward: Place,
}

/// A departure that never comes, with room to add to it.
const NEVER: u32 = u32::MAX / 2;

impl Traffic {
    pub fn new(agents: usize, places: usize, rules: Rules) -> Self {
        Self { rules, paths: vec![Vec::new(); agents], visits: vec![Vec::new(); places] }
    }

    pub fn lift(&mut self, agent: usize) -> Vec<Place> {
        let path = std::mem::take(&mut self.paths[agent]);
        for stay in path.chunk_by(Place::eq).filter(|stay| stay[0] != NOWHERE) {
            self.visits[stay[0] as usize].retain(|visit| visit.agent != agent as u32);
        }
        path
    }

    /// The agent must have no path yet.
    pub fn lay(&mut self, agent: usize, path: Vec<Place>) {
        let mut step = 0;
        for stay in path.chunk_by(Place::eq) {
            let arrival = step as u32;
            step += stay.len();
            let (departure, onward) =
                path.get(step).map_or((NEVER, NOWHERE), |&to| (step as u32, to));
            if stay[0] != NOWHERE {
                self.visits[stay[0] as usize].push(Visit {
                    agent: agent as u32,
                    arrival,
                    departure,
                    onward,
                });
            }
        }
        self.paths[agent] = path;
    }

    /// Visits each agent that collides with a move that ends at `step`, or with staying there for
    /// good if it `is_last`, and the step of the collision.
    #[inline]
    pub fn collisions(
        &self,
        [from, to]: [Place; 2],
        step: usize,
        is_last: bool,
        mut visit: impl FnMut(usize, usize),
    ) {
        let (step, lead) = (step as u32, self.rules.lead());
        let until = if is_last { NEVER } else { step + lead };
        for other in self.visits.get(to as usize).into_iter().flatten() {
            let swaps = other.departure == step && other.onward == from && from != NOWHERE;
            if swaps || other.arrival <= until && step < other.departure + lead {
                visit(other.agent as usize, step.max(other.arrival) as usize);
            }
        }
    }

    /// The others that an agent's path collides with, each with the first such step.
    pub fn rivals(&self, agent: usize) -> Vec<(usize, usize)> {
        let (path, mut rivals) = (&self.paths[agent], Vec::new());
        for (step, &to) in path.iter().enumerate() {
            self.collisions(
                [path[step.saturating_sub(1)], to],
                step,
                step + 1 == path.len(),
                |other, step| {
                    if other != agent && rivals.iter().all(|&(known, _)| known != other) {
                        rivals.push((other, step));
                    }
                },
            );
        }
        rivals
    }

    /// Agents that move round in a ring with `agent`, and the step at which that move ends. No two
    /// paths may collide.
    pub fn ring(&self, agent: usize) -> Option<(Vec<usize>, usize)> {
        let ring_at = |step: usize| {
            let (mut ring, mut place) = (Vec::new(), self.paths[agent][step]);
            while ring.last() != Some(&agent) {
                let mut visits = self.visits.get(place as usize)?.iter();
                let ahead = visits.find(|visit| visit.departure as usize == step)?;
                ring.push(ahead.agent as usize);
                place = ahead.onward;
            }
            Some((ring, step))
        };
        (1..self.paths[agent].len()).find_map(ring_at)
    }
}
