//! The least delays that break every known core: a minimum hitting set, by core-guided MaxSAT.
//!
//! After Morgado, Dodaro and Marques-Silva, "Core-guided MaxSAT with soft cardinality constraints",
//! 2014 (OLL). Each step of an agent's delay is a literal that costs one.

use std::cell::Cell;
use std::collections::BTreeMap;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use bothways_search::Stop;

use super::meter::Meter;

const PROPAGATION_WORK: u64 = 5;
/// The decisions of one call to the solver, and of one that only tries to shrink a conflict.
const DECISIONS: u64 = 20_000;
const SHRINKING_DECISIONS: u64 = 1000;

pub enum Progress {
    /// By agent. They add up to the bound.
    Least(Vec<u32>),
    Unfinished,
    Impossible,
}

pub struct Delays {
    solver: Solver<Countdown>,
    /// The first are the agents' delays. Each other counts the true literals of a conflict.
    counters: Vec<Counter>,
    agents: usize,
    /// Counters that the bound has not yet paid for past their allowance.
    assumed: Vec<usize>,
    /// Conflicts that are paid for, and not yet counted: disjoint ones are found first.
    postponed: Vec<Vec<Lit>>,
    pub bound: u32,
}

#[derive(Default)]
struct Counter {
    /// By number, a literal that is true if the count exceeds it.
    exceeds: BTreeMap<u32, Lit>,
    allowance: u32,
}

struct Countdown(Cell<u64>);

impl Callbacks for Countdown {
    fn stop(&self) -> bool {
        self.0.set(self.0.get().saturating_sub(1));
        self.0.get() == 0
    }
}

impl Delays {
    pub fn new(agents: usize) -> Self {
        let options = SolverOpts { min_learnts_lim: 2000, ..SolverOpts::default() };
        let solver = Solver::new(options, Countdown(Cell::new(0)));
        let counters = (0..agents).map(|_| Counter::default()).collect();
        Self { solver, counters, agents, assumed: Vec::new(), postponed: Vec::new(), bound: 0 }
    }

    /// Demands that one of these agents is delayed by more than its number.
    pub fn require(&mut self, delays: impl IntoIterator<Item = (usize, u32)>) {
        let mut clause = Vec::new();
        for (agent, delay) in delays {
            if self.counters[agent].exceeds.is_empty() {
                self.assumed.push(agent);
                self.exceeds(agent, 0);
            }
            clause.push(self.exceeds(agent, delay));
        }
        self.solver.add_clause_reuse(&mut clause);
    }

    /// Raises the bound by a step, or finds delays that meet it, or does neither for now.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<Progress, Stop> {
        let limit =
            |&counter: &usize| self.counters[counter].exceeds[&self.counters[counter].allowance];
        let limits: Vec<Lit> = self.assumed.iter().map(limit).collect();
        let answer = self.solve(&limits, DECISIONS, meter)?;
        if answer == lbool::FALSE {
            let conflict = self.shrunk_conflict(meter)?;
            if conflict.is_empty() {
                return Ok(Progress::Impossible);
            }
            self.bound += 1;
            for (counter, limit) in std::mem::take(&mut self.assumed).into_iter().zip(limits) {
                let allowance =
                    self.counters[counter].allowance + u32::from(conflict.contains(&limit));
                self.counters[counter].allowance = allowance;
                if counter < self.agents {
                    self.exceeds(counter, allowance);
                }
                if self.counters[counter].exceeds.contains_key(&allowance) {
                    self.assumed.push(counter);
                }
            }
            self.solver.add_clause_reuse(&mut conflict.clone());
            self.postponed.extend((conflict.len() > 1).then_some(conflict));
        } else if answer == lbool::TRUE && self.postponed.is_empty() {
            let is_true = |&(_, &lit): &(&u32, &Lit)| self.solver.value_lit(lit) == lbool::TRUE;
            let delay = |counter: &Counter| {
                counter.exceeds.range(..counter.allowance).filter(is_true).count() as u32
            };
            return Ok(Progress::Least(self.counters[..self.agents].iter().map(delay).collect()));
        } else if answer == lbool::TRUE {
            for conflict in std::mem::take(&mut self.postponed) {
                let exceeds = (0..).zip(self.totalizer(&conflict)).collect();
                self.assumed.push(self.counters.len());
                self.counters.push(Counter { exceeds, allowance: 1 });
            }
        }
        Ok(Progress::Unfinished)
    }

    fn solve(&mut self, limits: &[Lit], decisions: u64, meter: &mut Meter) -> Result<lbool, Stop> {
        self.solver.cb().0.set(decisions);
        let before = self.solver.num_propagations();
        let answer =
            self.solver.solve_limited(&limits.iter().map(|&limit| !limit).collect::<Vec<_>>());
        meter
            .spend((100 + PROPAGATION_WORK * (self.solver.num_propagations() - before)) as usize)?;
        Ok(answer)
    }

    /// Limits of which one must be exceeded, after the solver has failed.
    fn shrunk_conflict(&mut self, meter: &mut Meter) -> Result<Vec<Lit>, Stop> {
        let mut conflict = self.solver.unsat_core().to_vec();
        for limit in conflict.clone() {
            let rest: Vec<Lit> = conflict.iter().copied().filter(|&other| other != limit).collect();
            if (1..conflict.len()).contains(&rest.len())
                && self.solve(&rest, SHRINKING_DECISIONS, meter)? == lbool::FALSE
            {
                conflict = self.solver.unsat_core().to_vec();
            }
        }
        Ok(conflict)
    }

    fn exceeds(&mut self, agent: usize, delay: u32) -> Lit {
        let known = &mut self.counters[agent].exceeds;
        if let Some(&lit) = known.get(&delay) {
            return lit;
        }
        let lit = Lit::new(self.solver.new_var_default(), false);
        if let Some((_, &less)) = known.range(..delay).next_back() {
            self.solver.add_clause_reuse(&mut vec![!lit, less]);
        }
        if let Some((_, &more)) = known.range(delay..).next() {
            self.solver.add_clause_reuse(&mut vec![!more, lit]);
        }
        known.insert(delay, lit);
        lit
    }

    /// By number, a literal that is true if more of `inputs` are.
    fn totalizer(&mut self, inputs: &[Lit]) -> Vec<Lit> {
        if inputs.len() == 1 {
            return inputs.to_vec();
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        let [left, right] = [left, right].map(|half| self.totalizer(half));
        let outputs: Vec<_> =
            inputs.iter().map(|_| Lit::new(self.solver.new_var_default(), false)).collect();
        for from_left in 0..=left.len() {
            for from_right in usize::from(from_left == 0)..=right.len() {
                let reasons = [left[..from_left].last(), right[..from_right].last()];
                let mut clause: Vec<_> = reasons.into_iter().flatten().map(|&lit| !lit).collect();
                clause.push(outputs[from_left + from_right - 1]);
                self.solver.add_clause_reuse(&mut clause);
            }
        }
        outputs
    }
}
