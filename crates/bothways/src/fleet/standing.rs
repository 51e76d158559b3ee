//! The best plan and the best bound so far.

use bothways_search::{Budget, Outcome, Stop};

use super::{Instance, Plan, Proof, Solution, team};
use crate::Engine;

pub struct Standing<'a> {
    budget: &'a Budget,
    proof: Proof,
    plan: Option<Plan>,
}

impl<'a> Standing<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, proof: Proof::Trivial, plan: None }
    }

    /// No plan is shorter than this. It is `u32::MAX` once there is known to be none.
    pub fn lower(&self) -> u32 {
        self.proof.lower_bound().unwrap_or(u32::MAX)
    }

    /// The longest plan that would be of use: shorter than the one in hand, and within the limit.
    /// `None` when the bounds leave no such plan, which ends the search.
    pub fn wanted(&self) -> Option<u32> {
        let longest = match &self.plan {
            Some(plan) => plan.makespan().checked_sub(1)?,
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

    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// Keeps `proof` if it proves more.
    pub fn prove(&mut self, proof: Proof) {
        if proof.lower_bound().is_none_or(|bound| bound > self.lower()) {
            self.proof = proof;
            self.report();
        }
    }

    /// Keeps `plan` if it is within the limit on steps, and no longer than the one in hand.
    pub fn offer(&mut self, plan: Plan) {
        let longest = self.plan.as_ref().map(Plan::makespan).or(self.budget.depth());
        if longest.is_none_or(|longest| plan.makespan() <= longest) {
            self.plan = Some(plan);
            self.report();
        }
    }

    /// Takes in what an exact search of `agents` found, and passes on what stopped it.
    pub fn absorb(
        &mut self,
        instance: &Instance,
        agents: Vec<usize>,
        outcome: Outcome<Plan>,
    ) -> Result<(), Stop> {
        let (is_whole_fleet, stop) = (agents.len() == instance.agents().len(), outcome.stop());
        self.prove(match outcome.lower_bound() {
            Some(steps) => Proof::Search { agents, steps },
            None => Proof::Exhausted { agents },
        });
        if let Some(plan) = outcome.into_plan().filter(|_| is_whole_fleet) {
            self.offer(plan);
        }
        stop.map_or(Ok(()), Err)
    }

    /// Searches the joint states of the whole fleet.
    pub fn search_whole(&mut self, instance: &Instance, engine: Engine) -> Result<(), Stop> {
        let outcome = team::solve(instance, engine, self.budget);
        self.absorb(instance, (0..instance.agents().len()).collect(), outcome)
    }

    /// The verdict, where `stop` is what cut the search short, if anything did.
    pub fn conclude(self, stop: Option<Stop>) -> Solution {
        let outcome = self.proof.lower_bound().map_or(Outcome::Unsolvable, |bound| {
            Outcome::from_bounds(self.plan, bound, stop.or(Some(Stop::Depth)))
        });
        Solution { outcome, proof: self.proof }
    }

    fn report(&self) {
        if let Some(bound) = self.proof.lower_bound() {
            self.budget.report(bound, self.plan.as_ref().map(Plan::makespan));
        }
    }
}

/// A method that does not fit in memory is left out; the others may still fit.
pub fn or_skip<T: Default>(result: Result<T, Stop>) -> Result<T, Stop> {
    result.or_else(|stop| if stop == Stop::Memory { Ok(T::default()) } else { Err(stop) })
}
