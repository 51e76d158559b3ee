//! "The fleet can finish within the horizon" as clauses, exact under all rules.
//!
//! A variable says that an agent is on a vertex at a step. It may be on several at once: every
//! choice among them is then a plan.

use batsat::{Lit, SolverInterface, lbool};
use bothways_search::{Budget, Stop};
use foldhash::HashMap;

use super::mdd::Place;
use crate::fleet::graph::Vertex;
use crate::fleet::problem::{Path, Problem};

/// Up to here, ruling out each pair takes fewer clauses than a counter.
const FEW_RIVALS: usize = 6;

pub struct Encoding<'a, S> {
    problem: &'a Problem,
    pub horizon: u32,
    pub solver: S,
    /// For each agent, its variables.
    presence: Vec<HashMap<Place, Lit>>,
}

/// An agent's variable for one place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Presence {
    place: Place,
    agent: usize,
    holds: Lit,
}

impl<'a, S: SolverInterface> Encoding<'a, S> {
    pub fn new(
        problem: &'a Problem,
        horizon: u32,
        places: &[Vec<Place>],
        solver: S,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut encoding = Self { problem, horizon, solver, presence: Vec::new() };
        for (agent, places) in places.iter().enumerate() {
            budget.poll()?;
            encoding.add_agent(agent, places);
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
        Ok(encoding)
    }

    /// The plan in the solver's model.
    pub fn paths(&self) -> Vec<Path> {
        (0..self.problem.agents()).map(|agent| self.path(agent)).collect()
    }

    fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn require(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut clause.into_iter().collect());
    }

    fn around(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + use<'a, S> {
        std::iter::once(vertex).chain(self.problem.graph.neighbours(vertex))
    }

    /// Wherever the agent is, it came from somewhere and can go on.
    fn add_agent(&mut self, agent: usize, places: &[Place]) {
        let presence: HashMap<_, _> =
            places.iter().map(|&place| (place, self.variable())).collect();
        let job = &self.problem.jobs[agent];
        self.require([presence[&(0, job.start)]]);
        for &(step, vertex) in places {
            let has_ended = step == self.horizon || job.vanishes_on(vertex);
            for other_step in
                [step.checked_sub(1), (!has_ended).then_some(step + 1)].into_iter().flatten()
            {
                let near = self
                    .around(vertex)
                    .filter_map(|near| presence.get(&(other_step, near)).copied());
                self.require(near.chain([!presence[&(step, vertex)]]));
            }
        }
        self.presence.push(presence);
    }

    /// Who holds which place, in order. Without following, to be somewhere holds the step before too.
    fn claims(&self) -> Vec<Presence> {
        let mut claims = Vec::new();
        for (agent, presence) in self.presence.iter().enumerate() {
            for (&(last, vertex), &holds) in presence {
                let steps = last.saturating_sub(self.problem.rules.lead())..=last;
                claims.extend(steps.map(|step| Presence { place: (step, vertex), agent, holds }));
            }
        }
        claims.sort_unstable();
        claims
    }

    /// An edge is open in one direction at a step.
    fn forbid_swaps(&mut self, step: u32, one: Vertex, other: Vertex) {
        let [forth, back] = [(one, other), (other, one)].map(|(from, to)| {
            let ends = |presence: &HashMap<Place, Lit>| {
                Some([*presence.get(&(step, from))?, *presence.get(&(step + 1, to))?])
            };
            self.presence.iter().filter_map(ends).collect::<Vec<_>>()
        });
        if !forth.is_empty() && !back.is_empty() {
            let is_forth = self.variable();
            for (moves, is_open) in [(forth, is_forth), (back, !is_forth)] {
                moves.into_iter().for_each(|[from, to]| self.require([!from, !to, is_open]));
            }
        }
    }

    fn any_of(&mut self, claims: &[Presence]) -> Lit {
        if let [only] = claims {
            return only.holds;
        }
        let any = self.variable();
        claims.iter().for_each(|claim| self.require([!claim.holds, any]));
        any
    }

    fn at_most_one(&mut self, literals: &[Lit]) {
        if literals.len() > FEW_RIVALS {
            let (few, rest) = literals.split_at(FEW_RIVALS / 2);
            let one_of_few = self.variable();
            self.at_most_one(&[few, &[!one_of_few]].concat());
            return self.at_most_one(&[rest, &[one_of_few]].concat());
        }
        for (index, &one) in literals.iter().enumerate() {
            literals[..index].iter().for_each(|&other| self.require([!one, !other]));
        }
    }

    fn path(&self, agent: usize) -> Path {
        let job = &self.problem.jobs[agent];
        let holds = |place| {
            self.presence[agent]
                .get(&place)
                .is_some_and(|&there| self.solver.value_lit(there) == lbool::TRUE)
        };
        let onward = |&(step, vertex): &Place| {
            let has_vanished = job.vanishes_on(vertex);
            self.around(vertex)
                .map(|next| (step + 1, next))
                .find(|&place| !has_vanished && holds(place))
        };
        std::iter::successors(Some((0, job.start)), onward).map(|(_, vertex)| vertex).collect()
    }
}
