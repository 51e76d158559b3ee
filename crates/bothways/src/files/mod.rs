//! Loads files in whichever format they have, and saves them in the one that their extension names.
//!
//! | To | Call |
//! | --- | --- |
//! | Read a fleet or a hop puzzle | [`load_fleet`] or a [`Loader`], [`load_hop`] |
//! | Read a map, an image or a sheet without agents | [`load_floor`] |
//! | Read any tool's plan | [`load_plan`]; [`load_initial`] to plan again from it |
//! | Read a saved result | [`load_result`] |
//! | Write a result | [`Report::save`](crate::Report::save); [`Output`] to try the path first, or [`Format`] for a stream |
//! | Write a problem | [`save_fleet`], [`save_hop`] |
//!
//! A file is replaced whole or not at all. The [crate's front page](crate) has examples, and
//! [`formats`](crate::formats) reads and writes text in memory.

mod destination;
mod extension;
mod fleet;
mod floor;
mod load;
mod output;
mod problem;
mod text;

pub use destination::{Destination, OutputError};
pub use fleet::{Loader, load_fleet};
pub use floor::load_floor;
pub use load::{load_hop, load_initial, load_map, load_plan, load_result};
pub use output::{Format, Output};
pub use problem::{save_fleet, save_hop};
pub use text::{read_file, read_stream};
