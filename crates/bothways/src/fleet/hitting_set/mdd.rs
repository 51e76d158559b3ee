//! Multi-valued decision diagrams: all the paths on which one agent can meet a deadline.
//!
//! A layer holds the nodes of one step in the order of the map's rows, and a set of nodes is a bit
//! for each. In that order most arcs skip the same number of nodes as their neighbours do, so a few
//! rotations of a word move a whole set on by a step.

use std::ops::Range;

/// A cell, numbered row by row.
pub type Place = u32;

/// The place of an agent that is not on the board.
pub const NOWHERE: Place = Place::MAX;

pub const WORD: usize = u64::BITS as usize;

/// Every node lies on a path from the first layer to the last, which repeats for ever.
#[derive(Default)]
pub struct Mdd {
    places: Vec<Place>,
    shifts: Vec<Shift>,
    /// Where each layer ends.
    ends: Vec<Offsets>,
}

#[derive(Clone, Copy, Default)]
struct Offsets {
    node: u32,
    word: u32,
    shift: u32,
}

/// The arcs from one word of a layer to one of the next that skip equally many nodes.
#[derive(Clone, Copy)]
pub struct Shift {
    pub tails: u64,
    pub from: u16,
    pub to: u16,
    pub rotation: u32,
}

#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub places: &'a [Place],
    /// The arcs to the next layer, in the order of their tails' words.
    pub shifts: &'a [Shift],
    pub first_node: usize,
    first_word: usize,
}

impl Mdd {
    /// An agent that appears on `goal` at `deadline`: all that is sure of one that must park there.
    pub fn parked(goal: Place, deadline: u32) -> Self {
        let mut mdd = Self::default();
        (0..deadline).for_each(|_| mdd.push([NOWHERE], [(0, 0)]));
        mdd.push([goal], [(0, 0)]);
        mdd
    }

    /// Adds a layer, with its `arcs` to the next in the order of their tails.
    pub fn push(
        &mut self,
        places: impl IntoIterator<Item = Place>,
        arcs: impl IntoIterator<Item = (usize, usize)>,
    ) {
        let begin = self.ends.last().copied().unwrap_or_default();
        self.places.extend(places);
        let (mut word, mut first_of_word) = (0, self.shifts.len());
        for (tail, head) in arcs {
            let (from, to) = ((tail / WORD) as u16, (head / WORD) as u16);
            let (tails, rotation) = (1 << (tail % WORD), (head.wrapping_sub(tail) % WORD) as u32);
            if from != word {
                (word, first_of_word) = (from, self.shifts.len());
            }
            let mut of_word = self.shifts[first_of_word..].iter_mut().rev();
            match of_word.find(|shift| (shift.to, shift.rotation) == (to, rotation)) {
                Some(shift) => shift.tails |= tails,
                None => self.shifts.push(Shift { tails, from, to, rotation }),
            }
        }
        let node = self.places.len() as u32;
        let word = begin.word + (node - begin.node).div_ceil(WORD as u32);
        self.ends.push(Offsets { node, word, shift: self.shifts.len() as u32 });
    }

    pub fn shrink_to_fit(&mut self) {
        self.places.shrink_to_fit();
        self.shifts.shrink_to_fit();
        self.ends.shrink_to_fit();
    }

