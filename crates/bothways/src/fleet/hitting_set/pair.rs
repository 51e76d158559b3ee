//! Finds the nodes of two agents that lie on a collision-free pair of paths.
//!
//! The pairs of nodes that the two can reach together form a bit matrix for each step. One pass
//! forward and one back leave those on a way through. This is mutex propagation (Zhang et al.,
//! "Multi-agent path finding with mutex propagation", 2020), and settles rectangle, corridor and
//! target conflicts alike.

use std::ops::Range;

use bothways_search::Stop;

use super::contacts::{Contacts, Nodes};
use super::mdd::{Layer, Mdd, NOWHERE, WORD, intersect, members};
use super::meter::Meter;
use crate::fleet::Rules;
use crate::fleet::model::Move;

/// The matrices of a pair may take this many words. Agents with more room seldom confine each other.
const MOST_WORDS: usize = 1 << 20;

const CLASH_WORK: usize = 2;

/// The first agent has a row for each node, and the second a bit.
pub struct Pair<'a> {
    pub mdds: [&'a Mdd; 2],
    pub contacts: &'a Contacts,
    pub rules: Rules,
}

/// Reusable room for the matrices. Each has all rows' first words, then all their second words.
#[derive(Default)]
pub struct Matrices {
    words: Vec<u64>,

    half_moved: Vec<u64>,
    moved: Vec<u64>,
}

impl Matrices {
    pub fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<u64>()
    }
}

type Layers<'a> = [Layer<'a>; 2];

impl Pair<'_> {
    /// Drops from `alive` the nodes within `window` that the other agent rules out. Gives the steps
    /// in which each agent lost some, or `None` if the two must collide.
    pub fn prune(
        &self,
        alive: [&mut [u64]; 2],
        window: Range<usize>,
        matrices: &mut Matrices,
        meter: &mut Meter,
    ) -> Result<Option<[Range<usize>; 2]>, Stop> {
        if window.clone().map(|step| size(self.layers(step))).sum::<usize>() > MOST_WORDS {
            return Ok(Some([0..0, 0..0]));
        }
        if !self.reach([alive[0], alive[1]], window.clone(), matrices, meter)? {
            return Ok(None);
        }
        self.retrace(alive, window, matrices, meter).map(Some)
    }

    /// Fills the matrices with the pairs that can be reached, and says whether the last has any.
    fn reach(
        &self,
        alive: [&[u64]; 2],
        window: Range<usize>,
        matrices: &mut Matrices,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Matrices { words, half_moved, moved } = matrices;
        let [rows, columns] = self.layers(window.start);
        words.clear();
        for &word in &alive[1][columns.words()] {
            words.extend(
                (0..rows.places.len()).map(|row| word * u64::from(rows.holds(alive[0], row))),
            );
        }
        for step in window.start..window.end - 1 {
            let (now, next) = (self.layers(step), self.layers(step + 1));
            let matrix = &words[words.len() - size(now)..];
            forward(now, next, alive, matrix, half_moved, moved);
            for &(_, nodes) in at(&self.contacts.meetings, step + 1) {
                remove(moved, &next, nodes);
            }
            let clashes = at(&self.contacts.clashes, step);
            for &(_, [from, to]) in clashes {
                if has(matrix, &now, from) && has(moved, &next, to) {
                    let origins = |side: usize| now[side].predecessors(to[side] as usize);
                    if !any_pair(origins, |from| {
                        has(matrix, &now, from) && self.allows(&now, &next, from, to)
                    }) {
                        remove(moved, &next, to);
                    }
                }
            }
            meter.spend(work(now) + CLASH_WORK * clashes.len())?;
            if moved.iter().all(|&word| word == 0) {
                return Ok(false);
            }
            words.extend_from_slice(moved);
        }
        Ok(true)
    }

    /// Keeps the pairs that lead on to the last matrix, and the nodes that are in one.
    fn retrace(
        &self,
        alive: [&mut [u64]; 2],
        window: Range<usize>,
        matrices: &mut Matrices,
        meter: &mut Meter,
    ) -> Result<[Range<usize>; 2], Stop> {
        let Matrices { words, half_moved, moved } = matrices;
        let (mut changed, mut start) = ([0..0, 0..0], words.len());
        for step in window.clone().rev() {
            let (now, next) = (self.layers(step), self.layers(step + 1));
            start -= size(now);
            let (matrix, later) = words[start..].split_at_mut(size(now));
            if step + 1 < window.end {
                backward(now, next, alive[0], later, half_moved, moved);
                intersect(matrix, moved);
                let clashes = at(&self.contacts.clashes, step);
                for &(_, [from, to]) in clashes {
                    if has(matrix, &now, from) && has(later, &next, to) {
                        let ends = |side: usize| now[side].successors(from[side] as usize);
                        if !any_pair(ends, |to| {
                            has(later, &next, to) && self.allows(&now, &next, from, to)
                        }) {
                            remove(matrix, &now, from);
                        }
                    }
                }
                meter.spend(work(now) + CLASH_WORK * clashes.len())?;
            }
            for side in 0..2 {
                project(matrix, now, side, moved);
                if intersect(&mut alive[side][now[side].words()], moved) {
                    changed[side] = step..changed[side].end.max(step + 1);
                }
            }
        }
        Ok(changed)
    }

    #[inline]
    fn layers(&self, step: usize) -> Layers<'_> {
        [self.mdds[0].layer(step), self.mdds[1].layer(step)]
    }

    #[inline]
    fn allows(&self, now: &Layers, next: &Layers, from: Nodes, to: Nodes) -> bool {
        let move_of = |side: usize| {
            // Each agent has a nowhere of its own.
            let place = |layer: &Layer, nodes: Nodes| {
                layer.places[nodes[side] as usize].min(NOWHERE - side as u32)
            };
            Move { from: place(&now[side], from), to: place(&next[side], to) }
        };
        !self.rules.forbids(move_of(0), move_of(1))
    }
}

