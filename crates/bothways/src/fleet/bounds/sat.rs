//! Asks a SAT solver whether the fleet can finish at the lower bound, which either raises the bound
//! or gives an optimal plan. It never shows that there is no plan at all.

use std::cell::Cell;

use batsat::{Callbacks, Solver, SolverInterface, SolverOpts, lbool};
use bothways_search::{Budget, Charge, Stop};

use super::encoding::{self, Encoding};
use crate::fleet::Proof;
use crate::fleet::board::Problem;
use crate::fleet::standing::Standing;

/// Larger formulas are not decided within minutes.
const MOST_VARIABLES: usize = 200_000;
/// What the solver holds for a variable with its clauses, rounded up from measurements.
const VARIABLE_BYTES: usize = 1200;
/// The work of writing a variable with its clauses, and of propagating one.
const VARIABLE_WORK: u64 = 100;
const PROPAGATION_WORK: u64 = 8;
/// On a small board SAT gets this many turns for each of the planner's: it finds plans too.
const TURNS: u64 = 3;
/// Decisions between looks at the work done. Each look restarts the solver.
const DECISIONS: u64 = 2000;
const POLL_EVERY: u64 = 16;

pub struct Sat<'a> {
    problem: &'a Problem<'a>,
    budget: &'a Budget,
    question: Option<Question<'a>>,
    /// Work that earlier turns left over, or overdrew.
    credit: i64,
    is_too_large: bool,
}

struct Question<'a> {
    encoding: Encoding<'a, Solver<Watch<'a>>>,
    memory: Charge,
    bytes: usize,
}

/// Stops the solver for the budget, or after some more decisions.
struct Watch<'a> {
    budget: &'a Budget,
    decisions_left: Cell<u64>,
    stop: Cell<Option<Stop>>,
    learnt_bytes: usize,
}

impl Callbacks for Watch<'_> {
    fn stop(&self) -> bool {
        let left = self.decisions_left.get().saturating_sub(1);
        self.decisions_left.set(left);
        if left.is_multiple_of(POLL_EVERY) && self.stop.get().is_none() {
            self.stop.set(self.budget.poll().err());
        }
        left == 0 || self.stop.get().is_some()
    }

    fn on_gc(&mut self, bytes_before: usize, bytes_after: usize) {
        self.learnt_bytes = bytes_before + bytes_after;
    }
}

impl<'a> Sat<'a> {
    pub fn new(problem: &'a Problem<'a>, budget: &'a Budget) -> Self {
        Self { problem, budget, question: None, credit: 0, is_too_large: false }
    }

    pub fn advance(&mut self, effort: u64, standing: &mut Standing) -> Result<(), Stop> {
        self.credit += (TURNS * effort) as i64;
        while self.credit > 0 && standing.is_open() && !self.is_too_large {
            let horizon = standing.lower();
            let Some(mut question) =
                self.question.take().filter(|question| question.encoding.horizon == horizon)
            else {
                self.question = self.pose(horizon)?;
                continue;
            };
            let solver = &mut question.encoding.solver;
            question.memory.resize(question.bytes + solver.cb().learnt_bytes)?;
            solver.cb().decisions_left.set(DECISIONS);
            let before = solver.num_propagations();
            let answer = solver.solve_limited(&[]);
            self.credit -= ((solver.num_propagations() - before) * PROPAGATION_WORK) as i64;
            if answer == lbool::TRUE {
                standing.offer(self.problem.plan(&question.encoding.paths()));
            } else if answer == lbool::FALSE {
                let agents = (0..self.problem.agents()).collect();
                standing.prove(Proof::Search { agents, steps: horizon + 1 });
            } else {
                solver.cb().stop.get().map_or(Ok(()), Err)?;
                self.question = Some(question);
            }
        }
        Ok(())
    }

    fn pose(&mut self, horizon: u32) -> Result<Option<Question<'a>>, Stop> {
        let Self { problem, budget, .. } = *self;
        let Some(places) = encoding::places(problem, horizon, MOST_VARIABLES, budget)? else {
            self.is_too_large = true;
            return Ok(None);
        };
        let variables: usize = places.iter().map(Vec::len).sum();
        self.credit -= (variables as u64 * VARIABLE_WORK) as i64;
        let bytes = variables * VARIABLE_BYTES;
        let memory = budget.charge(bytes)?;
        let watch =
            Watch { budget, decisions_left: Cell::new(0), stop: Cell::new(None), learnt_bytes: 0 };
        let solver = Solver::new(SolverOpts::default(), watch);
        let encoding = Encoding::new(problem, horizon, &places, solver, budget)?;
        Ok(Some(Question { encoding, memory, bytes }))
    }
}
