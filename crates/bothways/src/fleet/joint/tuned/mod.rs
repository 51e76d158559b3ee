//! The fast path for up to three agents on a board of up to 16 x 16, under the default rules.
//!
//! A set of cells is one vector, so one agent of a search can be everywhere at once.
//!
//! 1. Each two agents get a [table](pair) of their exact distances, as if the third were not there.
//!    The largest is a lower bound, and in most mazes the answer.
//! 2. A narrow [beam] along the tightest table looks for a plan that meets the bound.
//! 3. Failing that, a [complete search](cube) along the same table allows more and more steps.

mod beam;
mod bitboard;
mod cube;
mod maze;
mod pair;
mod run;
mod trail;

use bothways_search::{Budget, Outcome, Stop};
use fearless_simd::Level;

use self::beam::Beam;
use self::bitboard::SIDE;
use self::cube::Cube;
use self::pair::PairTable;
use self::run::Found;
use crate::fleet::{Instance, Plan, Rules};

/// Whether [`Tuned`] can solve `instance`.
pub(crate) fn is_tuned_for(instance: &Instance) -> bool {
    fits(instance, instance.agents().len())
}

/// Whether [`Tuned`] can solve a group of so many `agents` of `instance`.
pub(super) fn fits(instance: &Instance, agents: usize) -> bool {
    let grid = instance.grid();
    (1..=3).contains(&agents)
        && grid.width().max(grid.height()) as usize <= SIDE
        && instance.rules() == Rules::default()
        && instance.is_plain()
}

/// The solver of instances for which [`is_tuned_for`] holds. It keeps its tables between mazes, as
/// fresh pages would cost more than the search.
pub(crate) struct Tuned {
    pub(super) level: Level,
    table: PairTable,
    beam: Beam,
    cube: Cube,
}

impl Default for Tuned {
    fn default() -> Self {
        let (table, beam, cube) = Default::default();
        Self { level: Level::new(), table, beam, cube }
    }
}

impl Tuned {
    pub fn solve(&mut self, instance: &Instance, budget: &Budget) -> Outcome<Plan> {
        let mut found = Found { lower_bound: 0, paths: Some(Vec::new()) };
        match run::solve(self, instance, budget, &mut found) {
            Ok(true) => Outcome::from_bounds(found.paths.map(Plan::new), found.lower_bound, None),
            Ok(false) => Outcome::Unsolvable,
            Err(stop) => Outcome::from_bounds(None, found.lower_bound, Some(stop)),
        }
    }

    /// The least makespan, or `None` if there is no plan. It spares the memory that a plan takes.
    pub fn fewest_steps(
        &mut self,
        instance: &Instance,
        budget: &Budget,
    ) -> Result<Option<u32>, Stop> {
        let mut found = Found { lower_bound: 0, paths: None };
        Ok(run::solve(self, instance, budget, &mut found)?.then_some(found.lower_bound))
    }
}
