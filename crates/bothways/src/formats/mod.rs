//! Readers and writers of text in memory, one module a format. [`files`](crate::files) picks among
//! them.
//!
//! # Errors
//!
//! Every reader fails on bad input with an [`InputError`] that has its line and cause. A writer
//! fails if its stream does, or if the format cannot hold what it is given.

pub mod boards;
mod draft;
mod drawing;
mod error;
pub mod floor;
mod frame;
pub mod hop;
mod jobs;
pub mod json;
mod lines;
pub mod maze;
pub mod movingai;
mod names;
mod origin;
mod pattern;
pub mod plan;
pub mod robots;
pub mod rows;
mod settings;
pub(crate) mod spreadsheet;
mod tally;
pub mod yaml;

pub(crate) use draft::Draft;
pub use error::{InputError, Remedy};
pub use frame::Frame;
pub use jobs::{GoalKeys, GoalLists, inversion_hint};
pub(crate) use lines::{Line, Lines};
pub use names::{NameError, check_names};
pub use origin::Origin;
pub use settings::{parse_gap, parse_size};
