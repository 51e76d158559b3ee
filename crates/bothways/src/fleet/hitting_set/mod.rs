//! The exact search for the least sum of costs, by implicit hitting sets over the agents' delays.
//!
//! An agent's *delay* is its cost less its distance, and a *core* is a set of caps on delays that
//! cannot all be kept. The least [`delays`] that break every known core give a lower bound. A
//! [`search`] then either finds paths within them, which are optimal, or finds a new core, which
//! [`cores`] makes as general as it can. Cores are about a few agents each, so the work on parts of
//! a fleet that do not meet adds up, where that of a tree search would multiply.
//!
//! | Part | Modules |
//! | --- | --- |
//! | The loop | [`driver`], paced by the [`meter`] |
//! | Choosing delays | [`delays`], [`maxsat`], starting from [`cut_goals`] |
//! | One agent's paths within a cap | [`mdd`], built in [`diagrams`] |
//! | Finding paths | [`search`], [`router`], [`traffic`] |
//! | Ruling paths out | [`domains`], [`pair`], [`contacts`] |
//! | Strengthening a core | [`cores`], [`detour`] |
//!
//! After Davies and Bacchus, "Solving MAXSAT by solving a sequence of simpler SAT instances", 2011.

mod contacts;
mod cores;
mod cut_goals;
mod delays;
mod detour;
mod diagrams;
mod domains;
mod driver;
mod maxsat;
mod mdd;
mod meter;
mod pair;
mod router;
mod search;
#[cfg(test)]
mod tests;
mod traffic;

use bothways_search::{Budget, Stop};

use self::driver::Driver;
use self::meter::Meter;
use super::graph::Bfs;
use super::problem::{Path, Problem};

/// Its bounds are the same however its work is sliced, so a check can repeat it. If the budget limits
/// the steps, they hold only for the plans within that limit.
pub struct HittingSet<'a> {
    meter: Meter<'a>,
    granted: u64,
    lower: u32,
    state: State<'a>,
}

enum State<'a> {
    Open(Box<Driver<'a>>),
    Closed(Finish),
}

enum Finish {
    Optimal(Vec<Path>),
    Impossible,
    OutOfReach,
}

impl<'a> HittingSet<'a> {
    /// The problem must be measured, and its goal lists assigned.
    pub fn new(problem: &'a Problem, budget: &'a Budget) -> Result<Self, Stop> {
        let longest = problem.longest_length();
        let state = if longest >= Bfs::FAR || budget.depth().is_some_and(|depth| longest > depth) {
            State::Closed(Finish::Impossible)
        } else if Driver::can_hold(problem) {
            State::Open(Box::new(Driver::new(problem, budget)?))
        } else {
            State::Closed(Finish::OutOfReach)
        };
        let lower = match &state {
            State::Open(driver) => driver.lower(),
            State::Closed(_) => u32::try_from(problem.total_length()).unwrap_or(u32::MAX),
        };
        Ok(Self { meter: Meter::new(budget), granted: 0, lower, state })
    }

    /// Works for about `effort`, or until the bound reaches `upper`. Work beyond the effort is taken
    /// from later calls. An error closes the search, and leaves the bound true.
    pub fn advance(&mut self, effort: u64, upper: Option<u32>) -> Result<(), Stop> {
        self.granted = self.granted.saturating_add(effort);
        while let State::Open(driver) = &mut self.state
            && self.meter.spent < self.granted
            && upper.is_none_or(|upper| self.lower < upper)
        {
            let end = driver.step(&mut self.meter);
            self.lower = driver.lower();
            if let Some(end) =
                end.inspect_err(|_| self.state = State::Closed(Finish::OutOfReach))?
            {
                self.state = State::Closed(end);
            }
        }
        Ok(())
    }

    /// A proven lower bound on the sum of costs.
    pub fn lower(&self) -> u32 {
        self.lower
    }

    /// An optimal plan, once it is found.
    pub fn plan(&self) -> Option<Vec<Path>> {
        if let State::Closed(Finish::Optimal(paths)) = &self.state {
            Some(paths.clone())
        } else {
            None
        }
    }

    /// Whether it has proven that there is no plan, within the budget's limit on steps if it has one.
    pub fn is_impossible(&self) -> bool {
        matches!(self.state, State::Closed(Finish::Impossible))
    }

    /// Whether more effort can bring anything. If not, it has given back its memory.
    pub fn is_open(&self) -> bool {
        matches!(self.state, State::Open(_))
    }
}
