//! Readers and writers of text in memory, one module a format. [`files`](crate::files) picks among
//! them.
//!
//! Bad input is an [`InputError`] with its line and cause.

pub mod boards;
mod draft;
mod drawing;
mod error;
pub mod hop;
pub mod json;
mod lines;
pub mod maze;
pub mod movingai;
mod names;
mod origin;
mod pattern;
pub mod plan;
pub mod rows;
mod settings;
pub(crate) mod spreadsheet;
pub mod yaml;

pub(crate) use draft::Draft;
pub use error::InputError;
pub(crate) use lines::{Line, Lines};
pub use names::{NameError, check_names};
pub use origin::Origin;
pub use settings::parse_size;
