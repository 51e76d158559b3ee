//! Weighted MaxSAT on top of a SAT solver, for clauses that keep coming.
//!
//! After Morgado, Dodaro and Marques-Silva, "Core-guided MaxSAT with soft cardinality constraints",
//! 2014 (OLL). It assumes that no literal with a cost is true. Each *conflict* among them raises the
//! bound, and moves some of their cost to literals that count how many more than one are true.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use bothways_search::{Budget, Stop};

use super::meter::Meter;

const PROPAGATION_WORK: u64 = 6;
const CALL_WORK: u64 = 100;
const FIRST_DECISIONS: u64 = 5000;
/// Reading the clock at every decision would cost as much as the decision.
const POLL_EVERY: u64 = 256;
/// What drops out of a conflict mostly does so at once, and a whole model is dear.
const SHRINKING_DECISIONS: u64 = 30;
/// The solver's own limit is a share of the clauses, which are few here.
const LEAST_LEARNT_CLAUSES: i32 = 2000;
/// What the solver holds for a variable and for a clause, rounded up.
const VARIABLE_BYTES: usize = 200;
const CLAUSE_BYTES: usize = 100;

#[derive(PartialEq, Eq)]
pub enum Progress {
    /// The solver's model costs no more than the bound.
    Optimal,
    Unfinished,
    Impossible,
}

pub struct MaxSat<'a> {
    solver: Solver<Countdown<'a>>,
    /// What the bound does not yet account for.
    costs: BTreeMap<Lit, u32>,
    /// For a literal that counts, the one that counts one more.
    one_more: BTreeMap<Lit, Lit>,
    /// Conflicts that are yet to be counted, with their costs: disjoint ones are found first.
    postponed: Vec<(Vec<Lit>, u32)>,
    /// Cheaper literals are left free for now, so that conflicts among dear ones come first.
    stratum: u32,
    /// Those of one call to the solver. They grow with each call that ends undecided.
    decisions: u64,
    pub bound: u32,
}

/// Stops the solver for the budget, or after some more decisions.
struct Countdown<'a> {
    budget: &'a Budget,
    decisions: Cell<u64>,
    stop: Cell<Option<Stop>>,
}

impl Callbacks for Countdown<'_> {
    fn stop(&self) -> bool {
        let left = self.decisions.get().saturating_sub(1);
        self.decisions.set(left);
        if left % POLL_EVERY == POLL_EVERY - 1 && self.stop.get().is_none() {
            self.stop.set(self.budget.poll().err());
        }
        left == 0 || self.stop.get().is_some()
    }
}