#[inline]
fn any_pair<I: Iterator<Item = usize>>(
    nodes: impl Fn(usize) -> I,
    test: impl Fn(Nodes) -> bool,
) -> bool {
    nodes(0).any(|row| nodes(1).any(|column| test([row as u32, column as u32])))
}

fn size([rows, columns]: Layers) -> usize {
    rows.places.len() * columns.words().len()
}

fn work(layers @ [rows, columns]: Layers) -> usize {
    6 + size(layers) / 2 + (rows.places.len() + 8) * columns.shifts.len() / 24
}

#[inline]
fn has(matrix: &[u64], [rows, _]: &Layers, [row, column]: Nodes) -> bool {
    matrix[column as usize / WORD * rows.places.len() + row as usize] >> (column % u64::BITS) & 1
        != 0
}

#[inline]
fn remove(matrix: &mut [u64], [rows, _]: &Layers, [row, column]: Nodes) {
    matrix[column as usize / WORD * rows.places.len() + row as usize] &=
        !(1 << (column % u64::BITS));
}

fn at<T>(contacts: &[(u32, T)], step: usize) -> &[(u32, T)] {
    let rest = &contacts[contacts.partition_point(|contact| (contact.0 as usize) < step)..];
    &rest[..rest.iter().take_while(|contact| contact.0 as usize == step).count()]
}

fn zeroed(words: &mut Vec<u64>, count: usize) {
    words.clear();
    words.resize(count, 0);
}

/// The pairs that follow those of `matrix`, collisions aside. The second agent moves first.
fn forward(
    now: Layers,
    next: Layers,
    alive: [&[u64]; 2],
    matrix: &[u64],
    half_moved: &mut Vec<u64>,
    moved: &mut Vec<u64>,
) {
    let (rows, next_rows) = (now[0].places.len(), next[0].places.len());
    zeroed(half_moved, size([now[0], next[1]]));
    for shift in now[1].shifts {
        let (from, to) = (shift.from as usize, shift.to as usize);
        let tails = shift.tails & alive[1][next[1].words().start + to].rotate_right(shift.rotation);
        for (head, tail) in half_moved[to * rows..][..rows].iter_mut().zip(&matrix[from * rows..]) {
            *head |= (tail & tails).rotate_left(shift.rotation);
        }
    }
    zeroed(moved, size(next));
    let (alive_now, alive_next) = (&alive[0][now[0].words()], &alive[0][next[0].words()]);
    for (heads, tails) in moved.chunks_mut(next_rows).zip(half_moved.chunks(rows)) {
        for shift in now[0].shifts {
            let ends = alive_now[shift.from as usize]
                & alive_next[shift.to as usize].rotate_right(shift.rotation);
            for tail in members(shift.from as usize, shift.tails & ends) {
                heads[shift.head(tail)] |= tails[tail];
            }
        }
    }
}

/// The pairs that precede those of `matrix`, collisions aside.
fn backward(
    now: Layers,
    next: Layers,
    alive_rows: &[u64],
    matrix: &[u64],
    half_moved: &mut Vec<u64>,
    moved: &mut Vec<u64>,
) {
    let (rows, next_rows) = (now[0].places.len(), next[0].places.len());
    zeroed(half_moved, size([now[0], next[1]]));
    let alive = &alive_rows[now[0].words()];
    for (tails, heads) in half_moved.chunks_mut(rows).zip(matrix.chunks(next_rows)) {
        for shift in now[0].shifts {
            for tail in members(shift.from as usize, shift.tails & alive[shift.from as usize]) {
                tails[tail] |= heads[shift.head(tail)];
            }
        }
    }
    zeroed(moved, size(now));
    for shift in now[1].shifts {
        let (from, to) = (shift.from as usize, shift.to as usize);
        for (tail, head) in moved[from * rows..][..rows].iter_mut().zip(&half_moved[to * rows..]) {
            *tail |= head.rotate_right(shift.rotation) & shift.tails;
        }
    }
}

/// One agent's nodes that are in some pair of `matrix`.
fn project(matrix: &[u64], layers: Layers, side: usize, nodes: &mut Vec<u64>) {
    zeroed(nodes, layers[side].words().len());
    for (word, rows) in matrix.chunks(layers[0].places.len()).enumerate() {
        if side == 1 {
            nodes[word] = rows.iter().fold(0, |all, row| all | row);
            continue;
        }
        for (nodes, rows) in nodes.iter_mut().zip(rows.chunks(WORD)) {
            *nodes |= rows.iter().rev().fold(0, |all, &row| all << 1 | u64::from(row != 0));
        }
    }
}
