//! Exact shortest-path search over any state space, under limits, with proven bounds.

mod budget;
mod limits;
mod outcome;

pub use budget::{Budget, Charge};
pub use limits::{Cancel, Limits, Observer, Progress, Stop};
pub use outcome::{Length, Outcome, Status};
