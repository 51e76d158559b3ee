//! An exact planner for pieces on a board: the shortest plan, and a proof that none is shorter.
//!
//! | Module | For |
//! | --- | --- |
//! | [`fleet`] | Agents that all move at once, each to its own goal: [`fleet::solve`] |
//! | [`hop`] | Identical pieces that step and jump: [`hop::solve`] |
//! | [`formats`], [`render`] | Reading and writing files, and drawing plans |
//! | [`contest`], [`generate`], [`sweep`] | Contest input, new instances, and many runs into one table |
//!
//! A solver takes [`Options`] and returns an [`Outcome`] with its proof. A [`Report`] pairs that with
//! the problem, to be saved or drawn, and a [`Claim`] is a saved one that is yet to be checked.
//!
//! ```
//! use bothways::{Options, Status, fleet, formats};
//!
//! let instance = formats::maze::parse("a.B.b\n##.#A", fleet::Rules::default())?;
//! let solution = fleet::solve(&instance, &Options::default());
//!
//! assert_eq!(solution.outcome.status(), Status::Optimal);
//! println!("{}", solution.proof.explain(&instance));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claim;
pub mod contest;
pub mod fleet;
pub mod formats;
pub mod generate;
mod grid;
pub mod hop;
mod options;
pub mod render;
mod report;
pub mod sweep;

pub use bothways_search::{Cancel, Limits, Observer, Outcome, Progress, Status, Stop};
pub use claim::{Claim, Rejection};
pub use grid::{Cell, Grid, GridError};
pub use options::{Engine, Options};
pub use report::Report;
