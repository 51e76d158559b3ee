//! Readers and writers of instances, plans and results. They know no solver.
//!
//! Each format has a module that works on text. [`load_fleet`] and its like read files, and
//! [`Output`] saves a [`Report`](crate::Report) in the format that an extension names.

pub mod boards;
mod destination;
mod draft;
mod drawing;
mod error;
pub mod hop;
pub mod json;
mod load;
pub mod maze;
pub mod movingai;
mod output;
pub mod plan;
mod problem;
pub mod rows;
mod sink;
pub(crate) mod spreadsheet;
mod text;
pub mod yaml;

pub use destination::{Destination, OutputError};
pub use draft::check_name;
pub use error::InputError;
pub use load::{Origin, load_fleet, load_hop, load_plan, load_result};
pub use output::{Format, Output};
pub use problem::{save_fleet, save_hop};
pub use text::{Line, Lines, MAX_FILE_BYTES, decode, read_file, read_stream};
