//! Lower bounds above the longest single trip, and proofs that there is no plan.
//!
//! Each module states the rules under which its argument holds.

mod bottleneck;
mod corridor;
mod cuts;
mod encoding;
mod gallop;
mod groups;
mod one_lane;
pub mod order;
mod prover;
mod sat;
#[cfg(test)]
mod tests;
mod travellers;
mod turns;

pub use prover::Prover;
