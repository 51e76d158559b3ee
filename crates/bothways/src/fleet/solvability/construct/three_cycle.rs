//! Lets three agents change places with one blank and no rotations, where two alone cannot.
//!
//! The three are brought onto a ring with an ear. The blank waits at the ear's root, and each *lap* that
//! it makes of a ring permutes the agents there. The commutator of two laps moves only three or four
//! agents. Wilson goes on from there case by case; here a short search for the laps does.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::board::{Board, reversed};
use super::theta::{Theta, shorter_way};
use crate::fleet::graph::Vertex;

/// Laps by index. Lap `index ^ 1` undoes lap `index`.
type Word = Vec<usize>;

/// Gives the agent on `from` the place of its neighbour on `to`. That one and a third, which is on a
/// vertex that is `open`, take the other two places; all the rest stay as they were.
pub fn displace(
    board: &mut Board,
    [from, to]: [Vertex; 2],
    open: impl Fn(Vertex) -> bool,
) -> Option<()> {
    let (setup, graph) = (board.mark(), board.graph);
    let pair = [from, to].map(|vertex| board.occupant(vertex));
    let with_third = |board: &mut Board, [from, to]: [Vertex; 2]| {
        let before = graph.neighbours(from).map(|third| (third, [third, from, to]));
        let after = graph.neighbours(to).map(|third| (third, [from, to, third]));
        before.chain(after).find_map(|(third, row)| {
            if third == from || third == to || !open(third) || board.is_blank(third) {
                return None;
            }
            let agents = [pair[0], pair[1], board.occupant(third)];
            board.attempt(|board| {
                let theta = ring_with_blank(board, row).and_then(|ring| Theta::on(board, ring))?;
                bring_to_root(board, &theta.ring, board.occupant(row[1]))?;
                let laps = Laps::new(&theta);
                let word = laps.three_cycle(agents.map(|agent| board.place(agent)))?;
                board.conjugate(setup, |board| {
                    word.iter().for_each(|&index| lap(board, &laps.rings[index]));
                });
                Some(())
            })
        })
    };
    with_third(board, [from, to]).or_else(|| {
        // The blank's way in is the only neighbour, so the pair backs out to find a third.
        graph.neighbours(from).filter(|&back| back != to && open(back)).find_map(|back| {
            board.attempt(|board| {
                board.drive(&[to, from], back, &open, |_| true)?;
                with_third(board, [back, from])
            })
        })
    })
}

/// A ring that holds the blank and the agents of a `row`, which are still next to each other.
fn ring_with_blank(
    board: &mut Board,
    row @ [first, middle, last]: [Vertex; 3],
) -> Option<Vec<Vertex>> {
    let close = |board: &mut Board, row: [Vertex; 3]| {
        let open = |vertex| !row.contains(&vertex);
        board.graph.neighbours(row[2]).filter(|&next| open(next)).find_map(|next| {
            let arc = board.route(next, open, |end| board.are_adjacent(end, row[0]))?;
            board.vacate(next, open)?;
            Some([&row[..], &arc].concat())
        })
    };
    close(board, row).or_else(|| {
        // The blank is shut in behind the middle and one end, so those two step out towards it.
        let sides = board.graph.neighbours(middle).filter(|side| !row.contains(side));
        let ways = sides.flat_map(|side| [(first, side, last), (last, side, first)]);
        let mut ring = None;
        ways.into_iter().find_map(|(end, side, other_end)| {
            board.attempt(|board| {
                board.drive(&[end, middle], side, |vertex| vertex != other_end, |_| true)?;
                ring = Some(close(board, [side, middle, other_end])?);
                Some(())
            })
        });
        ring
    })
}

/// Brings the blank to the first vertex of its `ring`, and `agent` to the second.
fn bring_to_root(board: &mut Board, ring: &[Vertex], agent: u32) -> Option<()> {
    let blank = ring.iter().position(|&vertex| board.is_blank(vertex))?;
    let (way, steps) = shorter_way(ring, blank, ring.len());
    board.push(&way[..=steps]);
    let index = ring.iter().position(|&vertex| vertex == board.place(agent))?;
    let (way, laps) = shorter_way(ring, ring.len() - index, ring.len() - 1);
    (0..laps).for_each(|_| lap(board, &way));
    Some(())
}

