//! Agents that share one list can stand in for each other, so their plans are flows.
//!
//! After Yu and LaValle, "Multi-agent path planning and network flow", 2012. A node is a vertex at a
//! step, with room for one agent. Where a flow swaps or rotates agents they may as well wait, so with
//! following and no other agents it is a plan. Under all rules, a least cut proves a horizon too short.

use bothways_search::{Budget, Charge, Pacer, Stop};
use foldhash::HashMap;

use super::market::Market;
use crate::fleet::graph::{Bfs, Heading, Vertex};
use crate::fleet::problem::{Incumbent, Path, Problem, rings};
use crate::fleet::{Instance, Proof};

const NONE: u32 = u32::MAX;
/// What feeds a start, and what a search reaches it from.
const SOURCE: u32 = NONE - 1;
/// A node's three entries, and its share of the stack.
const NODE_BYTES: usize = 24;
/// Some tens of microseconds.
const GATES_PER_POLL: usize = 2048;

/// `span * step + vertex`.
type Node = u32;
/// Twice a node for its entrance, and one more for its exit.
type Gate = u32;

pub struct Flow<'a> {
    problem: &'a Problem,
    market: &'a Market,
    starts: Vec<Vertex>,
    /// By vertex, the steps to the nearest goal.
    to_goal: Vec<u32>,
    horizon: u32,
    /// By node, the one before it on the path that uses it.
    fed_by: Vec<Node>,
    /// By gate, the one from which this phase reached it.
    reached_from: Vec<Gate>,
    /// The last node of each path.
    ends: Vec<Node>,
    /// Once enough paths lead to goals, the others may end anywhere.
    has_served: bool,
    pacer: Pacer<'a>,
    /// Work that earlier slices left over, or overdrew.
    credit: i64,
    memory: Charge,
}

impl<'a> Flow<'a> {
    /// `None` unless all choosers go straight to one list.
    pub fn new(
        instance: &Instance,
        problem: &'a Problem,
        market: &'a Market,
        budget: &'a Budget,
    ) -> Option<Self> {
        let (graph, first) = (&problem.graph, &instance.agents()[*market.choosers.first()?]);
        let mut choosers = market.choosers.iter().map(|&agent| &instance.agents()[agent]);
        let goals = Vec::from_iter(market.cells.iter().map(|&cell| graph.vertex(cell)));
        let (&goal, others) = goals.split_first()?;
        choosers.all(|agent| agent.via.is_empty() && agent.goal == first.goal).then_some(())?;
        Some(Self {
            problem,
            market,
            starts: market.choosers.iter().map(|&agent| problem.jobs[agent].start).collect(),
            to_goal: Bfs::new(graph).heading(Heading::Backward).also_from(others).distances(goal),
            horizon: 0,
            fed_by: Vec::new(),
            reached_from: Vec::new(),
            ends: Vec::new(),
            has_served: false,
            pacer: Pacer::new(budget, GATES_PER_POLL),
            credit: 0,
            memory: budget.charge(0).ok()?,
        })
    }

    /// Raises the bound until the choosers alone can meet it, and then returns their paths, once.
    pub fn advance(
        &mut self,
        work: u64,
        incumbent: &mut Incumbent,
    ) -> Result<Option<Vec<Path>>, Stop> {
        self.credit = self.credit.saturating_add_unsigned(work);
        while self.credit > 0 && !self.has_served && incumbent.is_open() {
            self.extend(incumbent.lower())?;
            let added = self.add_paths(self.market.to_serve())?;
            if self.ends.len() == self.market.to_serve() {
                self.has_served = true;
                while self.add_paths(self.starts.len())? > 0 {}
                return Ok(Some(self.paths()));
            }
            if added == 0 {
                incumbent.prove(self.least_cut());
            }
        }
        Ok(None)
    }

    fn span(&self) -> u32 {
        self.problem.graph.span() as u32
    }

    /// Moves the horizon out. Paths that have arrived wait on their goals, unless they vanish.
    fn extend(&mut self, horizon: u32) -> Result<(), Stop> {
        let (span, nodes) = (self.span(), (horizon as usize + 1) * self.problem.graph.span());
        Gate::try_from(2 * nodes + 2).map_err(|_| Stop::Memory)?;
        self.memory.resize(nodes * NODE_BYTES)?;
        self.fed_by.resize(nodes, NONE);
        self.reached_from.resize(2 * nodes, NONE);
        for end in self.ends.iter_mut().filter(|_| !self.problem.rules.vanish) {
            while *end / span < horizon {
                (self.fed_by[(*end + span) as usize], *end) = (*end, *end + span);
            }
        }
        self.horizon = horizon;
        Ok(())
    }

