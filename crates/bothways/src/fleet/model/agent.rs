//! One member of a fleet, and what it has to do.

use std::sync::Arc;

use crate::Cell;

/// One member of a fleet.
///
/// ```
/// use bothways::fleet::{Agent, Goal};
///
/// let picker = Agent::new((0, 0), (0, 2)).named("picker").via([(6, 0)]);
/// let thirsty = Agent::new((1, 0), Goal::any_of([(6, 1), (6, 2)]));
/// let (idle, broken) = (Agent::new((3, 0), Goal::Anywhere), Agent::new((5, 2), Goal::Fixed));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Agent {
    /// What the input called it. An agent without a name goes by its index.
    pub name: Option<String>,
    /// Where it stands at step 0.
    pub start: Cell,
    /// Cells to stand on, in this order, before the goal counts.
    pub via: Vec<Cell>,
    /// Where it must end.
    pub goal: Goal,
}

/// Where an agent must end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// On this cell.
    At(Cell),
    /// On one of these cells. As many agents with such a list must do so as a maximum matching to the
    /// cells that are nobody's own goal allows, and the others end anywhere.
    AnyOf(Arc<[Cell]>),
    /// Anywhere: it moves only to make way, or to visit its `via` cells.
    Anywhere,
    /// On its start: it never moves.
    Fixed,
}

impl Agent {
    /// An agent without a name.
    pub fn new(start: impl Into<Cell>, goal: impl Into<Goal>) -> Self {
        Self { name: None, start: start.into(), via: Vec::new(), goal: goal.into() }
    }

    /// The same agent with a name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The same agent with these cells to visit on its way.
    #[must_use]
    pub fn via(self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { via: cells.into_iter().map(Into::into).collect(), ..self }
    }

    /// Whether it only has to get to one cell.
    pub fn is_plain(&self) -> bool {
        self.via.is_empty() && matches!(self.goal, Goal::At(_))
    }

    /// The last cell that it is bound to visit: its one goal, or else its last `via` cell or its start.
    pub fn destination(&self) -> Cell {
        self.goal.cell().or(self.via.last().copied()).unwrap_or(self.start)
    }
}

impl Goal {
    /// One of `cells`, or anywhere if there are none. Clones share the list.
    pub fn any_of(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        let cells: Arc<[Cell]> = cells.into_iter().map(Into::into).collect();
        if cells.is_empty() { Self::Anywhere } else { Self::AnyOf(cells) }
    }

    /// The cell of [`Goal::At`].
    pub fn cell(&self) -> Option<Cell> {
        if let Self::At(cell) = self { Some(*cell) } else { None }
    }

    /// Whether it is a list of goals.
    pub(crate) fn is_list(&self) -> bool {
        matches!(self, Self::AnyOf(_))
    }

    /// The cells that it names.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::At(cell) => std::slice::from_ref(cell),
            Self::AnyOf(cells) => cells,
            Self::Anywhere | Self::Fixed => &[],
        }
    }
}

impl From<Cell> for Goal {
    fn from(cell: Cell) -> Self {
        Self::At(cell)
    }
}

impl From<(u32, u32)> for Goal {
    fn from(cell: (u32, u32)) -> Self {
        Self::At(cell.into())
    }
}
