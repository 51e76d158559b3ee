//! An exact planner for pieces on a board: the shortest plan, and a proof that none is shorter.

pub mod fleet;
mod grid;
mod options;

pub use bothways_search::{Cancel, Limits, Observer, Outcome, Progress, Status, Stop};
pub use grid::{Cell, Grid, GridError};
pub use options::{Engine, Options};
