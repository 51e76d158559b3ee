//! Asks a SAT solver whether the fleet can finish at the lower bound, which either raises the bound
//! or gives an optimal plan. It never shows that there is no plan at all.
//!
//! After Surynek et al., "Efficient SAT approach to multi-agent path finding under the sum of costs
//! objective", 2016.

mod encoding;
mod mdd;
mod solver;

use batsat::{SolverInterface, SolverOpts};
use bothways_search::{Budget, Charge, Stop};

use self::encoding::Encoding;
pub use self::solver::Solver;
use crate::fleet::Proof;
use crate::fleet::problem::{Incumbent, Method, Problem};

/// Larger formulas are not decided within minutes.
const MOST_VARIABLES: usize = 200_000;
/// What the solver holds for a variable with its clauses, rounded up from measurements.
const VARIABLE_BYTES: usize = 1200;
/// The work of writing a variable with its clauses, and of propagating one.
const VARIABLE_WORK: u64 = 200;
const PROPAGATION_WORK: u64 = 8;
/// On a small board SAT gets this many slices for each of the planner's: it finds plans too.
const SLICES: u64 = 3;
/// The fewest decisions between looks at the work done. Each look restarts the solver and its
/// schedules, so there is about one a slice.
const DECISIONS: u64 = 2000;
const DECISIONS_PER_POLL: u64 = 16;

pub struct Sat<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    formula: Option<Formula<'a>>,
    /// Work that earlier slices left over, or overdrew.
    credit: i64,
    /// What the last formula took, or would have. None is written before that is saved up.
    encoding_work: i64,
    is_too_large: bool,
}

struct Formula<'a> {
    encoding: Encoding<'a>,
    memory: Charge,
    bytes: usize,
}

impl<'a> Sat<'a> {
    pub fn new(problem: &'a Problem, budget: &'a Budget) -> Self {
        Self { problem, budget, formula: None, credit: 0, encoding_work: 0, is_too_large: false }
    }

    pub fn advance(&mut self, effort: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        self.credit += (SLICES * effort) as i64;
        while self.credit > 0 && incumbent.is_open() && !self.is_too_large {
            let horizon = incumbent.lower();
            let Some(mut formula) =
                self.formula.take().filter(|formula| formula.encoding.horizon == horizon)
            else {
                if self.credit < self.encoding_work {
                    break;
                }
                self.formula = self.encode(horizon)?;
                continue;
            };
            incumbent.note(Method::Sat);
            let solver = &mut formula.encoding.solver;
            formula.memory.resize(formula.bytes + solver.learnt_bytes())?;
            let (propagations, decisions) =
                (solver.state().num_propagations(), solver.state().num_decisions());
            let decision_work = (PROPAGATION_WORK * propagations).checked_div(decisions);
            let due = decision_work.and_then(|work| (self.credit as u64).checked_div(work));
            let (answer, propagations) = solver.solve(&[], due.unwrap_or(0).max(DECISIONS))?;
            self.credit -= (propagations * PROPAGATION_WORK) as i64;
            match answer {
                Some(true) => {
                    let paths = formula.encoding.paths();
                    if formula.encoding.forbid_rings_of(&paths) {
                        self.credit -= (formula.bytes / VARIABLE_BYTES) as i64;
                        self.formula = Some(formula);
                    } else {
                        incumbent.offer(paths);
                    }
                }
                Some(false) => {
                    let agents = (0..self.problem.agents()).collect();
                    incumbent.prove(Proof::Search { agents, steps: horizon + 1 });
                }
                None => self.formula = Some(formula),
            }
        }
        Ok(())
    }

    fn encode(&mut self, horizon: u32) -> Result<Option<Formula<'a>>, Stop> {
        let Self { problem, budget, .. } = *self;
        let Some(nodes) = mdd::mdds(problem, horizon, MOST_VARIABLES, budget)? else {
            self.is_too_large = true;
            return Ok(None);
        };
        let variables: usize = nodes.iter().map(Vec::len).sum();
        self.encoding_work = (variables as u64 * VARIABLE_WORK) as i64;
        if self.credit < self.encoding_work {
            return Ok(None);
        }
        self.credit -= self.encoding_work;
        let bytes = variables * VARIABLE_BYTES;
        let memory = budget.charge(bytes)?;
        let solver = Solver::new(SolverOpts::default(), DECISIONS_PER_POLL, budget);
        let encoding = Encoding::new(problem, horizon, &nodes, solver, budget)?;
        Ok(Some(Formula { encoding, memory, bytes }))
    }
}
