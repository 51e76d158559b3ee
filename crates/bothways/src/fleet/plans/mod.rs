//! Ways to find plans. None of them proves anything.
//!
//! - [`Pass`] routes agents one after another, by a sparse search ([`intervals`]) of a [`timetable`].
//!   So does [`polish()`], on a finished plan.
//! - [`first_plan`] finds some plan quickly, by [`pushing`].
//! - [`descent`] runs [`negotiation`] at ever shorter horizons. That has a [`rerouter`] change paths in
//!   the [`traffic`], by a dense search ([`router`]) of the [`slots`].
//! - [`Planner`] decides which of them goes when.

mod buckets;
mod descent;
mod draft;
mod first_plan;
mod intervals;
mod kernel;
mod negotiation;
mod pass;
mod patience;
mod planner;
mod polish;
mod pushing;
mod region;
mod rerouter;
mod router;
mod scars;
mod slots;
mod surroundings;
mod tariff;
#[cfg(test)]
mod tests;
mod timetable;
mod traffic;

pub use draft::Draft;
pub use pass::Pass;
pub use planner::Planner;
pub use polish::polish;
