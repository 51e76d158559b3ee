//! Ways to find plans. None of them proves anything.

mod intervals;
pub mod priority;
mod timetable;
