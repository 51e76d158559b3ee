//! The best plan and the best bound so far.

use bothways_search::{Budget, Outcome, Stop};

use super::{Path, Problem, arrival, makespan};
use crate::fleet::{Objective, Plan, Proof, Solution};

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
    Annealing,
    Construction,
    Descent,
}

impl Method {
    /// What a search's statistics call it.
    fn name(self) -> &'static str {
        match self {
            Self::CheapPass | Self::Retries => "prioritised planning",
            Self::Lacam => "LaCAM",
            Self::Convoys => "convoys",
            Self::Negotiation => "negotiation",
            Self::Appointments => "corridor schedules",
            Self::Subgroups => "subgroups",
            Self::Sat => "SAT",
            Self::Annealing => "annealing",
            Self::Construction => "push and swap",
            Self::Descent => "potential descent",
        }
    }
}

pub struct Incumbent<'a> {
    budget: &'a Budget,
    objective: Objective,
    /// The percentage above the bound at which a plan is good enough.
    gap: f64,
    proof: Proof,
    /// The best plan, and its cost.
    plan: Option<Vec<Path>>,
    cost: Option<u32>,
    /// In the order of their first use.
    methods: Vec<Method>,
}

impl<'a> Incumbent<'a> {
    pub fn new(budget: &'a Budget, objective: Objective, gap: f64) -> Self {
        Self {
            budget,
            objective,
            gap,
            proof: Proof::Trivial,
            plan: None,
            cost: None,
            methods: Vec::new(),
        }
    }

    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// No plan is shorter than this. It is `u32::MAX` once there is known to be none.
    pub fn lower(&self) -> u32 {
        self.proof.lower_bound().unwrap_or(u32::MAX)
    }

    /// The cost of the plan in hand.
    pub fn upper(&self) -> Option<u32> {
        self.cost
    }

    /// The longest plan that would be of use: shorter than the one in hand, and within the limit.
    /// `None` when the bounds leave no such plan, which ends the search.
    pub fn wanted(&self) -> Option<u32> {
        let longest = match self.upper() {
            Some(cost)
                if f64::from(cost) * 100.0 <= f64::from(self.lower()) * (100.0 + self.gap) =>
            {
                return None;
            }
            Some(cost) => cost.checked_sub(1)?,
            None => self
                .budget
                .depth()
                .filter(|_| self.objective == Objective::Makespan)
                .unwrap_or(u32::MAX - 1)
                .min(u32::MAX - 1),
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
        self.plan.as_deref()
    }

    /// Hands over the plan, to be offered again.
    pub fn take_paths(&mut self) -> Option<Vec<Path>> {
        self.cost = None;
        self.plan.take()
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
        let cost = self.objective.of(paths.iter().map(|path| arrival(path)));
        let fits = self.budget.depth().is_none_or(|most| makespan(&paths) <= most);
        if fits && self.upper().is_none_or(|most| cost <= most) {
            paths.iter_mut().for_each(|path| path.truncate(arrival(path) as usize + 1));
            (self.plan, self.cost) = (Some(paths), Some(cost));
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
            Some(steps) if self.objective == Objective::Makespan => Proof::Search { agents, steps },
            Some(steps) => Proof::CostSearch { steps, within: self.budget.depth() },
            None => Proof::Exhausted { agents },
        });
        outcome.stop().map_or(Ok(()), Err)
    }

    /// The same bounds without the paths, for a search whose findings are to be [inherited](Self::inherit).
    pub fn bounds<'b>(&self, budget: &'b Budget) -> Incumbent<'b> {
        let Self { objective, gap, cost, .. } = *self;
        Incumbent { proof: self.proof.clone(), cost, ..Incumbent::new(budget, objective, gap) }
    }

    /// Takes over what another search of the same problem has found. Its proof must hold here too.
    pub fn inherit(&mut self, other: Incumbent) {
        self.prove(other.proof);
        other.plan.into_iter().for_each(|paths| self.offer(paths));
        other.methods.into_iter().for_each(|method| self.note(method));
    }

    pub fn note(&mut self, method: Method) {
        if !self.has_used(method) {
            self.methods.push(method);
            self.budget.note(method.name());
        }
    }

    pub fn has_used(&self, method: Method) -> bool {
        self.methods.contains(&method)
    }

    /// The verdict, where `stop` is what cut the search short, if anything did.
    pub fn conclude(self, problem: Option<&Problem>, stop: Option<Stop>) -> Solution {
        // Retries stand in for a far better method that did not fit.
        let lacked_memory = stop == Some(Stop::Time) && self.has_used(Method::Retries);
        let stop = if lacked_memory { Some(Stop::Memory) } else { stop };
        let plan = problem
            .zip(self.paths())
            .map(|(problem, paths)| problem.plan(paths).judged_by(self.objective));
        let stop = stop.or(plan.is_none().then_some(Stop::Depth));
        let bounded = |bound| Outcome::from_bounds(plan, bound, stop);
        let outcome = self.proof.lower_bound().map_or(Outcome::Unsolvable, bounded);
        let sum_of_distances = problem.and_then(Problem::sum_of_distances);
        Solution {
            objective: self.objective,
            sum_of_distances,
            ..Solution::new(outcome, self.proof)
        }
    }

    fn report(&self) {
        if let Some(bound) = self.proof.lower_bound() {
            self.budget.report(bound, self.upper());
        }
    }
}
