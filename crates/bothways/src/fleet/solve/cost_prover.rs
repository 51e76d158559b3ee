//! Shares a slice among the arguments that bound the sum of costs.
//!
//! The exact searches win in light traffic and on tiny boards, and prices in heavy traffic.

use bothways_search::{Budget, Outcome, Stop};

use super::if_it_fits;
use crate::Engine;
use crate::fleet::hitting_set::HittingSet;
use crate::fleet::joint::{self, POLL_WORK};
use crate::fleet::lagrangian::Lagrangian;
use crate::fleet::problem::{Incumbent, Path, Problem};
use crate::fleet::{Instance, Objective, Plan, Proof};

/// The percentage of a slice for bounds: as a rule, and when an exact search has covered
/// [`NEAR_PERCENT`] of the way from its first bound to the plan, so that a proof is in reach.
const USUAL_PERCENT: u64 = 40;
const CLOSING_PERCENT: u64 = 85;
const NEAR_PERCENT: u64 = 80;
/// After this much work, bounds that have not covered this percentage of the way get only this much.
const TRIAL_WORK: u64 = 40_000_000;
const FAINT_PERCENT: u64 = 2;
const SPARING_PERCENT: u64 = 12;
/// Whichever argument trails gets this part of that, since it may yet catch up.
const TRAILING_DIVISOR: u64 = 10;

pub struct CostProver<'a> {
    exact: ExactSearch<'a>,
    lagrangian: Option<Lagrangian<'a>>,
    /// The bound before any slice.
    first_bound: u32,
    work: u64,
}

impl<'a> CostProver<'a> {
    pub fn new(
        instance: &'a Instance,
        problem: &'a Problem,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        budget.note("Lagrangian prices and hitting sets");
        let lagrangian = if_it_fits(Lagrangian::new(problem, budget))?;
        let exact = ExactSearch::new(instance, problem, budget)?;
        Ok(Self { first_bound: exact.lower, exact, lagrangian, work: 0 })
    }

    pub fn is_open(&self) -> bool {
        self.exact.is_open() || self.has_open_prices()
    }

    /// How much of a slice it deserves, beside a plan that costs `upper`.
    pub fn percent(&self, upper: u32) -> u64 {
        let excess = |cost: u32| u64::from(cost.saturating_sub(self.first_bound));
        let lower = self.lagrangian.iter().map(Lagrangian::lower).fold(self.exact.lower, u32::max);
        if self.exact.is_open() && excess(self.exact.lower) * 100 >= excess(upper) * NEAR_PERCENT {
            CLOSING_PERCENT
        } else if self.work > TRIAL_WORK && excess(lower) * 100 < excess(upper) * FAINT_PERCENT {
            SPARING_PERCENT
        } else if self.has_open_prices() || self.exact.is_open() && !self.prices_lead() {
            USUAL_PERCENT
        } else {
            u64::from(self.exact.is_open()) * USUAL_PERCENT / TRAILING_DIVISOR
        }
    }

    pub fn advance(&mut self, effort: u64, upper: u32) -> Result<(), Stop> {
        self.work += effort;
        let for_prices = match (self.has_open_prices(), self.exact.is_open()) {
            (false, _) => 0,
            (true, false) => effort,
            _ if self.prices_lead() => effort - effort / TRAILING_DIVISOR,
            _ => effort / TRAILING_DIVISOR,
        };
        self.exact.advance(effort - for_prices, upper)?;
        match &mut self.lagrangian {
            Some(lagrangian) if self.exact.lower < upper => lagrangian.advance(for_prices),
            _ => Ok(()),
        }
    }

    /// Prices go first, since they are checked without a search.
    pub fn hand_in(&mut self, incumbent: &mut Incumbent) {
        if let Some(lagrangian) =
            self.lagrangian.as_ref().filter(|it| it.lower() > incumbent.lower())
        {
            incumbent.prove(lagrangian.proof());
        }
        incumbent.prove(Proof::CostSearch {
            steps: self.exact.lower,
            within: self.exact.budget.depth(),
        });
        self.exact.plan.take().into_iter().for_each(|paths| incumbent.offer(paths));
    }

