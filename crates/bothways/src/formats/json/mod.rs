//! The JSON result: a [`Report`](crate::Report) with its instance and rules, complete in itself.

mod read;
mod write;

pub use read::parse;
pub(crate) use read::parse_paths;
pub use write::write;

use crate::Stop;

/// The version of the layout. Fields may be added within a version, but never changed or removed.
const FORMAT: u32 = 1;

const STOPS: [(Stop, &str); 5] = [
    (Stop::Time, "time_limit"),
    (Stop::Memory, "memory_limit"),
    (Stop::Depth, "max_steps"),
    (Stop::Effort, "effort_limit"),
    (Stop::Cancelled, "cancelled"),
];
