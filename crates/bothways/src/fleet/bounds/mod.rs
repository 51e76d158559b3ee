//! Lower bounds on the makespan above the longest single trip, and proofs that there is no plan.
//!
//! Each module states the rules under which its argument holds.

mod bottleneck;
mod corridor;
mod gallop;
mod subgroups;
#[cfg(test)]
mod tests;

pub use bottleneck::Bottlenecks;
pub use corridor::Corridor;
pub use subgroups::Subgroups;
