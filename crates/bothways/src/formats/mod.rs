//! Readers and writers of instances, plans and results. They know no solver.
//!
//! Each format has a module that works on text; [`load_fleet`] and its like work on files.

mod draft;
mod drawing;
mod error;
pub mod json;
mod load;
pub mod maze;
pub mod movingai;
mod sink;
mod text;

pub use error::InputError;
pub use load::{Origin, load_fleet};
pub use text::{Line, Lines, MAX_FILE_BYTES, decode, read_file, read_stream};
