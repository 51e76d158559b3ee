//! The SAT solver, made to heed a budget and to count its work.

use std::cell::Cell;

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, lbool};
use bothways_search::{Budget, Stop};

pub struct Solver<'a>(batsat::Solver<Countdown<'a>>);

/// Stops the solver for the budget, or after some more decisions.
struct Countdown<'a> {
    budget: &'a Budget,
    poll_interval: u64,
    decisions_left: Cell<u64>,
    stop: Cell<Option<Stop>>,
    learnt_bytes: usize,
}

impl Callbacks for Countdown<'_> {
    fn stop(&self) -> bool {
        let left = self.decisions_left.get().saturating_sub(1);
        self.decisions_left.set(left);
        if (left + 1).is_multiple_of(self.poll_interval) && self.stop.get().is_none() {
            self.stop.set(self.budget.poll().err());
        }
        left == 0 || self.stop.get().is_some()
    }

    fn on_gc(&mut self, bytes_before: usize, bytes_after: usize) {
        // The solver counts bits, whatever it says.
        self.learnt_bytes = (bytes_before + bytes_after) / 8;
    }
}

impl<'a> Solver<'a> {
    /// It polls once in `poll_interval` decisions, since reading the clock costs as much as one.
    pub fn new(options: SolverOpts, poll_interval: u64, budget: &'a Budget) -> Self {
        let (decisions_left, stop, learnt_bytes) = Default::default();
        let countdown = Countdown { budget, poll_interval, decisions_left, stop, learnt_bytes };
        Self(batsat::Solver::new(options, countdown))
    }

    /// A new variable, which is first tried as false.
    pub fn variable(&mut self) -> Lit {
        Lit::new(self.0.new_var_default(), true)
    }

    pub fn require(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.0.add_clause_reuse(&mut clause.into_iter().collect());
    }

    /// Whether there is a model with the `assumptions`, or `None` if it takes more `decisions` to
    /// tell. The number is that of the propagations made.
    pub fn solve(
        &mut self,
        assumptions: &[Lit],
        decisions: u64,
    ) -> Result<(Option<bool>, u64), Stop> {
        self.0.cb().decisions_left.set(decisions);
        let before = self.0.num_propagations();
        let answer = self.0.solve_limited(assumptions);
        let answer = (answer != lbool::UNDEF).then_some(answer == lbool::TRUE);
        match (answer, self.0.cb().stop.get()) {
            (None, Some(stop)) => Err(stop),
            _ => Ok((answer, self.0.num_propagations() - before)),
        }
    }

    /// Its value in the last model.
    pub fn is_true(&self, lit: Lit) -> bool {
        self.0.value_lit(lit) == lbool::TRUE
    }

    pub fn learnt_bytes(&self) -> usize {
        self.0.cb().learnt_bytes
    }

    /// Its counters, and the assumptions that have failed.
    pub fn state(&self) -> &impl SolverInterface {
        &self.0
    }
}
