//! Two agents that must change order in a corridor go back to a junction together.
//!
//! After Okumura, "Improving LaCAM for scalable eventually optimal multi-agent pathfinding", 2023.

use super::{NOBODY, Pibt};
use crate::fleet::graph::{Graph, Vertex};

/// For each vertex, a number that it shares with the rest of its corridor; 0 outside corridors.
pub fn corridors(graph: &Graph) -> Vec<u32> {
    let mut numbers = vec![0; graph.span()];
    for vertex in graph.vertices() {
        if numbers[vertex as usize] == 0 && graph.degree(vertex) <= 2 {
            graph.corridor(vertex).iter().for_each(|&part| numbers[part as usize] = vertex);
        }
    }
    numbers
}

impl Pibt<'_> {
    /// An agent that `agent` must lead back to a junction, so that the two can change order there.
    pub(super) fn swap_partner(&self, agent: u32, best: Vertex) -> Option<u32> {
        let here = self.now[agent as usize];
        // Where the way ahead forks, either can step aside.
        if best == here || self.ways_on(here, best)[1].is_some() {
            return None;
        }
        let ahead = self.occupants[best as usize];
        let blocks_us = || self.is_undecided(ahead) && self.must_swap(agent, ahead, here, best);
        let would_be_blocked = |&other: &u32| {
            other != NOBODY && other != ahead && self.must_swap(other, agent, here, best)
        };
        let mut beside =
            self.problem.graph.neighbours(here).map(|vertex| self.occupants[vertex as usize]);
        let partner = if blocks_us() { Some(ahead) } else { beside.find(would_be_blocked) };
        partner.filter(|_| self.has_junction(best, here))
    }

    /// Whether `back` would push `front` along a corridor to where `front` needs to get past it.
    fn must_swap(&self, back: u32, front: u32, mut behind: Vertex, mut ahead: Vertex) -> bool {
        if self.drives_through(front, behind, ahead) {
            return false;
        }
        while self.wants(back, behind, ahead) {
            match self.ways_on(behind, ahead) {
                [None, _] => break,
                [Some(next), None] => (behind, ahead) = (ahead, next),
                [Some(_), Some(_)] => return false,
            }
        }
        // An idle agent wants nothing, but at a dead end it can only make way by coming out.
        let comes_out = self.wants(front, ahead, behind)
            || (self.is_bound_for(front, behind) && self.wants(back, behind, ahead));
        comes_out && (self.is_bound_for(back, behind) || self.wants(back, behind, ahead))
    }

    /// Whether an agent is headed into a corridor and out at its far end. Most in a queue are, and
    /// this saves following the corridor for each.
    fn drives_through(&self, agent: u32, behind: Vertex, ahead: Vertex) -> bool {
        let corridor = |vertex: Vertex| self.corridors[vertex as usize];
        let stop = self.outlooks[agent as usize].next_stop;
        corridor(ahead) != 0
            && stop.is_some_and(|stop| corridor(stop) != corridor(ahead))
            && !self.wants(agent, ahead, behind)
    }

    fn has_junction(&self, origin: Vertex, mut ahead: Vertex) -> bool {
        let mut behind = origin;
        while ahead != origin {
            match self.ways_on(behind, ahead) {
                [Some(next), None] => (behind, ahead) = (ahead, next),
                [_, second] => return second.is_some(),
            }
        }
        false
    }

    /// Up to two ways on from `ahead`. A dead end whose owner is home does not count.
    fn ways_on(&self, behind: Vertex, ahead: Vertex) -> [Option<Vertex>; 2] {
        let graph = &self.problem.graph;
        let is_plugged = |vertex: Vertex| {
            let owner = self.occupants[vertex as usize];
            owner != NOBODY && self.is_bound_for(owner, vertex) && graph.degree(vertex) == 1
        };
        let mut ways = graph.neighbours(ahead).filter(|&next| next != behind && !is_plugged(next));
        [ways.next(), ways.next()]
    }
}
