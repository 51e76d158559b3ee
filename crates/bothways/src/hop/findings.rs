//! What every engine returns.

use bothways_search::Stop;

use super::cell_set::CellSet;

/// What an engine knows when it ends.
pub struct Findings<const WORDS: usize> {
    /// The positions of the best plan.
    pub positions: Vec<CellSet<WORDS>>,
    pub lower_bound: u32,
    pub stop: Option<Stop>,
}
