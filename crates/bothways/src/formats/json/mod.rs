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

/// What the field `stopped_by` calls a reason to stop.
pub fn stop_name(stop: Stop) -> Option<&'static str> {
    STOPS.iter().find(|(known, _)| *known == stop).map(|&(_, name)| name)
}
