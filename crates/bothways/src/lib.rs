//! An exact planner for pieces on a board: the shortest plan, and a proof that none is shorter.

mod claim;
pub mod contest;
pub mod fleet;
pub mod formats;
pub mod generate;
mod grid;
pub mod hop;
mod options;
pub mod render;
mod report;
pub mod sweep;

pub use bothways_search::{Cancel, Limits, Observer, Outcome, Progress, Status, Stop};
pub use claim::{Claim, Rejection};
pub use grid::{Cell, Grid, GridError};
pub use options::{Engine, Options};
pub use report::Report;
