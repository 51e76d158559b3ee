//! Fleets: agents that all move at once, each to its own goal, in the fewest steps.

mod check;
mod instance;
mod plan;
mod proof;
mod rules;
mod solution;

pub use check::{Fault, check_plan};
pub use instance::{Agent, End, Instance, InstanceError};
pub use plan::Plan;
pub use proof::Proof;
pub use rules::Rules;
pub use solution::Solution;
