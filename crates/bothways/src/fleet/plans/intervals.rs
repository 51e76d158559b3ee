//! The sparse route search: A* over the safe intervals of a timetable.
//!
//! After Phillips and Likhachev, "SIPP: Safe interval path planning for dynamic environments", 2011.
//! Its cost depends on the traffic met, not on the size of the map or the horizon.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bothways_search::{Budget, Stop};

use super::timetable::Timetable;
use crate::fleet::board::{Direction, Graph, Path, Problem, Vertex};

/// A step of delay, in the units of the queue's keys.
const STEP: u32 = 16;
/// The charge for crossing a goal that its owner is waiting for: more than a sidestep.
const TOLL: u32 = 56;
/// Extra weight on the distance left, so that a delay does not reopen every earlier choice.
const GREED: u32 = 8;

const POLL_EVERY: usize = 1024;
/// A node with its entries in the queue, where both vectors may be half empty.
const NODE_BYTES: usize = 100;
const NO_NODE: u32 = u32::MAX;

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
    /// The node made before this one for the same vertex.
    predecessor: u32,
}

/// A node is expanded in two stages, and on a clear way the second never comes.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Homeward,
    /// Moves away from the goal, and the vertex's next interval.
    Setbacks,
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
    /// How many expansions to try before giving up.
    pub patience: usize,
}

pub struct IntervalSearch {
    nodes: Vec<Node>,
    /// The key, then the node with the newest first, then the stage.
    queue: BinaryHeap<Reverse<u64>>,
    /// The latest node of each vertex. Entries of earlier searches are known by not matching.
    latest: Vec<u32>,
    /// No path can end before this step.
    earliest_end: u32,
}

impl IntervalSearch {
    pub fn new(graph: &Graph) -> Self {
        Self {
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            latest: vec![0; graph.span()],
            earliest_end: 0,
        }
    }

    /// A path that arrives early, though not always at the earliest.
    pub fn route(&mut self, request: &Request, budget: &Budget) -> Result<Option<Path>, Stop> {
        let Request { problem, timetable, .. } = request;
        let (trip, vanish) = (&problem.trips[request.agent], timetable.rules().vanish);
        self.earliest_end = if vanish { 0 } else { timetable.row(trip.goal).free_for_good() };
        let last_free = timetable.row(trip.start).next_taken(0).checked_sub(1);
        let Some(last_free) =
            last_free.filter(|_| self.earliest_end.max(trip.length) <= request.deadline)
        else {
            return Ok(None);
        };
        self.nodes.clear();
        self.queue.clear();
        let (vertex, distance, direction) = (trip.start, trip.length, Direction::East);
        self.add(Node {
            vertex,
            arrival: 0,
            last_free,
            distance,
            toll: 0,
            parent: NO_NODE,
            direction,
            predecessor: NO_NODE,
        });
        let mut memory = budget.charge(0)?;
        for expanded in 0..request.patience {
            if expanded.is_multiple_of(POLL_EVERY) {
                budget.poll()?;
                memory.resize(self.nodes.len() * NODE_BYTES)?;
            }
            let Some((index, stage)) = self.dequeue() else { break };
            let node = self.nodes[index as usize];
            if node.distance == 0 && (vanish || node.last_free == timetable.horizon()) {
                return Ok(Some(self.path_to(node)));
            }
            self.expand(request, index, stage);
        }
        Ok(None)
    }

    #[inline]
    fn expand(&mut self, request: &Request, index: u32, stage: Stage) {
        let (node, graph) = (self.nodes[index as usize], request.problem.graph);
        let compass = &request.problem.trips[request.agent].compass;
        if stage == Stage::Homeward {
            self.enqueue(
                Node { arrival: node.arrival + 1, distance: node.distance + 1, ..node },
                index,
                Stage::Setbacks,
            );
        } else if node.parent != NO_NODE {
            self.offer(request, Node { arrival: node.last_free + 1, ..node });
        }
        for direction in Direction::ALL {
            let vertex = graph.beside(node.vertex, direction);
            let distance = compass.after_move(node.distance, vertex);
            let is_due = (distance < node.distance) == (stage == Stage::Homeward);
            if graph.is_free(vertex) & is_due & (distance < compass.range()) {
                self.offer(
                    request,
                    Node {
                        vertex,
                        arrival: node.arrival + 1,
                        distance,
                        parent: index,
                        direction,
                        ..node
                    },
                );
            }
        }
    }

    /// Adds the first useful arrival by the move of `wish`, at its step or later.
    #[inline]
    fn offer(&mut self, request: &Request, wish: Node) {
        let Node { vertex, arrival: mut earliest, distance, direction, .. } = wish;
        let from = self.nodes[wish.parent as usize];
        let latest = (from.last_free + 1).min(request.deadline.saturating_sub(distance));
        let (row, lead) = (request.timetable.row(vertex), request.problem.rules.lead());
        let predecessor = Some(self.latest[vertex as usize])
            .filter(|&index| {
                self.nodes.get(index as usize).is_some_and(|node| node.vertex == vertex)
            })
            .unwrap_or(NO_NODE);
        while earliest <= latest {
            let first_free = row.next_free(earliest - lead);
            let arrival = first_free + lead;
            if arrival > latest {
                return;
            }
            let last_free = row.next_taken(first_free) - 1;
            earliest = last_free + 2 + lead;
            if arrival <= last_free
                && !row.swaps(arrival, direction)
                && self.is_new(predecessor, arrival, last_free)
            {
                let wanted_from = request.wanted_from.get(vertex as usize).copied().unwrap_or(0);
                let delays_owner = distance > 0 && (1..=arrival + 1).contains(&wanted_from);
                let toll = from.toll + u32::from(delays_owner) * TOLL;
                return self.add(Node { arrival, last_free, toll, predecessor, ..wish });
            }
        }
    }

    /// Whether none of a vertex's nodes, from `latest` back, got into this interval as early.
    #[inline]
    fn is_new(&self, latest: u32, arrival: u32, last_free: u32) -> bool {
        let node = |index: u32| self.nodes.get(index as usize);
        let mut earlier = std::iter::successors(node(latest), |earlier| node(earlier.predecessor));
        earlier.find(|node| node.last_free == last_free).is_none_or(|node| arrival < node.arrival)
    }

    #[inline]
    fn add(&mut self, node: Node) {
        let index = self.nodes.len() as u32;
        self.latest[node.vertex as usize] = index;
        self.nodes.push(node);
        self.enqueue(node, index, Stage::Homeward);
    }

    /// Queues a stage of the node `index`, at the key of the best that it can `promise`.
    #[inline]
    fn enqueue(&mut self, promise: Node, index: u32, stage: Stage) {
        let end = self.earliest_end.max(promise.arrival + promise.distance);
        let key = STEP * end + GREED * promise.distance + promise.toll;
        self.queue.push(Reverse(u64::from(key) << 33 | u64::from(!index) << 1 | stage as u64));
    }

    #[inline]
    fn dequeue(&mut self) -> Option<(u32, Stage)> {
        let Reverse(entry) = self.queue.pop()?;
        Some((!(entry >> 1) as u32, if entry & 1 == 0 { Stage::Homeward } else { Stage::Setbacks }))
    }

    fn path_to(&self, mut node: Node) -> Path {
        let mut path = vec![node.vertex; node.arrival as usize + 1];
        while let Some(&parent) = self.nodes.get(node.parent as usize) {
            path[parent.arrival as usize..node.arrival as usize].fill(parent.vertex);
            node = parent;
        }
        path
    }
}
