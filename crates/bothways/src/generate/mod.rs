//! Seeded makers of solvable instances.
//!
//! Those that search take [`Options`] for the seed, and for limits that hold for each puzzle. The
//! same request and seed give the same result in one version of this crate: a limit can end the work
//! with an error, but never changes the result.
//!
//! ```
//! use bothways::generate::{self, Mazes};
//! use bothways::{Options, fleet::Rules};
//!
//! let mazes = Mazes { width: 8, height: 8, agents: 3, steps: Some(20), is_hard: true };
//! let puzzle = generate::maze(&mazes, Rules::default(), &Options::default())?;
//! assert_eq!(puzzle.makespan, 20);
//! assert!(puzzle.longest_trip <= 10);
//! # Ok::<(), generate::GenerateError>(())
//! ```

mod climb;
mod contest;
mod floor;
mod hop;
mod layout;
mod maze;
mod parts;
mod random;
mod scenario;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use self::contest::random_position;
pub use self::contest::{TestFile, halloween, solitaire};
pub use self::floor::{Warehouse, floor};
pub use self::hop::{HopPuzzles, hop};
pub use self::maze::{MazePuzzle, Mazes, maze};
pub use self::scenario::{map, scenario};
#[cfg(doc)]
use crate::Options;
use crate::{GridError, Stop};

/// Why nothing was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The request cannot be met, or is past a limit.
    #[error("{0}")]
    Request(String),
    /// The search for a puzzle gave up. One may exist all the same.
    #[error("no such puzzle was found; try another seed, size or length")]
    NotFound,
    /// A limit of the options came first.
    #[error("no such puzzle was found before {0}")]
    Stopped(#[from] Stop),
}

impl From<GridError> for GenerateError {
    fn from(error: GridError) -> Self {
        Self::Request(error.to_string())
    }
}

/// Refuses a request unless `value`, which the message calls `what`, is within `range`.
fn require(
    what: &str,
    value: usize,
    range: std::ops::RangeInclusive<usize>,
) -> Result<(), GenerateError> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(GenerateError::Request(format!("{what} must be from {least} to {most}, not {value}")))
}
