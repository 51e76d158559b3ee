//! Checkers of plans and proofs. They share no code with the solvers, so that a mistake in a
//! solver cannot vouch for itself. The one exception is a search too large for plain code, which
//! the solver repeats; [`ProofCheck`] tells the two apart.

mod plan;
mod proof;

pub use plan::{Fault, check_plan};
pub(super) use proof::obstacle;
pub use proof::{ProofCheck, ProofFault, check_proof, check_proof_within};
