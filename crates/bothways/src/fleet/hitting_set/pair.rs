//! Finds the nodes of two agents that lie on a collision-free pair of paths.
//!
//! The pairs of nodes that the two can reach together form a bit matrix for each step. One pass
//! forward and one back leave those on a way through. This is mutex propagation (Zhang et al.,
//! "Multi-agent path finding with mutex propagation", 2020), and settles rectangle, corridor and
//! target conflicts alike.

use std::ops::Range;

use bothways_search::Stop;

use super::contacts::Contacts;
use super::mdd::{Layer, Mdd, NOWHERE, WORD, intersect, members};
use super::meter::Meter;
use crate::fleet::Rules;
use crate::fleet::model::Move;

/// The matrices of a pair may take this many words. Agents with more room seldom confine each other.
const MOST_WORDS: usize = 1 << 20;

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
    starts: Vec<usize>,
    half_moved: Vec<u64>,
    moved: Vec<u64>,
    kept: Vec<u64>,
}

type Layers<'a> = [Layer<'a>; 2];

impl Pair<'_> {
    /// Drops from `alive` the nodes within `window` that the other agent rules out. Gives the steps
    /// in which each agent lost some, or `None` if the two must collide.
    pub fn prune(
        &self,
        alive: [&mut [u64]; 2],
        window: Range<usize>,
        room: &mut Matrices,
        meter: &mut Meter,
    ) -> Result<Option<[Range<usize>; 2]>, Stop> {
        let layers = |step| self.mdds.map(|mdd| mdd.layer(step));
        let Matrices { words, starts, half_moved, moved, kept } = room;
        starts.clear();
        starts.push(0);
        window.clone().for_each(|step| starts.push(starts[starts.len() - 1] + size(layers(step))));
        let mut changed = [0..0, 0..0];
        if starts[window.len()] > MOST_WORDS {
            return Ok(Some(changed));
        }
        words.clear();
        let [rows, columns] = layers(window.start);
        for &word in &alive[1][columns.words()] {
            words.extend(
                (0..rows.places.len()).map(|row| word * u64::from(rows.holds(alive[0], row))),
            );
        }
        for step in window.start..window.end - 1 {
            let (now, next, start) = (layers(step), layers(step + 1), starts[step - window.start]);
            let matrix = &words[start..];
            forward(now, next, [alive[0], alive[1]], matrix, half_moved, moved);
            for &(_, [row, column]) in at(&self.contacts.meetings, step + 1) {
                remove(moved, next, [row as usize, column as usize]);
            }
            let clashes = at(&self.contacts.clashes, step);
            for (_, [from, to]) in clashes {
                let [from, to] = [from, to].map(|nodes| nodes.map(|node| node as usize));
                let is_open = |from| has(matrix, now, from) && self.allows(now, next, from, to);
                let has_way = |row| now[1].predecessors(to[1]).any(|column| is_open([row, column]));
                if has(matrix, now, from)
                    && has(moved, next, to)
                    && !now[0].predecessors(to[0]).any(has_way)
                {
                    remove(moved, next, to);
                }
            }
            meter.spend(work(now) + 3 * clashes.len())?;
            if moved.iter().all(|&word| word == 0) {
                return Ok(None);
            }
            words.extend_from_slice(moved);
        }
        for step in window.clone().rev() {
            let (now, next, index) = (layers(step), layers(step + 1), step - window.start);
            let (matrix, later) = words[starts[index]..].split_at_mut(size(now));
            if step + 1 < window.end {
                backward(now, next, alive[0], later, half_moved, moved);
                intersect(matrix, moved);
                let clashes = at(&self.contacts.clashes, step);
                for (_, [from, to]) in clashes {
                    let [from, to] = [from, to].map(|nodes| nodes.map(|node| node as usize));
                    let is_open = |to| has(later, next, to) && self.allows(now, next, from, to);
                    let has_way =
                        |row| now[1].successors(from[1]).any(|column| is_open([row, column]));
                    if has(matrix, now, from)
                        && has(later, next, to)
                        && !now[0].successors(from[0]).any(has_way)
                    {
                        remove(matrix, now, from);
                    }
                }
                meter.spend(work(now) + 3 * clashes.len())?;
            }
            for side in 0..2 {
                project(matrix, now, side, kept);
                if intersect(&mut alive[side][now[side].words()], kept) {
                    changed[side] = step..changed[side].end.max(step + 1);
                }
            }
        }
        Ok(Some(changed))
    }

    fn allows(&self, now: Layers, next: Layers, from: [usize; 2], to: [usize; 2]) -> bool {
        let [one, other] = [0, 1].map(|side| {
            // Each agent has a nowhere of its own.
            let place = |place: u32| u64::from(place) + u64::from(place == NOWHERE) * side as u64;
            Move {
                from: place(now[side].places[from[side]]),
                to: place(next[side].places[to[side]]),
            }
        });
        !self.rules.forbids(one, other)
    }
}

fn size([rows, columns]: Layers) -> usize {
    rows.places.len() * columns.words().len()
}

fn work(layers @ [rows, columns]: Layers) -> usize {
    6 + size(layers) / 2 + (rows.places.len() + 8) * columns.shifts.len() / 24
}

#[inline]
fn has(matrix: &[u64], [rows, _]: Layers, [row, column]: [usize; 2]) -> bool {
    matrix[column / WORD * rows.places.len() + row] >> (column % WORD) & 1 != 0
}

#[inline]
fn remove(matrix: &mut [u64], [rows, _]: Layers, [row, column]: [usize; 2]) {
    matrix[column / WORD * rows.places.len() + row] &= !(1 << (column % WORD));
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