    fn has_open_prices(&self) -> bool {
        self.lagrangian.as_ref().is_some_and(Lagrangian::is_open)
    }

    fn prices_lead(&self) -> bool {
        self.lagrangian.as_ref().is_some_and(|it| it.lower() > self.exact.lower)
    }
}

/// Whether the exact searches, on their own, show that no plan within the budget's steps costs less
/// than `bound`. They reach each bound after the same work as in a solve.
pub fn repeat_cost_search(instance: &Instance, bound: u32, budget: &Budget) -> Result<bool, Stop> {
    if instance.has_lists() {
        return super::lists::repeat_cost_search(instance, bound, budget);
    }
    let problem = Problem::of(instance, budget)?;
    let (mut exact, mut effort) = (ExactSearch::new(instance, &problem, budget)?, POLL_WORK);
    while exact.lower < bound && exact.plan.is_none() {
        if !exact.is_open() {
            return Err(Stop::Memory);
        }
        exact.advance(effort, bound)?;
        effort += effort / 8;
    }
    Ok(exact.lower >= bound)
}

struct ExactSearch<'a> {
    instance: &'a Instance,
    problem: &'a Problem,
    budget: &'a Budget,
    /// `u32::MAX` if there is no plan.
    lower: u32,
    /// An optimal one.
    plan: Option<Vec<Path>>,
    hitting_set: Option<HittingSet<'a>>,
    /// A fleet with few states is searched jointly too, with as much work again. These are the polls
    /// that it has saved up, and those that its next try needs.
    joint_polls: Option<(u64, u64)>,
}

impl<'a> ExactSearch<'a> {
    fn new(instance: &'a Instance, problem: &'a Problem, budget: &'a Budget) -> Result<Self, Stop> {
        let hitting_set = if_it_fits(HittingSet::new(problem, budget))?;
        let joint_polls = joint::has_few_states(instance).then_some((0, 1));
        let distances = problem.total_length().try_into().unwrap_or(u32::MAX - 1);
        let lower = hitting_set.as_ref().map_or(distances, HittingSet::lower);
        Ok(Self { instance, problem, budget, lower, plan: None, hitting_set, joint_polls })
    }

    fn is_open(&self) -> bool {
        self.joint_polls.is_some() || self.hitting_set.as_ref().is_some_and(HittingSet::is_open)
    }

    fn advance(&mut self, effort: u64, upper: u32) -> Result<(), Stop> {
        if let Some(search) = &mut self.hitting_set {
            let ending = search.advance(effort, Some(upper));
            self.lower =
                if search.is_impossible() { u32::MAX } else { self.lower.max(search.lower()) };
            self.plan = search.plan();
            if_it_fits(ending)?;
        }
        // The joint search cannot be resumed, so each try is twice as long as the last.
        if let Some((saved, needed)) = &mut self.joint_polls
            && self.lower < upper
            && self.plan.is_none()
        {
            *saved += effort / POLL_WORK;
            if saved >= needed {
                let share = self.budget.share(std::mem::take(saved), self.budget.depth());
                *needed *= 2;
                let everyone = Vec::from_iter(0..self.problem.agents());
                let (graph, objective) = (&self.problem.graph, Objective::SumOfCosts);
                self.absorb(&joint::solve_group(
                    self.instance,
                    graph,
                    &everyone,
                    objective,
                    Engine::Auto,
                    &share,
                ));
            }
        }
        self.budget.poll()
    }

    fn absorb(&mut self, outcome: &Outcome<Plan>) {
        self.lower = self.lower.max(outcome.lower_bound().unwrap_or(u32::MAX));
        self.plan = outcome.plan().map(|plan| self.problem.paths(plan));
        if outcome.stop() != Some(Stop::Effort) {
            self.joint_polls = None;
        }
    }
}