    /// Adds augmenting paths up to `most` in all, and says how many. The searches of one phase share
    /// their marks, so together they cost no more than one.
    fn add_paths(&mut self, most: usize) -> Result<usize, Stop> {
        self.reached_from.fill(NONE);
        let before = self.ends.len();
        for chooser in 0..self.starts.len() {
            let start = self.starts[chooser];
            if self.ends.len() < most
                && self.fed_by[start as usize] == NONE
                && let Some(end) = self.find_path(start)?
            {
                self.add_path(end);
            }
        }
        Ok(self.ends.len() - before)
    }

    /// Searches the residual graph depth-first, and returns the node on which a new path ends.
    fn find_path(&mut self, start: Node) -> Result<Option<Node>, Stop> {
        let (span, mut stack) = (self.span(), vec![(2 * start, SOURCE)]);
        while let Some((gate, from)) = stack.pop() {
            if self.reached_from[gate as usize] != NONE {
                continue;
            }
            (self.reached_from[gate as usize], self.credit) = (from, self.credit - 1);
            self.pacer.spend(1)?;
            let (node, feeder) = (gate / 2, self.fed_by[gate as usize / 2]);
            if gate.is_multiple_of(2) {
                // A node in use can only be left backward, along the path that uses it.
                let exit = if feeder == NONE { node } else { feeder };
                stack.extend((feeder != SOURCE).then(|| (2 * exit + 1, gate)));
                continue;
            }
            let (step, vertex) = (node / span, node % span);
            let may_end = self.has_served || self.to_goal[vertex as usize] == 0;
            if may_end && (step == self.horizon || self.problem.rules.vanish) {
                return Ok(Some(node));
            }
            stack.extend((feeder != NONE).then_some((gate - 1, gate)));
            let left = |next: Vertex| if self.has_served { 0 } else { self.to_goal[next as usize] };
            let (moves, onward) =
                (self.problem.graph.moves(vertex).map(|(_, next)| next), stack.len());
            let in_time = moves.chain([vertex]).filter(|&next| step + left(next) < self.horizon);
            stack.extend(in_time.map(|next| (2 * (span * (step + 1) + next), gate)));
            stack[onward..].sort_by_key(|&(next, _)| {
                std::cmp::Reverse((self.fed_by[next as usize / 2] != NONE, left(next / 2 % span)))
            });
        }
        Ok(None)
    }

    /// Follows the search back from the `end` to its start.
    fn add_path(&mut self, end: Node) {
        self.ends.push(end);
        let mut gate = 2 * end + 1;
        while gate != SOURCE {
            let from = self.reached_from[gate as usize];
            if gate.is_multiple_of(2) {
                self.fed_by[gate as usize / 2] = match from {
                    SOURCE => SOURCE,
                    _ if from == gate + 1 => NONE,
                    _ => from / 2,
                };
            }
            gate = from;
        }
    }

    /// After a phase that added nothing: the nodes that it could enter and not leave.
    fn least_cut(&self) -> Proof {
        let is_reached = |gate: usize| self.reached_from[gate] != NONE;
        let is_full = |&node: &usize| {
            (self.fed_by[node] == SOURCE || is_reached(2 * node)) && !is_reached(2 * node + 1)
        };
        let (nodes, span) = ((0..self.fed_by.len()).filter(is_full), self.span());
        let slots =
            nodes.map(|node| (self.problem.graph.cell(node as u32 % span), node as u32 / span));
        Proof::Flow { slots: slots.collect(), steps: self.horizon + 1 }
    }

    /// By chooser.
    fn paths(&self) -> Vec<Path> {
        let mut paths = Vec::from_iter(self.starts.iter().map(|&start| vec![start]));
        for (step, layer) in self.fed_by.chunks(self.span() as usize).enumerate().skip(1) {
            let used = layer.iter().zip(0..).filter(|&(&from, _)| from != NONE);
            let moves = used.map(|(from, to)| (from % self.span(), to));
            let mut onward = HashMap::from_iter(moves.clone());
            onward.extend(rings(moves).into_iter().flatten().map(|vertex| (vertex, vertex)));
            for path in paths.iter_mut().filter(|path| path.len() == step) {
                path.extend(onward.get(&path[step - 1]));
            }
        }
        paths
    }
}
