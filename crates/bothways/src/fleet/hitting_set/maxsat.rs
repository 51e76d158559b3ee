//! Weighted MaxSAT on top of a SAT solver, for clauses that keep coming.
//!
//! After Morgado, Dodaro and Marques-Silva, "Core-guided MaxSAT with soft cardinality constraints",
//! 2014 (OLL). It assumes that no literal with a cost is true. Each *conflict* among them raises the
//! bound, and moves some of their cost to literals that count how many more than one are true.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use batsat::{Lit, SolverInterface, SolverOpts};
use bothways_search::{Budget, Stop};

use super::meter::Meter;
use crate::fleet::sat::Solver;

const PROPAGATION_WORK: u64 = 6;
const CALL_WORK: u64 = 100;
const FIRST_DECISIONS: u64 = 5000;
const DECISIONS_PER_POLL: u64 = 256;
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
    pub solver: Solver<'a>,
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

impl<'a> MaxSat<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        let options = SolverOpts { min_learnts_lim: LEAST_LEARNT_CLAUSES, ..SolverOpts::default() };
        let solver = Solver::new(options, DECISIONS_PER_POLL, budget);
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
        let state = self.solver.state();
        let clauses = state.num_clauses() + state.num_conflicts().min(self.decisions);
        VARIABLE_BYTES * state.num_vars() as usize + CLAUSE_BYTES * clauses as usize
    }

    /// A new literal, which costs `cost` if true.
    pub fn literal(&mut self, cost: u32) -> Lit {
        let lit = self.solver.variable();
        if cost > 0 {
            self.costs.insert(lit, cost);
            self.stratum = self.stratum.max(cost);
        }
        lit
    }

    pub fn advance(&mut self, meter: &mut Meter) -> Result<Progress, Stop> {
        let mut dear: Vec<Lit> =
            self.costs.keys().copied().filter(|lit| self.costs[lit] >= self.stratum).collect();
        dear.sort_by_key(|lit| Reverse(self.costs[lit]));
        let answer = self.solve(&dear, self.decisions, meter)?;
        if answer == Some(false) {
            let conflict = self.shrunk_conflict(meter)?;
            let Some(cost) = conflict.iter().map(|lit| self.costs[lit]).min() else {
                return Ok(Progress::Impossible);
            };
            self.pay(conflict, cost);
        } else if answer == Some(true) && !self.postponed.is_empty() {
            for (conflict, cost) in std::mem::take(&mut self.postponed) {
                let counts = self.totalizer(&conflict);
                self.one_more.extend(counts.array_windows().map(|&[count, next]| (count, next)));
                self.costs.insert(counts[1], cost);
            }
        } else if answer == Some(true) {
            let unpaid = self.costs.iter().filter(|&(&lit, _)| self.solver.is_true(lit));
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
        self.solver.require(conflict.iter().copied());
        self.postponed.extend((conflict.len() > 1).then_some((conflict, cost)));
    }

    /// Whether all of `lits` can be false.
    fn solve(
        &mut self,
        lits: &[Lit],
        decisions: u64,
        meter: &mut Meter,
    ) -> Result<Option<bool>, Stop> {
        let assumptions = Vec::from_iter(lits.iter().map(|&lit| !lit));
        let (answer, propagations) =
            self.solver.solve(&assumptions, decisions + lits.len() as u64)?;
        meter.spend((CALL_WORK + PROPAGATION_WORK * propagations) as usize)?;
        Ok(answer)
    }

    /// Literals of which one must be true, after the solver has failed.
    fn shrunk_conflict(&mut self, meter: &mut Meter) -> Result<Vec<Lit>, Stop> {
        let mut conflict = self.solver.state().unsat_core().to_vec();
        conflict.sort_by_key(|lit| self.costs[lit]);
        for lit in conflict.clone() {
            let rest: Vec<Lit> = conflict.iter().copied().filter(|&other| other != lit).collect();
            if (2..conflict.len()).contains(&rest.len())
                && self.solve(&rest, SHRINKING_DECISIONS, meter)? == Some(false)
            {
                conflict = self.solver.state().unsat_core().to_vec();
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
                self.solver.require(reasons.chain([outputs[from_left + from_right - 1]]));
            }
        }
        outputs
    }
}
