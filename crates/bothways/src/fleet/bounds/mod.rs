//! Lower bounds on the makespan above the longest single trip, and proofs that there is no plan.
//!
//! Each module states the rules and jobs under which its argument holds. To all of them a fixed agent
//! is a wall, and an agent with a list of goals may end anywhere.

mod blanks;
mod bottleneck;
mod corridor;
mod gallop;
mod subgroups;
#[cfg(test)]
mod tests;

pub use blanks::count_blanks;
pub use bottleneck::Bottlenecks;
pub use corridor::Corridor;
pub use subgroups::Subgroups;
