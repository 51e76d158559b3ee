//! Prioritised planning: agents are routed one at a time, each around those before it.
//!
//! After Silver, "Cooperative pathfinding", 2005. A [`Pass`] routes the fleet by [`sipp`] over a table
//! of [`reservations`], in an [`ordering`] that suits the traffic. [`polish()`] does the same to a
//! finished plan. It is quick and incomplete, and proves nothing.

mod booking;
mod buckets;
mod loops;
mod ordering;
mod pass;
mod patience;
mod polish;
mod reservations;
mod sipp;
#[cfg(test)]
mod tests;

pub use loops::drop_loops;
pub use pass::{PartialPlan, Pass};
pub use polish::{polish, polish_some};
pub use reservations::Reservations;
