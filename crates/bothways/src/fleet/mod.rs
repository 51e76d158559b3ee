//! Fleets: agents that all move at once, each to its own goal, in the fewest steps.

mod advice;
mod board;
mod bounds;
mod campaign;
mod check;
mod instance;
mod plan;
mod plans;
mod proof;
mod rules;
mod solution;
mod solve;
mod standing;
pub(crate) mod team;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub use check::{Fault, ProofCheck, ProofFault, check_plan, check_proof};
pub use instance::{Agent, End, Instance, InstanceError};
pub use plan::Plan;
pub use proof::Proof;
pub use rules::Rules;
pub use solution::Solution;
pub use solve::solve;
