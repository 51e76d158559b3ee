//! The reasons behind lower bounds and unsolvability.

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::Cell;

/// Why no plan is shorter than a bound, or why there is no plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Proof {
    /// The bound is 0, which needs no proof.
    Trivial,
    /// Without chains a move covers two cells at most, however pieces are paired with targets.
    Pairing {
        /// No plan is shorter than this.
        moves: u32,
    },
    /// A move ends beside a cell that was occupied, so the pieces as a group spread by one cell a
    /// move; and it fills only one target.
    Reach {
        /// No plan is shorter than this.
        moves: u32,
    },
    /// A complete search found no shorter plan.
    Search {
        /// No plan is shorter than this.
        moves: u32,
    },
    /// Holes enclose a region whose pieces and targets differ in number.
    CutOff {
        /// A cell of the region.
        cell: Cell,
        /// The pieces in it at the start.
        pieces: u32,
        /// The pieces in it at the goal.
        targets: u32,
    },
}

impl Proof {
    /// The bound that it proves; `None` for a proof that there is no plan.
    pub fn lower_bound(&self) -> Option<u32> {
        match self {
            Self::Trivial => Some(0),
            Self::Pairing { moves } | Self::Reach { moves } | Self::Search { moves } => {
                Some(*moves)
            }
            Self::CutOff { .. } => None,
        }
    }

    /// Whether this kind of argument is sound under `rules`.
    pub(crate) fn applies_under(&self, Rules { directions: _, chains }: Rules) -> bool {
        match self {
            Self::Pairing { .. } => !chains,
            Self::Trivial | Self::Reach { .. } | Self::Search { .. } | Self::CutOff { .. } => true,
        }
    }

    /// The reason in plain words, such as "a complete search finds no plan of fewer than 9 moves".
    pub fn explain(&self) -> String {
        let moves = count(self.lower_bound().unwrap_or(0), "move");
        match self {
            Self::Trivial => format!("no plan has fewer than {moves}"),
            Self::Pairing { .. } => {
                format!(
                    "at two cells a move, any pairing of pieces and targets takes at least {moves}"
                )
            }
            Self::Reach { .. } => format!(
                "a move takes the group one cell further and fills one target at most, \
                 which makes at least {moves}"
            ),
            Self::Search { .. } => format!("a complete search finds no plan of fewer than {moves}"),
            Self::CutOff { cell, pieces, targets } => {
                let (pieces, targets) = (count(*pieces, "piece"), count(*targets, "target"));
                format!("holes cut off the region around {cell}, which has {pieces} but {targets}")
            }
        }
    }
}

fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
