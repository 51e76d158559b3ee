//! What A* knows of a state.

use std::hash::{Hash, Hasher};

/// A state and the best known way to it. Nodes are equal when their states are.
pub struct Node<State> {
    pub state: State,
    pub parent: u32,
    /// Twice the depth, plus 1 until the state has been expanded at that depth.
    pub label: u32,
}

impl<State> Node<State> {
    pub fn depth(&self) -> u32 {
        self.label / 2
    }

    pub fn is_open(&self) -> bool {
        self.label % 2 == 1
    }
}

impl<State: PartialEq> PartialEq for Node<State> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<State: Eq> Eq for Node<State> {}

impl<State: Hash> Hash for Node<State> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}
