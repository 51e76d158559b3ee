//! Where an agent can get to, when there are blanks enough for agents to pass each other somewhere.
//!
//! Agents pass at *hubs*: junctions, and rooms with a ring. Hubs are joined in a tree by *passages*,
//! which are runs of bridges. To use a hub, an agent needs a blank on that side for each step of the
//! way, and one more to step aside into, unless the hub is a room whose rings rotate. An agent that can
//! use no hub is trapped in its passage, and keeps its rank there.

use super::Trip;
use super::tree::{Components, Node, Tree};

/// What no move changes about an agent. Agents with the same range can take each other's places.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Range {
    /// The hubs between which agents can travel, by their first node.
    Hubs(Node),
    /// A passage by its index, and a number that tells how many agents are on either side.
    Trapped { passage: usize, rank: usize },
}

/// The nodes `first..=last`, each with the bridge to its parent.
#[derive(Clone, Copy)]
struct Passage {
    first: Node,
    last: Node,
}

pub struct Passages<'a> {
    tree: &'a Tree<'a>,
    rooms: Components,
    blanks: usize,
    rings_rotate: bool,
    /// In preorder.
    passages: Vec<Passage>,
    /// For the first node of each hub, the first node of all the hubs in its range.
    ranges: Vec<Node>,
}

impl<'a> Passages<'a> {
    pub fn new(tree: &'a Tree, blanks: usize, rings_rotate: bool) -> Self {
        let (rooms, ranges) = (tree.rooms(), vec![0; tree.len()]);
        let mut this = Self { tree, rooms, blanks, rings_rotate, passages: Vec::new(), ranges };
        let mut first = 1;
        for last in (1..tree.len()).filter(|&node| tree.hangs_by_bridge(node)) {
            if this.spare_blanks(tree.parent(last)).is_some() {
                first = last;
            }
            if this.spare_blanks(last).is_none() && tree.degree(last) == 2 {
                continue;
            }
            let top = tree.parent(first);
            let spares = this.spare_blanks(top).zip(this.spare_blanks(last));
            let length = last + 1 - first;
            let is_open = spares.is_some_and(|(upper, lower)| upper + length + lower <= blanks);
            this.ranges[last] = if is_open { this.ranges[this.rooms.of[top]] } else { last };
            this.passages.push(Passage { first, last });
        }
        this
    }

    /// An agent whose range differs between start and goal, and the ends of a passage that stops it.
    pub fn barrier(&self, trips: &[Trip]) -> Option<(usize, [Node; 2])> {
        let below = [0, 1].map(|end| self.blanks_below(trips.iter().map(|trip| trip.ends[end])));
        trips.iter().find_map(|trip| {
            let passage = match [0, 1].map(|end| self.range(trip.ends[end], &below[end])) {
                [from, to] if from == to => return None,
                [Range::Trapped { passage, .. }, _] | [_, Range::Trapped { passage, .. }] => {
                    passage
                }
                [Range::Hubs(from), Range::Hubs(to)] => self.passage_above(from.max(to)),
            };
            let Passage { first, last } = self.passages[passage];
            Some((trip.agent, [self.tree.parent(first), last]))
        })
    }

    /// The blanks that an agent on `node` needs in order to use the hub there; `None` if it is no hub.
    fn spare_blanks(&self, node: Node) -> Option<usize> {
        match self.rooms.rings[self.rooms.of[node]] {
            0 => (self.tree.degree(node) > 2).then_some(1),
            _ => Some(usize::from(!self.rings_rotate)),
        }
    }

    /// The passage with the bridge from `node` to its parent.
    fn passage_above(&self, node: Node) -> usize {
        self.passages.partition_point(|passage| passage.last < node)
    }

    /// The blanks in each node's subtree, when agents hold the nodes `held`.
    fn blanks_below(&self, held: impl Iterator<Item = Node>) -> Vec<u32> {
        let mut below = vec![1; self.tree.len()];
        held.for_each(|node| below[node] = 0);
        (1..self.tree.len()).rev().for_each(|node| below[self.tree.parent(node)] += below[node]);
        below
    }

    fn range(&self, node: Node, below: &[u32]) -> Range {
        let tree = self.tree;
        let hubs = |hub: Node| Range::Hubs(self.ranges[self.rooms.of[hub]]);
        let has_all_blanks = |&child: &Node| {
            child > node && tree.hangs_by_bridge(child) && below[child] as usize == self.blanks
        };
        let mut around =
            tree.graph.neighbours(tree.vertex(node)).filter_map(|next| tree.node(next));
        // An agent on a hub with all the blanks down one passage is only at the end of that passage.
        let bridge = match self.spare_blanks(node) {
            Some(0) => None,
            None if node != 0 => Some(node),
            _ if tree.hangs_by_bridge(node) && below[node] == 0 => Some(node),
            _ => around.find(has_all_blanks),
        };
        let Some(bridge) = bridge else { return hubs(node) };
        let passage = self.passage_above(bridge);
        let Passage { first, last } = self.passages[passage];
        let steps_up = (node + 1).saturating_sub(first);
        let (steps_down, blanks_down) = (last + 1 - first - steps_up, below[node] as usize);
        let up = (tree.parent(first), steps_up, self.blanks - blanks_down);
        let usable =
            [up, (last, steps_down, blanks_down)].into_iter().find(|&(hub, steps, blanks)| {
                self.spare_blanks(hub).is_some_and(|spare| steps + spare <= blanks)
            });
        usable
            .map_or(Range::Trapped { passage, rank: steps_up + blanks_down }, |(hub, ..)| hubs(hub))
    }
}
