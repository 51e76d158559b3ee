//! Which cells are taken at which steps by paths that do not collide, as bit rows over time.

use bothways_search::{Budget, Charge, Stop};

use crate::fleet::Rules;
use crate::fleet::board::{Direction, Graph, Vertex};

const WORD: u32 = u64::BITS;

/// 64 steps of one vertex.
#[derive(Clone, Copy, Default)]
struct Word {
    taken: u64,
    /// At the last step of a stay, the two bits of the direction in which the agent leaves.
    exit: [u64; 2],
}

pub struct Timetable {
    rules: Rules,
    horizon: u32,
    words_per_row: usize,
    /// Only vertices that have been used get a row. Row 0 is empty, and stands for the rest.
    rows: Vec<u32>,
    words: Vec<Word>,
    memory: Charge,
}

impl Timetable {
    pub fn new(graph: &Graph, rules: Rules, horizon: u32, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.charge(graph.span() * size_of::<u32>())?;
        let words_per_row = words_per_row(horizon);
        let (rows, words) = (vec![0; graph.span()], vec![Word::default(); words_per_row]);
        Ok(Self { rules, horizon, words_per_row, rows, words, memory })
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn horizon(&self) -> u32 {
        self.horizon
    }

    #[inline]
    pub fn row(&self, vertex: Vertex) -> Row<'_> {
        let first = self.rows[vertex as usize] as usize * self.words_per_row;
        Row { words: &self.words[first..][..self.words_per_row], horizon: self.horizon }
    }

    /// Moves the horizon out to `horizon`, if that is later. Agents that rest stay on.
    pub fn extend(&mut self, horizon: u32) -> Result<(), Stop> {
        if horizon <= self.horizon {
            return Ok(());
        }
        let (before, after) = (self.words_per_row, words_per_row(horizon));
        let length = self.words.len() / before * after;
        self.memory.grow(length * size_of::<Word>())?;
        let mut words = vec![Word::default(); length];
        for (old, new) in self.words.chunks(before).zip(words.chunks_mut(after)) {
            new[..before].copy_from_slice(old);
            if (Row { words: old, horizon }).is_taken(self.horizon + 1) {
                flip(new, self.horizon + 2, horizon + 1);
            }
        }
        (self.words, self.words_per_row, self.horizon) = (words, after, horizon);
        self.memory.resize(size_of_val(&self.rows[..]) + size_of_val(&self.words[..]))
    }

    /// Books a path that collides with no other, or cancels one that is booked.
    pub fn toggle(&mut self, path: &[Vertex]) -> Result<(), Stop> {
        let mut step = 0;
        for stay in path.chunk_by(|a, b| a == b) {
            let (vertex, first) = (stay[0], (step as u32).saturating_sub(self.rules.lead()));
            step += stay.len();
            let exit = path.get(step).map(|&next| Graph::direction(vertex, next));
            let rests = exit.is_none() && !self.rules.vanish;
            let last = if rests { self.horizon + 1 } else { step as u32 - 1 };
            let row = self.row_mut(vertex)?;
            flip(row, first, last);
            let code = exit.map_or(0, |direction| direction as u64);
            for (bit, plane) in row[(last / WORD) as usize].exit.iter_mut().enumerate() {
                *plane ^= (code >> bit & 1) << (last % WORD);
            }
        }
        Ok(())
    }

    /// Books step 0 for an agent that has no path yet, or cancels that.
    pub fn toggle_start(&mut self, start: Vertex) -> Result<(), Stop> {
        self.row_mut(start).map(|row| flip(row, 0, 0))
    }

    #[inline]
    fn row_mut(&mut self, vertex: Vertex) -> Result<&mut [Word], Stop> {
        let row = &mut self.rows[vertex as usize];
        if *row == 0 {
            if self.words.len() + self.words_per_row > self.words.capacity() {
                self.memory.grow(size_of_val(&self.words[..]))?;
                self.words.reserve_exact(self.words.len());
            }
            *row = (self.words.len() / self.words_per_row) as u32;
            self.words.resize(self.words.len() + self.words_per_row, Word::default());
        }
        Ok(&mut self.words[*row as usize * self.words_per_row..][..self.words_per_row])
    }
}

/// A row has one step past the horizon, which only an agent that rests takes.
fn words_per_row(horizon: u32) -> usize {
    ((horizon + 1) / WORD + 1) as usize
}

#[inline]
fn flip(row: &mut [Word], first: u32, last: u32) {
    for index in first / WORD..=last / WORD {
        let (low, high) = (first.saturating_sub(index * WORD), (last - index * WORD).min(WORD - 1));
        row[index as usize].taken ^= u64::MAX << low & u64::MAX >> (WORD - 1 - high);
    }
}

/// The bookings of one vertex.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    words: &'a [Word],
    horizon: u32,
}

impl Row<'_> {
    /// The first taken step from `step` on, or else the step after the horizon.
    #[inline]
    pub fn next_taken(self, step: u32) -> u32 {
        self.next(step, 0)
    }

    /// The first free step from `step` on, or else one past the horizon.
    #[inline]
    pub fn next_free(self, step: u32) -> u32 {
        self.next(step, u64::MAX)
    }

    /// The first step from which the vertex stays free.
    pub fn free_for_good(self) -> u32 {
        let last = self.words.iter().rposition(|word| word.taken != 0);
        last.map_or(0, |index| WORD * (index as u32 + 1) - self.words[index].taken.leading_zeros())
    }

    /// Whether an agent that is here at `step`, and not after, may leave in `direction`.
    #[inline]
    pub fn may_leave(self, step: u32, direction: Direction) -> bool {
        let [low, high] =
            self.words[(step / WORD) as usize].exit.map(|plane| plane >> (step % WORD) & 1);
        self.is_taken(step) && low | high << 1 == direction as u64
    }

    #[inline]
    fn is_taken(self, step: u32) -> bool {
        self.words[(step / WORD) as usize].taken >> (step % WORD) & 1 != 0
    }

    #[inline]
    fn next(self, step: u32, invert: u64) -> u32 {
        let (mut index, mut mask) = (step / WORD, u64::MAX << (step % WORD));
        while let Some(word) = self.words.get(index as usize) {
            let hits = (word.taken ^ invert) & mask;
            if hits != 0 {
                return index * WORD + hits.trailing_zeros();
            }
            (index, mask) = (index + 1, u64::MAX);
        }
        self.horizon + 1
    }
}
