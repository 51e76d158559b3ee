//! Hop puzzles: identical pieces that step and jump, one at a time, as in Halma.
//!
//! ```
//! use bothways::hop::{self, Puzzle, Rules};
//! use bothways::{Cell, Grid, Options, Status};
//!
//! let row = Grid::from_fn(6, 1, |_| true)?;
//! let cells = |columns: [u32; 2]| columns.map(|x| Cell::new(x, 0)).to_vec();
//! let puzzle = Puzzle::new(row, cells([0, 1]), cells([4, 5]), Rules::default())?;
//!
//! let solution = hop::solve(&puzzle, &Options::default());
//! assert_eq!(solution.outcome.status(), Status::Optimal);
//! assert_eq!(solution.outcome.plan().unwrap().moves().len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod auto;
mod board;
mod bound;
mod cell_set;
mod check;
mod findings;
mod first_plan;
mod moves;
mod plan;
mod proof;
mod puzzle;
mod route;
mod rules;
pub(crate) mod solitaire;
mod solution;
mod solve;
#[cfg(test)]
pub(crate) mod tests;

pub use check::{Fault, check_plan};
pub use plan::Plan;
pub use proof::Proof;
pub use puzzle::{Puzzle, PuzzleError};
pub use rules::{Directions, Rules};
pub use solution::Solution;
pub use solve::solve;
pub(crate) use solve::solve_within;
