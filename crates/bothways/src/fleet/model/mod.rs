//! What users state and what they get back.

mod agent;
mod instance;
mod objective;
mod plan;
mod price_table;
mod rules;
mod solution;

pub use agent::{Agent, Goal};
pub use instance::{End, Instance, InstanceError};
pub use objective::Objective;
pub use plan::Plan;
pub(super) use plan::place_at;
pub use price_table::PriceTable;
pub(super) use rules::Move;
pub use rules::Rules;
pub use solution::Solution;
