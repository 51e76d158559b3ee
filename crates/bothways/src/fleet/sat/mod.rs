//! Asks a SAT solver whether the fleet can finish at the lower bound, which either raises the bound
//! or gives an optimal plan. It never shows that there is no plan at all.
//!
//! After Surynek et al., "Efficient SAT approach to multi-agent path finding under the sum of costs
//! objective", 2016.

mod encoding;
mod mdd;

use std::cell::Cell;

use batsat::{Callbacks, Solver, SolverInterface, SolverOpts, lbool};
use bothways_search::{Budget, Charge, Stop};

use self::encoding::Encoding;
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
/// Reading the clock at every decision would cost as much as the decision.
const POLL_EVERY: u64 = 16;

pub struct Sat<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    question: Option<Question<'a>>,
    /// Work that earlier slices left over, or overdrew.
    credit: i64,
    /// What the last formula took, or would have. None is written before that is saved up.
    posing_work: i64,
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
        // The solver counts bits, whatever it says.
        self.learnt_bytes = (bytes_before + bytes_after) / 8;
    }
}

impl<'a> Sat<'a> {
    pub fn new(problem: &'a Problem, budget: &'a Budget) -> Self {
        Self { problem, budget, question: None, credit: 0, posing_work: 0, is_too_large: false }
    }

    pub fn advance(&mut self, effort: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        self.credit += (SLICES * effort) as i64;
        while self.credit > 0 && incumbent.is_open() && !self.is_too_large {
            let horizon = incumbent.lower();
            let Some(mut question) =
                self.question.take().filter(|question| question.encoding.horizon == horizon)
            else {
                if self.credit < self.posing_work {
                    break;
                }
                self.question = self.pose(horizon)?;
                continue;
            };
            incumbent.note(Method::Sat);
            let solver = &mut question.encoding.solver;
            question.memory.resize(question.bytes + solver.cb().learnt_bytes)?;
            let before = solver.num_propagations();
            let decision_work = (PROPAGATION_WORK * before).checked_div(solver.num_decisions());
            let due = decision_work.and_then(|work| (self.credit as u64).checked_div(work));
            solver.cb().decisions_left.set(due.unwrap_or(0).max(DECISIONS));
            let answer = solver.solve_limited(&[]);
            self.credit -= ((solver.num_propagations() - before) * PROPAGATION_WORK) as i64;
            if answer == lbool::TRUE {
                let paths = question.encoding.paths();
                if question.encoding.forbid_rings_of(&paths) {
                    self.credit -= (question.bytes / VARIABLE_BYTES) as i64;
                    self.question = Some(question);
                } else {
                    incumbent.offer(paths);
                }
            } else if answer == lbool::FALSE {
                let agents = (0..self.problem.agents()).collect();
                incumbent.prove(Proof::Search { agents, steps: horizon + 1 });
            } else {
                solver.cb().stop.get().map_or(Ok(()), Err)?;
                self.question = Some(question);
            }
        }
        Ok(())
    }

    fn pose(&mut self, horizon: u32) -> Result<Option<Question<'a>>, Stop> {
        let Self { problem, budget, .. } = *self;
        let Some(nodes) = mdd::mdds(problem, horizon, MOST_VARIABLES, budget)? else {
            self.is_too_large = true;
            return Ok(None);
        };
        let variables: usize = nodes.iter().map(Vec::len).sum();
        self.posing_work = (variables as u64 * VARIABLE_WORK) as i64;
        if self.credit < self.posing_work {
            return Ok(None);
        }
        self.credit -= self.posing_work;
        let bytes = variables * VARIABLE_BYTES;
        let memory = budget.charge(bytes)?;
        let watch =
            Watch { budget, decisions_left: Cell::new(0), stop: Cell::new(None), learnt_bytes: 0 };
        let solver = Solver::new(SolverOpts::default(), watch);
        let encoding = Encoding::new(problem, horizon, &nodes, solver, budget)?;
        Ok(Some(Question { encoding, memory, bytes }))
    }
}
