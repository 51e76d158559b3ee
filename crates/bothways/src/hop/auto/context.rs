//! What is worked out once for a puzzle.

use super::symmetry::Symmetries;
use crate::hop::bound::Bounds;
use crate::hop::moves::Moves;

/// The tables that all searches of one puzzle share.
pub struct Context<'a, const WORDS: usize> {
    pub moves: &'a Moves<'a, WORDS>,
    pub symmetries: Symmetries<WORDS>,
    /// For each side, towards its far end.
    pub bounds: [Bounds<WORDS>; 2],
}
