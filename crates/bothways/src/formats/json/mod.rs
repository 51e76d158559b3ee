//! The JSON result: a [`Report`](crate::Report) with its instance and rules, complete in itself.
//! [`Format::Json`](crate::files::Format::Json) writes it.

mod fields;
mod finding;
mod read;
mod write;

pub use finding::describe_check;
pub use read::parse;
pub(crate) use read::parse_plan;
use serde::{Deserialize, Serialize};
pub(crate) use write::write;

use crate::{Cell, Stop};

/// The version of the layout. Fields may be added within a version, but never changed or removed.
const FORMAT: u32 = 1;

const STOPS: [Stop; 5] = [Stop::Time, Stop::Memory, Stop::Depth, Stop::Effort, Stop::Cancelled];

/// What the field `stopped_by` calls a reason to stop.
pub fn stop_name(stop: Stop) -> &'static str {
    match stop {
        Stop::Time => "time_limit",
        Stop::Memory => "memory_limit",
        Stop::Depth => "max_steps",
        Stop::Effort => "effort_limit",
        Stop::Cancelled => "cancelled",
    }
}

/// An item of `agents`. An unknown key may be a constraint, so it is refused.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    start: Cell,
    goal: Cell,
}
