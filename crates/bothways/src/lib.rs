//! An exact planner for pieces on a board: the shortest plan, and a proof that none is shorter.

pub mod fleet;
pub mod formats;
mod grid;
pub mod hop;
mod options;
mod report;

pub use bothways_search::{Cancel, Limits, Observer, Outcome, Progress, Status, Stop};
pub use grid::{Cell, Grid, GridError};
pub use options::{Engine, Options};
pub use report::Report;
