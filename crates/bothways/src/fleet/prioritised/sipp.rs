//! SIPP: A* over the safe intervals of a reservation table.
//!
//! After Phillips and Likhachev, "SIPP: Safe interval path planning for dynamic environments", 2011.
//! Its cost depends on the traffic met, not on the size of the map or the horizon. A node tries its
//! moves one at a time, best first, so on a clear way each step looks at one cell. A state is a
//! vertex, a stage of the job and an interval.

use std::cmp::Reverse;

use bothways_search::{Budget, Stop};

use super::buckets::Buckets;
use super::reservations::Reservations;
use crate::fleet::graph::{Direction, DistanceTable, Graph, Position, Vertex};
use crate::fleet::problem::{Path, Stage};

/// A step of delay, in the units of the queue's keys.
const STEP: u32 = 2;
/// The charge for crossing a goal that its owner is waiting for: more than a sidestep.
const TOLL: u16 = 9;
/// Extra weight on the distance left, so that a delay does not reopen every earlier choice.
const GREED: u32 = 1;

/// Some tens of microseconds.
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
    stage: Stage,
    distance: u32,
    toll: u16,
    parent: u32,
    /// The node made before this one for the same vertex.
    predecessor: u32,
    /// The move that led here.
    direction: Direction,
    /// The moves yet to be tried, a bit for each direction.
    homeward: u8,
    away: u8,
}

/// One agent's wish for a path.
pub struct Request<'a> {
    pub graph: &'a Graph,
    pub reservations: &'a Reservations,
    /// For each vertex, 1 + the step from which an agent would like to rest there, or 0. A job that
    /// may end anywhere does not end where another agent is to arrive.
    pub wanted_from: &'a [u32],
    pub table: &'a DistanceTable,
    /// Whether the agent rests on its goal for good.
    pub stays: bool,
    /// The latest arrival of any use.
    pub deadline: u32,
    /// How many expansions to try before giving up.
    pub patience: usize,
}

impl Request<'_> {
    #[inline]
    fn wanted_from(&self, vertex: Vertex) -> u32 {
        self.wanted_from.get(vertex as usize).copied().unwrap_or(0)
    }

    fn may_rest(&self, node: Node) -> bool {
        let is_vacant = self.table.end.is_some() || self.wanted_from(node.vertex) <= 1;
        is_vacant && node.last_free == self.reservations.horizon()
    }
}

pub struct Sipp {
    nodes: Vec<Node>,
    queue: Buckets,
    /// The latest node of each vertex. Entries of earlier searches are known by not matching.
    latest: Vec<u32>,
    /// No path can end before this step.
    earliest_end: u32,
}

impl Sipp {
    pub fn new(graph: &Graph) -> Self {
        let latest = vec![0; graph.span()];
        Self { nodes: Vec::new(), queue: Buckets::default(), latest, earliest_end: 0 }
    }

    /// A path that arrives early, though not always at the earliest.
    pub fn route(&mut self, request: &Request, budget: &Budget) -> Result<Option<Path>, Stop> {
        let Request { table, reservations, stays, .. } = *request;
        let end = table.end.filter(|_| stays);
        self.earliest_end = end.map_or(0, |end| reservations.row(end).free_for_good());
        self.nodes.clear();
        self.queue.clear();
        let Some(last_free) = reservations.row(table.start).next_taken(0).checked_sub(1) else {
            return Ok(None);
        };
        self.add(request, Node::first(table, last_free));
        if self.earliest_end > request.deadline {
            return Ok(None);
        }
        let mut memory = budget.charge(0)?;
        for expanded in 0..request.patience {
            if expanded.is_multiple_of(POLL_EVERY) {
                budget.poll()?;
                memory.resize(self.nodes.len() * NODE_BYTES)?;
            }
            let Some(index) = self.queue.pop() else { break };
            let node = self.nodes[index as usize];
            if node.distance == 0 && (!stays || request.may_rest(node)) {
                return Ok(Some(self.path_to(node)));
            }
            self.expand(request, index);
        }
        Ok(None)
    }

    /// The nodes of the last search.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// After a failure: the vertex and step at which the nearest approach to the goal was blocked.
    pub fn obstacle(&self, request: &Request) -> Option<(Vertex, u32)> {
        let nearest =
            self.nodes.iter().min_by_key(|node| (node.distance, Reverse(node.arrival)))?;
        let is_driven_off = nearest.last_free < request.reservations.horizon();
        if is_driven_off {
            return Some((nearest.vertex, nearest.last_free + 1));
        }
        let [homeward, _] = request.table.moves(request.graph, nearest.position());
        let ahead = request.graph.beside(nearest.vertex, Direction::among(homeward).next()?);
        Some((ahead, request.reservations.row(ahead).next_taken(nearest.arrival)))
    }

    /// Tries a node's next move homeward, or else all setbacks: moving away, and arriving later.
    #[inline]
    fn expand(&mut self, request: &Request, index: u32) {
        let node = self.nodes[index as usize];
        let (table, beside) = (request.table, |way| request.graph.beside(node.vertex, way));
        let moved = |direction, Position { vertex, stage, distance }| Node {
            vertex,
            stage,
            distance,
            arrival: node.arrival + 1,
            parent: index,
            direction,
            ..node
        };
        if node.homeward != 0 {
            let direction = node.best_way_home(request);
            let untried = node.homeward ^ direction.bit();
            self.nodes[index as usize].homeward = untried;
            self.enqueue(index, node, untried == 0);
            self.offer(
                request,
                moved(direction, table.after_advance(node.position(), beside(direction))),
            );
            return;
        }
        if node.parent != NO_NODE {
            self.offer(request, Node { arrival: node.last_free + 1, ..node });
        }
        for direction in Direction::among(node.away) {
            self.offer(
                request,
                moved(direction, table.after_move(node.position(), beside(direction))),
            );
        }
    }