impl<'a> MaxSat<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        let options = SolverOpts { min_learnts_lim: LEAST_LEARNT_CLAUSES, ..SolverOpts::default() };
        let solver = Solver::new(
            options,
            Countdown { budget, decisions: Cell::new(0), stop: Cell::new(None) },
        );
        let (costs, one_more, postponed) = Default::default();
        Self {
            solver,
            costs,
            one_more,
            postponed,
            stratum: 1,
            decisions: FIRST_DECISIONS,
            bound: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        let clauses = self.solver.num_clauses() + self.solver.num_conflicts().min(self.decisions);
        VARIABLE_BYTES * self.solver.num_vars() as usize + CLAUSE_BYTES * clauses as usize
    }

    /// A new literal, which the solver first tries as false, and which costs `cost` if true.
    pub fn literal(&mut self, cost: u32) -> Lit {
        let lit = Lit::new(self.solver.new_var_default(), true);
        if cost > 0 {
            self.costs.insert(lit, cost);
            self.stratum = self.stratum.max(cost);
        }
        lit
    }

    pub fn require(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut clause.into_iter().collect());
    }

    /// Its value in the model.
    pub fn is_true(&self, lit: Lit) -> bool {
        self.solver.value_lit(lit) == lbool::TRUE
    }

    pub fn advance(&mut self, meter: &mut Meter) -> Result<Progress, Stop> {
        let mut dear: Vec<Lit> =
            self.costs.keys().copied().filter(|lit| self.costs[lit] >= self.stratum).collect();
        dear.sort_by_key(|lit| Reverse(self.costs[lit]));
        let answer = self.solve(&dear, self.decisions, meter)?;
        if answer == lbool::FALSE {
            let conflict = self.shrunk_conflict(meter)?;
            let Some(cost) = conflict.iter().map(|lit| self.costs[lit]).min() else {
                return Ok(Progress::Impossible);
            };
            self.pay(conflict, cost);
        } else if answer == lbool::TRUE && !self.postponed.is_empty() {
            for (conflict, cost) in std::mem::take(&mut self.postponed) {
                let counts = self.totalizer(&conflict);
                self.one_more.extend(counts.array_windows().map(|&[count, next]| (count, next)));
                self.costs.insert(counts[1], cost);
            }
        } else if answer == lbool::TRUE {
            let unpaid = self.costs.iter().filter(|&(&lit, _)| self.is_true(lit));
            let Some(&dearest) = unpaid.map(|(_, cost)| cost).max() else {
                return Ok(Progress::Optimal);
            };
            self.stratum = dearest - dearest / 3;
        } else {
            self.decisions += self.decisions / 4;
        }
        Ok(Progress::Unfinished)
    }

    fn pay(&mut self, conflict: Vec<Lit>, cost: u32) {
        self.bound += cost;
        for lit in &conflict {
            self.costs.entry(*lit).and_modify(|rest| *rest -= cost);
            if let Some(&next) = self.one_more.get(lit) {
                *self.costs.entry(next).or_default() += cost;
            }
        }
        self.costs.retain(|_, rest| *rest > 0);
        self.require(conflict.iter().copied());
        self.postponed.extend((conflict.len() > 1).then_some((conflict, cost)));
    }

    /// Whether all of `lits` can be false.
    fn solve(&mut self, lits: &[Lit], decisions: u64, meter: &mut Meter) -> Result<lbool, Stop> {
        self.solver.cb().decisions.set(decisions + lits.len() as u64);
        let before = self.solver.num_propagations();
        let answer = self.solver.solve_limited(&lits.iter().map(|&lit| !lit).collect::<Vec<_>>());
        let propagations = self.solver.num_propagations() - before;
        meter.spend((CALL_WORK + PROPAGATION_WORK * propagations) as usize)?;
        self.solver.cb().stop.get().map_or(Ok(answer), Err)
    }

    /// Literals of which one must be true, after the solver has failed.
    fn shrunk_conflict(&mut self, meter: &mut Meter) -> Result<Vec<Lit>, Stop> {
        let mut conflict = self.solver.unsat_core().to_vec();
        conflict.sort_by_key(|lit| self.costs[lit]);
        for lit in conflict.clone() {
            let rest: Vec<Lit> = conflict.iter().copied().filter(|&other| other != lit).collect();
            if (2..conflict.len()).contains(&rest.len())
                && self.solve(&rest, SHRINKING_DECISIONS, meter)? == lbool::FALSE
            {
                conflict = self.solver.unsat_core().to_vec();
            }
        }
        Ok(conflict)
    }

    /// By number, a literal that is true if more of `inputs` are.
    fn totalizer(&mut self, inputs: &[Lit]) -> Vec<Lit> {
        if inputs.len() == 1 {
            return inputs.to_vec();
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        let [left, right] = [left, right].map(|half| self.totalizer(half));
        let outputs: Vec<_> = inputs.iter().map(|_| self.literal(0)).collect();
        for from_left in 0..=left.len() {
            for from_right in usize::from(from_left == 0)..=right.len() {
                let reasons = [left[..from_left].last(), right[..from_right].last()];
                let reasons = reasons.into_iter().flatten().map(|&lit| !lit);
                self.require(reasons.chain([outputs[from_left + from_right - 1]]));
            }
        }
        outputs
    }
}