/// Each agent goes to the next vertex of the `ring`, skipping the blank on its first.
fn lap(board: &mut Board, ring: &[Vertex]) {
    board.turn(ring);
    board.slide(&ring[..2]);
}

struct Laps {
    rings: Vec<Vec<Vertex>>,
    /// Where each lap takes the agent on a vertex.
    images: Vec<HashMap<Vertex, Vertex>>,
}

impl Laps {
    fn new(theta: &Theta) -> Self {
        let [one, other] = theta.rings_by_ear();
        let both_ways = |ring: Vec<Vertex>| [reversed(&ring), ring];
        let rings: Vec<_> =
            [theta.ring.clone(), one, other].into_iter().flat_map(both_ways).collect();
        let image = |ring: &Vec<Vertex>| {
            ring[1..].iter().copied().zip(ring[1..].iter().copied().cycle().skip(1)).collect()
        };
        Self { images: rings.iter().map(image).collect(), rings }
    }

    fn image(&self, word: &[usize], vertex: Vertex) -> Vertex {
        word.iter()
            .fold(vertex, |vertex, &index| *self.images[index].get(&vertex).unwrap_or(&vertex))
    }

    /// The vertices whose agents a word moves, with those beside the root first.
    fn support(&self, word: &[usize]) -> Vec<Vertex> {
        let beside_root = self.rings.iter().map(|ring| &ring[1]);
        let mut support = Vec::new();
        for &vertex in beside_root.chain(self.rings.iter().flatten()) {
            if self.image(word, vertex) != vertex && !support.contains(&vertex) {
                support.push(vertex);
            }
        }
        support
    }

    /// A word that takes the agent on each of three vertices near the root to the next of them.
    fn three_cycle(&self, vertices: [Vertex; 3]) -> Option<Word> {
        let seed = self.any_three_cycle()?;
        let support = self.support(&seed);
        let setup =
            self.shortest_word(vertices, |moved| moved.iter().all(|v| support.contains(v)))?;
        let [first, second, _] = vertices.map(|vertex| self.image(&setup, vertex));
        let seed = if self.image(&seed, first) == second { seed } else { inverse(&seed) };
        Some([&setup[..], &seed, &inverse(&setup)].concat())
    }

    fn any_three_cycle(&self) -> Option<Word> {
        let commutator = vec![0, 2, 1, 3];
        let support = self.support(&commutator);
        if support.len() == 3 {
            return Some(commutator);
        }
        // It swaps two pairs. A conjugate that swaps one of them back, and half of the other, leaves three.
        let near = [support[0], self.image(&commutator, support[0])];
        let far = *support.iter().find(|vertex| !near.contains(vertex))?;
        let far = [far, self.image(&commutator, far)];
        let setup = self.shortest_word([near[0], near[1], far[0], far[1]], |[a, b, c, d]| {
            near.contains(&a) != near.contains(&b) && far.contains(&c) && far.contains(&d)
        })?;
        Some([&commutator[..], &setup, &commutator, &inverse(&setup)].concat())
    }

    /// The fewest laps after which the agents on `vertices` are on vertices that `fit`.
    fn shortest_word<const N: usize>(
        &self,
        vertices: [Vertex; N],
        fit: impl Fn([Vertex; N]) -> bool,
    ) -> Option<Word> {
        let mut seen = HashSet::from_iter([vertices]);
        let mut queue = VecDeque::from([(vertices, Word::new())]);
        while let Some((vertices, word)) = queue.pop_front() {
            if fit(vertices) {
                return Some(word);
            }
            for index in 0..self.rings.len() {
                let moved = vertices.map(|vertex| self.image(&[index], vertex));
                if seen.insert(moved) {
                    queue.push_back((moved, [&word[..], &[index]].concat()));
                }
            }
        }
        None
    }
}

fn inverse(word: &[usize]) -> Word {
    word.iter().rev().map(|index| index ^ 1).collect()
}
