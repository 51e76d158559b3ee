//! "The fleet can finish within the horizon" as clauses, exact under all rules.
//!
//! A variable says that an agent is on a vertex at a step, in a stage of its job. It may be on
//! several at once: every choice among them is then a plan. Where rotations are banned, a ring is
//! ruled out when it turns up in a model.

mod shifts;

use batsat::Lit;
use bothways_search::{Budget, Stop};
use foldhash::HashMap;

use super::Solver;
use super::mdd::Node;
use crate::fleet::graph::Vertex;
use crate::fleet::problem::{Path, Problem, rings};

/// Up to here, ruling out each pair takes fewer clauses than a counter.
const FEW_RIVALS: usize = 6;

pub struct Encoding<'a> {
    problem: &'a Problem,
    pub horizon: u32,
    pub solver: Solver<'a>,
    /// For each agent, its variables.
    presence: Vec<HashMap<Node, Lit>>,
    /// The variables that say that some agent makes a move in a step, made as rings need them.
    moves: HashMap<(u32, [Vertex; 2]), Lit>,
}

/// An agent's variable for one place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Presence {
    place: (u32, Vertex),
    agent: usize,
    holds: Lit,
}

impl<'a> Encoding<'a> {
    pub fn new(
        problem: &'a Problem,
        horizon: u32,
        nodes: &[Vec<Node>],
        solver: Solver<'a>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut encoding =
            Self { problem, horizon, solver, presence: Vec::new(), moves: HashMap::default() };
        for (agent, nodes) in nodes.iter().enumerate() {
            budget.poll()?;
            encoding.add_agent(agent, nodes);
        }
        for rivals in encoding.claims().chunk_by(|a, b| a.place == b.place) {
            budget.poll()?;
            let agents = rivals.chunk_by(|a, b| a.agent == b.agent);
            let claims: Vec<Lit> = agents.map(|claims| encoding.any_of(claims)).collect();
            encoding.at_most_one(&claims);
            if problem.rules.tests_swaps() {
                let (step, from) = rivals[0].place;
                for to in problem.graph.neighbours(from).filter(|&to| to > from) {
                    encoding.forbid_swaps(step, from, to);
                }
            }
        }
        if shifts::are_worthwhile(problem) {
            for step in 0..horizon {
                budget.poll()?;
                encoding.add_shifts(step);
            }
        }
        Ok(encoding)
    }

    /// The plan in the solver's model.
    pub fn paths(&self) -> Vec<Path> {
        (0..self.problem.agents()).map(|agent| self.path(agent)).collect()
    }

    /// Rules out the rings that turn in `paths` against the rules, and says whether there are any.
    pub fn forbid_rings_of(&mut self, paths: &[Path]) -> bool {
        let moves =
            |step| paths.iter().filter_map(move |it| Some((*it.get(step)?, *it.get(step + 1)?)));
        let steps = (0..self.horizon as usize).filter(|_| self.problem.rules.tests_rings());
        let banned = Vec::from_iter(steps.map(moves).flat_map(rings));
        for ring in &banned {
            (0..self.horizon).for_each(|step| self.forbid_ring(step, ring));
        }
        !banned.is_empty()
    }

