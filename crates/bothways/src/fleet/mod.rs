//! Fleets: agents that all move at once without colliding (multi-agent path finding).
//!
//! | Step | Type or call |
//! | --- | --- |
//! | State the problem | An [`Instance`] of a [`Grid`](crate::Grid), [`Agent`]s and [`Rules`] |
//! | Solve it | [`solve`], within the limits of its [`Options`](crate::Options) |
//! | Read the answer | A [`Solution`]: the best [`Plan`], a lower bound, and the [`Proof`] of that bound |
//! | Plan again, or run late robots | [`replan`] from an [`Initial`] plan; the [`Dependencies`] of a plan |
//! | Check any tool's answer | [`check_plan`] and [`check_proof`] |
//!
//! ```
//! use bothways::fleet::{self, Agent, Instance, Rules};
//! use bothways::{Cell, Grid, Options};
//!
//! let grid = Grid::from_fn(3, 2, |_| true)?;
//! let agents = vec![Agent::new((0, 0), (2, 0)), Agent::new((0, 1), (1, 1))];
//! let instance = Instance::new(grid, agents, Rules::default())?;
//!
//! let solution = fleet::solve(&instance, &Options::default());
//! let plan = solution.outcome.plan().expect("there is room to pass");
//! assert_eq!(plan.cell_at(&instance, 0, 1), Some(Cell::new(1, 0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annealing;
mod assignment;
mod bounds;
mod check;
mod graph;
mod hitting_set;
pub(crate) mod joint;
mod lacam;
mod lagrangian;
mod model;
mod negotiation;
mod potential;
mod prioritised;
mod problem;
mod proof;
mod replan;
mod sat;
mod solvability;
mod solve;
#[cfg(test)]
pub(crate) mod testing;

pub use check::{Fault, ProofCheck, ProofFault, check_plan, check_proof, check_proof_within};

pub use model::{
    Agent, End, Goal, Instance, InstanceError, Objective, Plan, PriceTable, Rules, Solution,
};
pub use proof::Proof;
pub use replan::{Action, ActionId, Dependencies, Initial, OtherFloor, replan};
pub use solvability::Impasse;
pub use solve::solve;
pub(crate) use solve::{solve_within, sum_of_distances};
