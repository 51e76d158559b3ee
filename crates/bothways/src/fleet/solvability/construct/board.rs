//! Agents that move one at a time or as a ring, with a log that can be undone.

use std::cell::RefCell;

use bothways_search::{Budget, Charge, Stop};

use super::search::RouteSearch;
use crate::fleet::graph::{Graph, Vertex};
use crate::fleet::problem::Problem;
use crate::fleet::solvability::{NOBODY, occupants};

/// The log, with room to grow, and the visits that scheduling makes of it.
pub const BYTES_PER_MOVE: usize = 56;
/// Moves made and vertices searched: about a tenth of a millisecond's work.
const WORK_PER_POLL: usize = 1 << 12;

/// Moves name vertices and not agents, so they can be undone after agents have changed places.
#[derive(Clone, PartialEq, Eq)]
pub enum PebbleMove {
    Step([Vertex; 2]),
    /// Each agent of a full ring goes to the next vertex.
    Rotation(Box<[Vertex]>),
}

impl PebbleMove {
    /// The vertices whose agents and blanks each go to the next.
    fn ring(&self) -> &[Vertex] {
        match self {
            Self::Step(ends) => ends,
            Self::Rotation(ring) => ring,
        }
    }

    fn agents(&self) -> usize {
        match self {
            Self::Step(_) => 1,
            Self::Rotation(ring) => ring.len(),
        }
    }

    pub fn reversed(&self) -> Self {
        match self {
            &Self::Step([from, to]) => Self::Step([to, from]),
            Self::Rotation(ring) => Self::Rotation(reversed(ring).into()),
        }
    }
}

/// The same ring from the same vertex, the other way round.
pub fn reversed(ring: &[Vertex]) -> Vec<Vertex> {
    ring[..1].iter().chain(ring[1..].iter().rev()).copied().collect()
}

/// A place in the log.
#[derive(Clone, Copy)]
pub struct Mark(usize);

pub struct Board<'a> {
    pub graph: &'a Graph,
    pub rings_rotate: bool,
    pub log: Vec<PebbleMove>,
    /// Once the budget has run out, nothing moves and no route is found, so each manoeuvre soon ends.
    pub status: Result<(), Stop>,
    budget: &'a Budget,
    memory: Charge,
    /// The moves of single agents in the log.
    moves: usize,
    occupants: Vec<u32>,
    places: Vec<Vertex>,
    search: RefCell<RouteSearch>,
}

impl<'a> Board<'a> {
    pub fn new(problem: &'a Problem, budget: &'a Budget) -> Result<Self, Stop> {
        let graph = &problem.graph;
        let places: Vec<_> = problem.jobs.iter().map(|job| job.start).collect();
        Ok(Self {
            graph,
            rings_rotate: problem.rules.lets_rings_turn(),
            log: Vec::new(),
            status: Ok(()),
            budget,
            memory: budget.charge(0)?,
            moves: 0,
            occupants: occupants(graph.span(), places.iter().copied()),
            places,
            search: RefCell::new(RouteSearch::new(graph)),
        })
    }

    pub fn occupant(&self, vertex: Vertex) -> u32 {
        self.occupants[vertex as usize]
    }

    pub fn is_blank(&self, vertex: Vertex) -> bool {
        self.occupant(vertex) == NOBODY
    }

    pub fn place(&self, agent: u32) -> Vertex {
        self.places[agent as usize]
    }

    pub fn are_adjacent(&self, one: Vertex, other: Vertex) -> bool {
        self.graph.neighbours(one).any(|next| next == other)
    }

    /// A shortest route from `from`, over vertices that are `open`, to one that `is_end`.
    pub fn route(
        &self,
        from: Vertex,
        open: impl Fn(Vertex) -> bool,
        is_end: impl Fn(Vertex) -> bool,
    ) -> Option<Vec<Vertex>> {
        self.status.ok()?;
        self.search.borrow_mut().route(self.graph, from, open, is_end)
    }

