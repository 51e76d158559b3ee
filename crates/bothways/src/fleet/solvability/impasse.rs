//! The reasons for which a fleet has no plan, though each agent alone could reach its goal.

use serde::{Deserialize, Serialize};

use crate::Cell;

/// Why agents cannot get round each other. Agents are given by index.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Impasse {
    /// Agents that may not rotate fill their part of the board, so none of them can move.
    Full {
        /// One of them that is not on its goal.
        agent: usize,
    },
    /// An agent would have to get past others in a passage with no way round, and there are too few
    /// empty cells for it to reach a place where they could pass.
    Passage {
        /// The agent.
        agent: usize,
        /// The ends of the passage, which are the same cell if it is a doorway.
        ends: [Cell; 2],
    },
    /// Agents that cannot leave a ring would have to change their order round it.
    Ring {
        /// Three whose goals lie the other way round.
        agents: [usize; 3],
        /// The ring, in order.
        cells: Vec<Cell>,
    },
    /// With one empty cell and no rotations, the agents of a room can only make even permutations, as
    /// in the 15 puzzle, and their goals are an odd one.
    Parity {
        /// One of those agents.
        agent: usize,
        /// With the empty cell here, the permutation is that of all agents on the same side of it.
        cell: Cell,
    },
}

impl Impasse {
    /// The agents that it names.
    pub fn agents(&self) -> &[usize] {
        match self {
            Self::Full { agent } | Self::Passage { agent, .. } | Self::Parity { agent, .. } => {
                std::slice::from_ref(agent)
            }
            Self::Ring { agents, .. } => agents,
        }
    }

    /// The cells that it names.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Passage { ends, .. } => ends,
            Self::Ring { cells, .. } => cells,
            Self::Parity { cell, .. } => std::slice::from_ref(cell),
            Self::Full { .. } => &[],
        }
    }

    /// The reason in plain words, where `who` names its agents.
    pub(in crate::fleet) fn explain(&self, who: &str) -> String {
        match self {
            Self::Full { .. } => {
                format!("{who} can never move, since no cell in its reach is empty")
            }
            Self::Passage { ends: [from, to], .. } => {
                let place = match from == to {
                    true => format!("at {from}"),
                    false => format!("between {from} and {to}"),
                };
                format!("too few cells are empty for {who} to get past the others {place}")
            }
            Self::Ring { .. } => format!("{who} cannot change their order round their ring"),
            Self::Parity { .. } => format!(
                "the goals of {who} and the others in its room are an odd permutation, which one empty cell cannot make"
            ),
        }
    }
}
