//! The best plan and the best bound so far.

use bothways_search::{Budget, Outcome, Stop};

use super::{Path, Problem, makespan};
use crate::fleet::{Plan, Proof, Solution};

/// A technique that a solve has used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    CheapPass,
    Lacam,
    Convoys,
    Negotiation,
    Appointments,
    Retries,
    Subgroups,
    Sat,
}

pub struct Incumbent<'a> {
    budget: &'a Budget,
    proof: Proof,
    /// The best plan, with its makespan.
    plan: Option<(Vec<Path>, u32)>,
    /// In the order of their first use.
    methods: Vec<Method>,
}

impl<'a> Incumbent<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, proof: Proof::Trivial, plan: None, methods: Vec::new() }
    }

    /// No plan is shorter than this. It is `u32::MAX` once there is known to be none.
    pub fn lower(&self) -> u32 {
        self.proof.lower_bound().unwrap_or(u32::MAX)
    }

    /// The cost of the plan in hand.
    pub fn upper(&self) -> Option<u32> {
        self.plan.as_ref().map(|&(_, cost)| cost)
    }

    /// The longest plan that would be of use: shorter than the one in hand, and within the limit.
    /// `None` when the bounds leave no such plan, which ends the search.
    pub fn wanted(&self) -> Option<u32> {
        let longest = match self.upper() {
            Some(cost) => cost.checked_sub(1)?,
            None => self.budget.depth().unwrap_or(u32::MAX).min(u32::MAX - 1),
        };
        (longest >= self.lower()).then_some(longest)
    }

    pub fn is_open(&self) -> bool {
        self.wanted().is_some()
    }

    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    pub fn paths(&self) -> Option<&[Path]> {
        self.plan.as_ref().map(|(paths, _)| &paths[..])
    }

    /// Keeps `proof` if it proves more.
    pub fn prove(&mut self, proof: Proof) {
        if proof.lower_bound().is_none_or(|bound| bound > self.lower()) {
            self.proof = proof;
            self.report();
        }
    }

    /// Keeps a plan if it is within the limit on steps, and no longer than the one in hand.
    pub fn offer(&mut self, mut paths: Vec<Path>) {
        let cost = makespan(&paths);
        if self.upper().or(self.budget.depth()).is_none_or(|most| cost <= most) {
            paths.iter_mut().for_each(|path| path.truncate(super::arrival(path) as usize + 1));
            self.plan = Some((paths, cost));
            self.report();
        }
    }

    /// Takes in what an exact search of `agents` found, and passes on what stopped it.
    pub fn absorb(
        &mut self,
        problem: &Problem,
        agents: Vec<usize>,
        outcome: Outcome<Plan>,
    ) -> Result<(), Stop> {
        if let Some(plan) = outcome.plan().filter(|_| agents.len() == problem.agents()) {
            self.offer(problem.paths(plan));
        }
        self.prove(match outcome.lower_bound() {
            Some(steps) => Proof::Search { agents, steps },
            None => Proof::Exhausted { agents },
        });
        outcome.stop().map_or(Ok(()), Err)
    }

    pub fn note(&mut self, method: Method) {
        if !self.has_used(method) {
            self.methods.push(method);
        }
    }

    pub fn has_used(&self, method: Method) -> bool {
        self.methods.contains(&method)
    }

    /// The verdict, where `stop` is what cut the search short, if anything did.
    pub fn conclude(self, problem: Option<&Problem>, stop: Option<Stop>) -> Solution {
        // Retries stand in for a far better method that did not fit.
        let lacked_memory = stop == Some(Stop::Time) && self.has_used(Method::Retries);
        let stop = if lacked_memory { Stop::Memory } else { stop.unwrap_or(Stop::Depth) };
        let plan = problem.zip(self.paths()).map(|(problem, paths)| problem.plan(paths));
        let bounded = |bound| Outcome::from_bounds(plan, bound, Some(stop));
        let outcome = self.proof.lower_bound().map_or(Outcome::Unsolvable, bounded);
        Solution { outcome, proof: self.proof }
    }

    fn report(&self) {
        if let Some(bound) = self.proof.lower_bound() {
            self.budget.report(bound, self.upper());
        }
    }
}
