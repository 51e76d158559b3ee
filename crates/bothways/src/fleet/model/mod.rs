//! What users state and what they get back.

mod instance;
mod plan;
mod rules;
mod solution;

pub use instance::{Agent, End, Instance, InstanceError};
pub use plan::Plan;
pub(super) use plan::place_at;
pub(super) use rules::Move;
pub use rules::Rules;
pub use solution::Solution;
