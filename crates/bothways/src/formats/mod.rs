//! Readers and writers of problems, plans and results.
//!
//! | To | In a file | In memory |
//! | --- | --- | --- |
//! | Read a fleet | [`load_fleet`] | [`maze`], [`movingai`], [`yaml`] |
//! | Read a hop puzzle | [`load_hop`] | [`hop`] |
//! | Read any tool's plan | [`load_plan`] | [`plan`] |
//! | Read a saved result | [`load_result`] | [`json`] |
//! | Write a result | [`Output`] | [`Format`], [`boards`] |
//! | Write a problem | [`save_fleet`], [`save_hop`] | The module that reads it |
//!
//! Bad input is an [`InputError`] with its file, line and cause. A file is replaced whole or not at
//! all. The [crate's front page](crate) has examples.

pub mod boards;
mod destination;
mod draft;
mod drawing;
mod error;
pub mod hop;
pub mod json;
mod lines;
mod load;
pub mod maze;
pub mod movingai;
mod names;
mod output;
mod pattern;
pub mod plan;
mod problem;
pub mod rows;
mod settings;
pub(crate) mod spreadsheet;
mod text;
pub mod yaml;

pub use destination::{Destination, OutputError};
pub use error::InputError;
pub(crate) use lines::{Line, Lines};
pub use load::{Origin, load_fleet, load_hop, load_map, load_plan, load_result};
pub use names::{NameError, check_names};
pub use output::{Format, Output};
pub use problem::{save_fleet, save_hop};
pub use settings::parse_size;
pub use text::{read_file, read_stream};