    fn apply(&mut self, change: &PebbleMove) {
        let ring = change.ring();
        let mut carried = self.occupant(ring[ring.len() - 1]);
        for &vertex in ring {
            if carried != NOBODY {
                self.places[carried as usize] = vertex;
            }
            carried = std::mem::replace(&mut self.occupants[vertex as usize], carried);
        }
    }

    pub fn make(&mut self, change: PebbleMove) {
        if self.status.is_err() {
            return;
        }
        self.apply(&change);
        self.moves += change.agents();
        let work = &mut self.search.get_mut().work;
        *work += change.agents();
        if *work >= WORK_PER_POLL {
            *work = 0;
            self.status = self.budget.poll().and(self.memory.resize(self.moves * BYTES_PER_MOVE));
        }
        self.log.push(change);
    }

    /// Takes the agent on the first vertex of a `route` along it, over blanks.
    pub fn slide(&mut self, route: &[Vertex]) {
        for &[from, to] in route.array_windows() {
            debug_assert!(self.status.is_err() || !self.is_blank(from) && self.is_blank(to));
            self.make(PebbleMove::Step([from, to]));
        }
    }

    /// Brings the blank at the end of a `route` to its start. The vertices between stay blank or held.
    pub fn push(&mut self, route: &[Vertex]) {
        let mut blank = route.len() - 1;
        for index in (0..blank).rev() {
            if !self.is_blank(route[index]) {
                self.slide(&route[index..=blank]);
                blank = index;
            }
        }
    }

    /// Makes `vertex` blank, by pushing agents over vertices that are `open`.
    pub fn vacate(&mut self, vertex: Vertex, open: impl Fn(Vertex) -> bool) -> Option<()> {
        let route = self.route(vertex, open, |end| self.is_blank(end))?;
        self.push(&route);
        Some(())
    }

    /// Takes each agent and blank of a `ring` to the next vertex.
    pub fn turn(&mut self, ring: &[Vertex]) {
        if self.status.is_err() {
            return;
        }
        let Some(blank) = ring.iter().position(|&vertex| self.is_blank(vertex)) else {
            debug_assert!(self.rings_rotate);
            return self.make(PebbleMove::Rotation(ring.into()));
        };
        for index in (blank + 1..blank + ring.len()).rev() {
            let ends = [index, index + 1].map(|index| ring[index % ring.len()]);
            if !self.is_blank(ends[0]) {
                self.slide(&ends);
            }
        }
    }

    /// Takes the agents of a `train` one vertex forward, so that the last of them is on `next`. Those in
    /// the way are pushed to a blank that `is_spare`, or round a ring and in behind the train.
    pub fn drive(
        &mut self,
        train: &[Vertex],
        next: Vertex,
        open: impl Fn(Vertex) -> bool,
        is_spare: impl Fn(Vertex) -> bool,
    ) -> Option<()> {
        let is_blank = |end| self.is_blank(end) && (end == next || is_spare(end));
        let closes_ring =
            |end| self.rings_rotate && end != next && self.are_adjacent(end, train[0]);
        let open = |vertex| !train.contains(&vertex) && open(vertex);
        let ahead = self.route(next, open, |end| is_blank(end) || closes_ring(end))?;
        let route = [train, &ahead].concat();
        if is_blank(route[route.len() - 1]) {
            self.push(&route);
        } else {
            self.turn(&route);
        }
        Some(())
    }

    pub fn mark(&self) -> Mark {
        Mark(self.log.len())
    }

    /// Keeps the moves of `attempt` only if it succeeds.
    pub fn attempt(&mut self, attempt: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let (length, moves) = (self.log.len(), self.moves);
        attempt(self).or_else(|| {
            self.log
                .split_off(length)
                .iter()
                .rev()
                .for_each(|change| self.apply(&change.reversed()));
            self.moves = moves;
            None
        })
    }

    /// Lets `permute` change some agents' places, and then makes the moves since `setup` backwards. So
    /// those agents change the places that they had at `setup`, and all others are back on theirs.
    pub fn conjugate(&mut self, setup: Mark, permute: impl FnOnce(&mut Self)) {
        let setup = setup.0..self.log.len();
        permute(self);
        setup.rev().for_each(|index| self.make(self.log[index].reversed()));
    }
}