    /// Where an agent can be a step later, its deadline aside.
    fn onward(
        &self,
        agent: usize,
        (step, vertex, stage): Node,
    ) -> impl Iterator<Item = Node> + use<'a> {
        let (job, moves) = (&self.problem.jobs[agent], self.problem.graph.moves(vertex));
        let around = std::iter::once(vertex).chain(moves.map(|(_, next)| next));
        around.map(move |next| (step + 1, next, job.stage_on(next, stage)))
    }

    fn has_ended(&self, agent: usize, (step, vertex, stage): Node) -> bool {
        let job = &self.problem.jobs[agent];
        step == self.horizon || (job.vanishes_on(vertex) && stage == job.last_stage())
    }

    fn first_node(&self, agent: usize) -> Node {
        let job = &self.problem.jobs[agent];
        (0, job.start, job.stage_on(job.start, 0))
    }

    /// Wherever the agent is, it came from somewhere and can go on.
    fn add_agent(&mut self, agent: usize, nodes: &[Node]) {
        let presence: HashMap<_, _> =
            nodes.iter().map(|&node| (node, self.solver.variable())).collect();
        let mut origins: HashMap<Node, Vec<Lit>> = HashMap::default();
        self.solver.require([presence[&self.first_node(agent)]]);
        for &node in nodes {
            let here = presence[&node];
            if node.0 > 0 {
                self.solver.require(origins.remove(&node).into_iter().flatten().chain([!here]));
            }
            if !self.has_ended(agent, node) {
                let onward =
                    Vec::from_iter(self.onward(agent, node).filter(|it| presence.contains_key(it)));
                onward.iter().for_each(|&next| origins.entry(next).or_default().push(here));
                self.solver.require(onward.iter().map(|next| presence[next]).chain([!here]));
            }
        }
        self.presence.push(presence);
    }

    /// Who holds which place, in order. Without following, to be somewhere holds the step before too.
    fn claims(&self) -> Vec<Presence> {
        let mut claims = Vec::new();
        for (agent, presence) in self.presence.iter().enumerate() {
            for (&(last, vertex, _), &holds) in presence {
                let steps = last.saturating_sub(self.problem.rules.lead())..=last;
                claims.extend(steps.map(|step| Presence { place: (step, vertex), agent, holds }));
            }
        }
        claims.sort_unstable();
        claims
    }

    /// The pairs of variables that put an agent on `from` at `step`, and on `to` a step later.
    fn ways(&self, step: u32, [from, to]: [Vertex; 2]) -> Vec<[Lit; 2]> {
        let agents = self.presence.iter().zip(&self.problem.jobs);
        let ways = agents.flat_map(|(presence, job)| {
            (0..=job.last_stage()).filter_map(move |stage| {
                let before = *presence.get(&(step, from, stage))?;
                Some([before, *presence.get(&(step + 1, to, job.stage_on(to, stage)))?])
            })
        });
        ways.collect()
    }

    fn forbid_ring(&mut self, step: u32, ring: &[Vertex]) {
        let moves = ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]);
        let made: Option<Vec<Lit>> = moves.map(|edge| self.is_made(step, edge)).collect();
        made.inspect(|made| self.solver.require(made.iter().map(|&is_made| !is_made)));
    }

    /// A variable that holds if some agent makes a move, unless none can.
    fn is_made(&mut self, step: u32, edge: [Vertex; 2]) -> Option<Lit> {
        if let Some(&known) = self.moves.get(&(step, edge)) {
            return Some(known);
        }
        let ways = Some(self.ways(step, edge)).filter(|ways| !ways.is_empty())?;
        let is_made = self.solver.variable();
        ways.into_iter().for_each(|[from, to]| self.solver.require([!from, !to, is_made]));
        self.moves.insert((step, edge), is_made);
        Some(is_made)
    }

    /// An edge is open in one direction at a step.
    fn forbid_swaps(&mut self, step: u32, one: Vertex, other: Vertex) {
        let [forth, back] = [[one, other], [other, one]].map(|edge| self.ways(step, edge));
        if !forth.is_empty() && !back.is_empty() {
            let is_forth = self.solver.variable();
            for (moves, is_open) in [(forth, is_forth), (back, !is_forth)] {
                moves.into_iter().for_each(|[from, to]| self.solver.require([!from, !to, is_open]));
            }
        }
    }

    fn any_of(&mut self, claims: &[Presence]) -> Lit {
        if let [only] = claims {
            return only.holds;
        }
        let any = self.solver.variable();
        claims.iter().for_each(|claim| self.solver.require([!claim.holds, any]));
        any
    }

    fn at_most_one(&mut self, literals: &[Lit]) {
        if literals.len() > FEW_RIVALS {
            let (few, rest) = literals.split_at(FEW_RIVALS / 2);
            let one_of_few = self.solver.variable();
            self.at_most_one(&[few, &[!one_of_few]].concat());
            return self.at_most_one(&[rest, &[one_of_few]].concat());
        }
        for (index, &one) in literals.iter().enumerate() {
            literals[..index].iter().for_each(|&other| self.solver.require([!one, !other]));
        }
    }

    fn path(&self, agent: usize) -> Path {
        let holds = |node: &Node| {
            let there = self.presence[agent].get(node);
            there.is_some_and(|&there| self.solver.is_true(there))
        };
        let onward = |&node: &Node| {
            self.onward(agent, node).find(holds).filter(|_| !self.has_ended(agent, node))
        };
        std::iter::successors(Some(self.first_node(agent)), onward).map(|node| node.1).collect()
    }
}