    /// Adds the first useful arrival by the move of `wish`, at its step or later.
    #[inline]
    fn offer(&mut self, request: &Request, wish: Node) {
        let Node { vertex, arrival: mut earliest, distance, direction, .. } = wish;
        let from = self.nodes[wish.parent as usize];
        let latest = (from.last_free + 1).min(request.deadline.saturating_sub(distance));
        let (row, lead) = (request.reservations.row(vertex), request.reservations.rules().lead());
        let is_here = |&index: &u32| self.node(index).is_some_and(|node| node.vertex == vertex);
        let predecessor = Some(self.latest[vertex as usize]).filter(is_here).unwrap_or(NO_NODE);
        while earliest <= latest {
            let Some(first_free) = row.next_free(earliest - lead) else { return };
            let arrival = first_free + lead;
            if arrival > latest {
                return;
            }
            let last_free = row.next_taken(first_free) - 1;
            earliest = last_free + 2 + lead;
            let is_barred = arrival > from.last_free
                && (row.exit(arrival - 1) == Some(direction.opposite())
                    || request.reservations.closes_ring(
                        request.graph,
                        [from.vertex, vertex],
                        arrival - 1,
                    ));
            if arrival <= last_free
                && !is_barred
                && self.is_new(predecessor, wish.stage, arrival, last_free)
            {
                let wanted_from = request.wanted_from(vertex);
                let delays_owner = distance > 0 && (1..=arrival + 1).contains(&wanted_from);
                let toll = from.toll.saturating_add(u16::from(delays_owner) * TOLL);
                return self.add(request, Node { arrival, last_free, toll, predecessor, ..wish });
            }
        }
    }

    /// Whether no node of a vertex, from `latest` back, got into this interval as early in this stage.
    #[inline]
    fn is_new(&self, latest: u32, stage: Stage, arrival: u32, last_free: u32) -> bool {
        let mut earlier =
            std::iter::successors(self.node(latest), |node| self.node(node.predecessor));
        let same = earlier.find(|node| (node.last_free, node.stage) == (last_free, stage));
        same.is_none_or(|node| arrival < node.arrival)
    }

    #[inline]
    fn add(&mut self, request: &Request, node: Node) {
        let [homeward, away] = request.table.moves(request.graph, node.position());
        let index = self.nodes.len() as u32;
        self.latest[node.vertex as usize] = index;
        self.nodes.push(Node { homeward, away, ..node });
        self.enqueue(index, node, false);
    }

    /// Queues a node at the key of the best that it can still lead to, which is a move homeward or
    /// else a setback.
    #[inline]
    fn enqueue(&mut self, index: u32, node: Node, is_setback: bool) {
        let (end, distance) = (node.arrival + node.distance, node.distance + u32::from(is_setback));
        let end = self.earliest_end.max(end + 2 * u32::from(is_setback));
        self.queue.push(STEP * end + GREED * distance + u32::from(node.toll), index);
    }

    #[inline]
    fn node(&self, index: u32) -> Option<&Node> {
        self.nodes.get(index as usize)
    }

    fn path_to(&self, mut node: Node) -> Path {
        let mut path = vec![node.vertex; node.arrival as usize + 1];
        while let Some(&parent) = self.node(node.parent) {
            path[parent.arrival as usize..node.arrival as usize].fill(parent.vertex);
            node = parent;
        }
        path
    }
}

impl Node {
    fn first(table: &DistanceTable, last_free: u32) -> Self {
        let Position { vertex, stage, distance } = table.origin();
        Self {
            vertex,
            stage,
            arrival: 0,
            last_free,
            distance,
            toll: 0,
            parent: NO_NODE,
            predecessor: NO_NODE,
            direction: Direction::East,
            homeward: 0,
            away: 0,
        }
    }

    #[inline]
    fn position(&self) -> Position {
        Position { vertex: self.vertex, stage: self.stage, distance: self.distance }
    }

    /// It keeps to its axis until the goal lies twice as far along the other. That takes few bends,
    /// and leaves two ways home for most of the trip, so that traffic costs no delay.
    #[inline]
    fn best_way_home(&self, Request { graph, table, .. }: &Request) -> Direction {
        if self.homeward.is_power_of_two() {
            return Direction::ALL[self.homeward.ilog2() as usize];
        }
        let goal = table.next_stop(self.stage).unwrap_or(self.vertex);
        let (here, goal) = (graph.cell(self.vertex), graph.cell(goal));
        let (across, down) = (here.x.abs_diff(goal.x), here.y.abs_diff(goal.y));
        let was_across = self.direction.bit() & Direction::ACROSS != 0;
        let goes_across = if was_across { 2 * across > down } else { across > 2 * down };
        let on_axis =
            self.homeward & if goes_across { Direction::ACROSS } else { !Direction::ACROSS };
        let choices = if on_axis == 0 { self.homeward } else { on_axis };
        Direction::ALL[choices.ilog2() as usize]
    }
}