    pub fn nodes(&self) -> usize {
        self.places.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.places) + size_of_val(&*self.shifts) + size_of_val(&*self.ends)
    }

    pub fn last_step(&self) -> usize {
        self.ends.len() - 1
    }

    #[inline]
    pub fn layer(&self, step: usize) -> Layer<'_> {
        let step = step.min(self.last_step());
        let (begin, end) =
            (if step > 0 { self.ends[step - 1] } else { Offsets::default() }, self.ends[step]);
        Layer {
            places: &self.places[begin.node as usize..end.node as usize],
            shifts: &self.shifts[begin.shift as usize..end.shift as usize],
            first_node: begin.node as usize,
            first_word: begin.word as usize,
        }
    }

    /// The set of all nodes.
    pub fn all(&self) -> Vec<u64> {
        let mut set = vec![u64::MAX; self.ends[self.last_step()].word as usize];
        let mut begin = 0;
        for end in &self.ends {
            set[end.word as usize - 1] >>= u32::wrapping_sub(begin, end.node) % WORD as u32;
            begin = end.node;
        }
        set
    }

    /// Drops the nodes that lie on no path within `alive`, in which that is so only because the
    /// layers of `steps` lost nodes.
    pub fn trim(&self, alive: &mut [u64], mut steps: Range<usize>) {
        let mut reached = Vec::new();
        let mut keep = |alive: &mut [u64], step: usize, from: usize| {
            let (layer, source) = (self.layer(step), self.layer(from));
            reached.clear();
            reached.resize(layer.words().len(), 0);
            let known = &alive[source.words()];
            if from < step {
                for &Shift { tails, from, to, rotation } in source.shifts {
                    reached[to as usize] |= (known[from as usize] & tails).rotate_left(rotation);
                }
            } else {
                for &Shift { tails, from, to, rotation } in layer.shifts {
                    reached[from as usize] |= known[to as usize].rotate_right(rotation) & tails;
                }
            }
            intersect(&mut alive[layer.words()], &reached)
        };
        let last = self.last_step();
        steps.start = steps.start.min(last);
        while steps.end <= last && keep(alive, steps.end, steps.end - 1) {
            steps.end += 1;
        }
        while steps.start > 0 && keep(alive, steps.start - 1, steps.start) {
            steps.start -= 1;
        }
    }

    /// Whether `path`, whose last place repeats, keeps to the nodes in `alive`.
    pub fn admits(&self, alive: &[u64], path: &[Place]) -> bool {
        let Some(&end) = path.last() else { return false };
        let (mut layer, mut node) = (self.layer(0), 0);
        layer.places[0] == path[0]
            && (1..path.len().max(self.ends.len())).all(|step| {
                let (next, place) = (self.layer(step), *path.get(step).unwrap_or(&end));
                let head = layer.successors(node).find(|&head| next.places[head] == place);
                (layer, node) = (next, head.unwrap_or(0));
                head.is_some() && next.holds(alive, node)
            })
    }
}

impl Layer<'_> {
    /// Its part of a set of the diagram's nodes.
    #[inline]
    pub fn words(&self) -> Range<usize> {
        self.first_word..self.first_word + self.places.len().div_ceil(WORD)
    }

    #[inline]
    pub fn holds(&self, set: &[u64], node: usize) -> bool {
        set[self.first_word + node / WORD] >> (node % WORD) & 1 != 0
    }

    /// The nodes on a place of the board: one for each stage of the job.
    #[inline]
    pub fn on(&self, place: Place) -> impl Iterator<Item = usize> {
        let first = self.places.partition_point(|&other| other < place);
        (first..self.places.len())
            .take_while(move |&node| self.places[node] == place && place != NOWHERE)
    }

    #[inline]
    pub fn successors(&self, node: usize) -> impl Iterator<Item = usize> {
        let word = (node / WORD) as u16;
        let first =
            if word == 0 { 0 } else { self.shifts.partition_point(|shift| shift.from < word) };
        let shifts = self.shifts[first..].iter().take_while(move |shift| shift.from == word);
        shifts
            .filter(move |shift| shift.tails >> (node % WORD) & 1 != 0)
            .map(move |shift| shift.head(node))
    }

    /// The nodes of this layer that lead to `head` in the next.
    #[inline]
    pub fn predecessors(&self, head: usize) -> impl Iterator<Item = usize> {
        let shifts = self.shifts.iter().filter(move |shift| shift.to as usize == head / WORD);
        shifts.filter_map(move |shift| {
            let bit = head.wrapping_sub(shift.rotation as usize) % WORD;
            (shift.tails >> bit & 1 != 0).then_some(shift.from as usize * WORD + bit)
        })
    }
}

impl Shift {
    #[inline]
    pub fn head(&self, tail: usize) -> usize {
        self.to as usize * WORD + (tail + self.rotation as usize) % WORD
    }
}

/// The members of one word of a set.
#[inline]
pub fn members(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(word * WORD + bit as usize)
    })
}

/// Says whether `set` lost members.
#[inline]
pub fn intersect(set: &mut [u64], other: &[u64]) -> bool {
    let mut lost = 0;
    for (word, other) in set.iter_mut().zip(other) {
        lost |= *word & !other;
        *word &= other;
    }
    lost != 0
}
