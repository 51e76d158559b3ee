//! The sparse route search: A* over the safe intervals of a timetable.
//!
//! After Phillips and Likhachev, "SIPP: Safe interval path planning for dynamic environments", 2011.
//! Its cost depends on the traffic met, not on the size of the map or the horizon.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bothways_search::{Budget, Stop};
use foldhash::HashMap;

use super::timetable::Timetable;
use crate::fleet::board::{Direction, Path, Problem, Vertex};

/// A step of delay, in the units of the queue's keys.
const STEP: u32 = 16;
/// The charge for crossing a goal that its owner is waiting for: a little more than a sidestep.
const TOLL: u32 = 56;
/// Extra weight on the distance left, so that a delay does not reopen every earlier choice.
const GREED: u32 = 12;

const POLL_EVERY: usize = 1024;
/// A node with its entries in the queue and the map, each of which may be half empty.
const NODE_BYTES: usize = 100;

/// An arrival in a run of free steps of one vertex.
#[derive(Clone, Copy)]
struct Node {
    vertex: Vertex,
    arrival: u32,
    last_free: u32,
    distance: u32,
    toll: u32,
    parent: u32,
    direction: Direction,
}

/// One agent's wish for a path.
pub struct Request<'a> {
    pub problem: &'a Problem<'a>,
    pub timetable: &'a Timetable,
    /// For each vertex, 1 + the step from which an agent would like to rest there, or 0.
    pub wanted_from: &'a [u32],
    pub agent: usize,
    /// The latest arrival of any use.
    pub deadline: u32,
    /// How many intervals to expand before giving up.
    pub patience: usize,
}

#[derive(Default)]
pub struct IntervalSearch {
    nodes: Vec<Node>,
    /// Keys, with the newest node first among equals.
    queue: BinaryHeap<(Reverse<u32>, u32)>,
    /// The earliest arrival so far in each interval, named by its vertex and last step.
    arrivals: HashMap<(Vertex, u32), u32>,
    /// No path can end before this step.
    earliest_end: u32,
}

impl IntervalSearch {
    /// A path that arrives early, though not always at the earliest.
    pub fn route(&mut self, request: &Request, budget: &Budget) -> Result<Option<Path>, Stop> {
        let Request { problem, timetable, .. } = request;
        let (trip, vanish) = (&problem.trips[request.agent], timetable.rules().vanish);
        self.earliest_end = if vanish { 0 } else { timetable.row(trip.goal).free_for_good() };
        let Some(last_free) = timetable.row(trip.start).next_taken(0).checked_sub(1) else {
            return Ok(None);
        };
        if self.earliest_end.max(trip.length) > request.deadline {
            return Ok(None);
        }
        self.reset();
        let (vertex, distance, direction) = (trip.start, trip.length, Direction::East);
        self.arrivals.insert((vertex, last_free), 0);
        self.push(Node { vertex, arrival: 0, last_free, distance, toll: 0, parent: 0, direction });
        let mut memory = budget.charge(0)?;
        for expanded in 0..request.patience {
            if expanded.is_multiple_of(POLL_EVERY) {
                budget.poll()?;
                memory.resize(self.nodes.len() * NODE_BYTES)?;
            }
            let Some((_, index)) = self.queue.pop() else { return Ok(None) };
            let node = self.nodes[index as usize];
            if node.distance == 0 && (vanish || node.last_free == timetable.horizon()) {
                return Ok(Some(self.path_to(node)));
            }
            // Later intervals of a vertex are queued one at a time: most are never needed.
            if index != 0 {
                self.offer(request, node.parent, node.direction, node.vertex, node.last_free + 1);
            }
            for (direction, next) in problem.graph.moves(node.vertex) {
                self.offer(request, index, direction, next, node.arrival + 1);
            }
        }
        Ok(None)
    }

    fn reset(&mut self) {
        // Clearing takes time in proportion to the capacity, which one hard search can inflate.
        let room = 4 * self.nodes.len() + 1024;
        self.arrivals.clear();
        self.arrivals.shrink_to(room);
        self.nodes.clear();
        self.queue.clear();
    }

    /// Queues the first useful move from `parent` into `vertex` that arrives at `earliest` or later.
    #[inline]
    fn offer(
        &mut self,
        request: &Request,
        parent: u32,
        direction: Direction,
        vertex: Vertex,
        mut earliest: u32,
    ) {
        let from = self.nodes[parent as usize];
        let compass = &request.problem.trips[request.agent].compass;
        let distance = compass.after_move(from.distance, vertex);
        let latest = (from.last_free + 1).min(request.deadline.saturating_sub(distance));
        let (row, lead) = (request.timetable.row(vertex), request.problem.rules.lead());
        while earliest <= latest {
            let first_free = row.next_free(earliest - lead);
            let arrival = first_free + lead;
            if arrival > latest {
                return;
            }
            let last_free = row.next_taken(first_free) - 1;
            earliest = last_free + 2 + lead;
            if arrival > last_free || row.swaps(arrival, direction) {
                continue;
            }
            let best = self.arrivals.entry((vertex, last_free)).or_insert(u32::MAX);
            if arrival < *best {
                *best = arrival;
                let delays_owner = distance > 0
                    && request
                        .wanted_from
                        .get(vertex as usize)
                        .is_some_and(|&from| (1..=arrival + 1).contains(&from));
                let toll = from.toll + u32::from(delays_owner) * TOLL;
                return self.push(Node {
                    vertex,
                    arrival,
                    last_free,
                    distance,
                    toll,
                    parent,
                    direction,
                });
            }
        }
    }

    fn push(&mut self, node: Node) {
        let end = self.earliest_end.max(node.arrival + node.distance);
        let key = STEP * end + GREED * node.distance + node.toll;
        self.queue.push((Reverse(key), self.nodes.len() as u32));
        self.nodes.push(node);
    }

    fn path_to(&self, mut node: Node) -> Path {
        let mut path = vec![node.vertex; node.arrival as usize + 1];
        while node.arrival > 0 {
            let parent = self.nodes[node.parent as usize];
            path[parent.arrival as usize..node.arrival as usize].fill(parent.vertex);
            node = parent;
        }
        path
    }
}
