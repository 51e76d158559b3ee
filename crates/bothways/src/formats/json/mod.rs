//! The JSON result: a [`Report`] with its instance and rules, complete in itself.
//! [`Format::Json`](crate::files::Format::Json) writes it.

mod agents;
mod dependencies;
mod fields;
mod finding;
mod read;
mod write;

pub use dependencies::write_dependencies;
pub use finding::describe_check;
pub use read::parse;
pub(crate) use read::{parse_initial, parse_plan};
pub(crate) use write::write;

use crate::fleet::{Objective, Proof};
use crate::{Report, Stop};

/// The newest version of the layout. Fields may be added within a version, but never changed or removed.
const FORMAT: u32 = 2;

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

/// The oldest format that holds `report`, so that a reader of format 1 refuses what it would misjudge.
fn format_of(report: &Report) -> u32 {
    use Proof::{Bottleneck, Corridor, CutOff, Distance, Exhausted, Order, Search, Trivial};
    let Report::Fleet(instance, solution) = report else { return 1 };
    let is_first_kind = matches!(
        solution.proof,
        Trivial
            | Distance { .. }
            | Bottleneck { .. }
            | Corridor { .. }
            | Search { .. }
            | CutOff { .. }
            | Order { .. }
            | Exhausted { .. }
    );
    let is_first_problem = instance.is_plain() && instance.rules().rotations;
    if is_first_kind && is_first_problem && solution.objective == Objective::Makespan {
        1
    } else {
        2
    }
}
