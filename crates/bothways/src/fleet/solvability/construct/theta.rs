//! A ring with an ear, which is the least that lets agents pass where blanks are too few for a junction.

use super::board::{Board, reversed};
use crate::fleet::graph::Vertex;

/// A ring, and an ear from `ring[0]` to `ring[fork]`. If `fork` is 0, the two make a figure of eight.
pub struct Theta {
    pub ring: Vec<Vertex>,
    pub fork: usize,
    /// Without its ends.
    pub ear: Vec<Vertex>,
}

impl Theta {
    /// `None` for a bare ring. A figure of eight will do only where rings rotate.
    pub fn on(board: &Board, mut ring: Vec<Vertex>) -> Option<Self> {
        let mut sorted = ring.clone();
        sorted.sort_unstable();
        let on_ring = |vertex| sorted.binary_search(&vertex).is_ok();
        let ear_from = |index: usize| {
            let [before, root, after] =
                [ring.len() - 1, 0, 1].map(|offset| ring[(index + offset) % ring.len()]);
            let exits =
                || board.graph.neighbours(root).filter(|&next| next != before && next != after);
            let open = |vertex| vertex != root;
            let theta = exits().find_map(|exit| board.route(exit, open, on_ring));
            theta.or_else(|| {
                let (exit, entry) =
                    exits().next().zip(exits().nth(1)).filter(|_| board.rings_rotate)?;
                Some([board.route(exit, open, |end| end == entry)?, vec![root]].concat())
            })
        };
        let (index, mut ear) = (0..ring.len()).find_map(|index| Some((index, ear_from(index)?)))?;
        ring.rotate_left(index);
        let end = ear.pop()?;
        Some(Self { fork: ring.iter().position(|&vertex| vertex == end)?, ring, ear })
    }

    /// The two other rings. Each runs from `ring[0]` along one arc, and back by the ear.
    pub fn rings_by_ear(&self) -> [Vec<Vertex>; 2] {
        let arcs =
            [&self.ring[..=self.fork], &reversed(&self.ring)[..=self.ring.len() - self.fork]];
        arcs.map(|arc| arc.iter().chain(self.ear.iter().rev()).copied().collect())
    }
}

/// The shorter way to turn a `ring` forward by `steps` of `period`: the ring, as often as it takes.
pub fn shorter_way(ring: &[Vertex], steps: usize, period: usize) -> (Vec<Vertex>, usize) {
    let steps = steps % period;
    if 2 * steps <= period { (ring.to_vec(), steps) } else { (reversed(ring), period - steps) }
}

/// Swaps the agents on two adjacent vertices by rotations alone, and leaves all others as they were.
pub fn swap(board: &mut Board, [one, other]: [Vertex; 2]) -> Option<()> {
    let closes_ring = |end| end != other && board.are_adjacent(end, one);
    let ring = [vec![one], board.route(other, |vertex| vertex != one, closes_ring)?].concat();
    let theta = Theta::on(board, ring)?;
    let (ring, length) = (&theta.ring, theta.ring.len());
    // Each manoeuvre swaps the agents on `ring[site]` and the next vertex.
    let site = if theta.fork == 0 { 1 } else { theta.fork - 1 };
    let setup = board.mark();
    let index = ring.iter().position(|&vertex| vertex == one)?;
    let (way, turns) = shorter_way(ring, site + length - index, length);
    (0..turns).for_each(|_| board.turn(&way));
    board.conjugate(setup, |board| {
        if theta.fork == 0 {
            return swap_on_eight(board, &theta);
        }
        // Turning the two inner rings is turning the outer one, except that it skips the fork.
        let [outer, inner] = theta.rings_by_ear();
        [ring, &inner, &reversed(&outer)].into_iter().for_each(|ring| board.turn(ring));
    });
    Some(())
}

/// The ear turns to and fro, and so hands each agent of the ring but one to the place behind it.
fn swap_on_eight(board: &mut Board, Theta { ring, ear, .. }: &Theta) {
    let ear = [&ring[..1], ear].concat();
    let ways = [reversed(&ear), ear];
    for index in 0..ring.len() {
        board.turn(&ways[index % 2]);
        board.turn(ring);
        if index + 2 == ring.len() {
            board.turn(ring);
        }
    }
}
