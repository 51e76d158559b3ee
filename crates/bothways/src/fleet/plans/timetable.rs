//! Which cells are taken at which steps by paths that do not collide, as bit rows over time.

use bothways_search::{Budget, Charge, Stop};

use crate::fleet::Rules;
use crate::fleet::board::{Direction, Graph, Vertex};

/// 64 steps of one vertex.
#[derive(Clone, Copy, Default)]
struct Word {
    taken: u64,
    /// At the step after an agent's stay, the bits of 1 + the direction in which it left.
    exit: [u64; 3],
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
        let words_per_row = (horizon as usize + 1) / 64 + 1;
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

    /// Books a path that [`admits`](Self::admits) allows, or cancels one that is booked.
    pub fn toggle(&mut self, path: &[Vertex]) -> Result<(), Stop> {
        for Stay { vertex, first, last, exit, .. } in stays(path, self.rules, self.horizon) {
            let row = self.row_mut(vertex)?;
            for index in first / 64..=last / 64 {
                let (low, high) = (first.max(index * 64) % 64, last.min(index * 64 + 63) % 64);
                row[index as usize].taken ^= u64::MAX << low & u64::MAX >> (63 - high);
            }
            let code = exit.map_or(0, |way| way as u64 + 1);
            for (bit, plane) in row[(last as usize + 1) / 64].exit.iter_mut().enumerate() {
                *plane ^= (code >> bit & 1) << ((last + 1) % 64);
            }
        }
        Ok(())
    }

    /// Whether `path` avoids all that is booked.
    pub fn admits(&self, path: &[Vertex]) -> bool {
        stays(path, self.rules, self.horizon).all(|Stay { vertex, first, last, entry, .. }| {
            let row = self.row(vertex);
            let swaps = |way| row.swaps(first + self.rules.lead(), way);
            row.next_taken(first) > last && !entry.is_some_and(swaps)
        })
    }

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

    /// The first free step from `step` on, or else the step after the horizon.
    #[inline]
    pub fn next_free(self, step: u32) -> u32 {
        self.next(step, u64::MAX)
    }

    /// The first step from which the vertex stays free.
    pub fn free_for_good(self) -> u32 {
        let last = self.words.iter().rposition(|word| word.taken != 0);
        last.map_or(0, |index| 64 * (index as u32 + 1) - self.words[index].taken.leading_zeros())
    }

    #[inline]
    fn next(self, step: u32, flip: u64) -> u32 {
        let (mut index, mut mask) = (step / 64, u64::MAX << (step % 64));
        while let Some(word) = self.words.get(index as usize) {
            let hits = (word.taken ^ flip) & mask;
            if hits != 0 {
                return index * 64 + hits.trailing_zeros();
            }
            (index, mask) = (index + 1, u64::MAX);
        }
        self.horizon + 1
    }

    /// Whether a move that arrives here at `step` meets an agent coming out.
    #[inline]
    pub fn swaps(self, step: u32, direction: Direction) -> bool {
        let [a, b, c] = self.words[step as usize / 64].exit.map(|plane| plane >> (step % 64) & 1);
        a | b << 1 | c << 2 == direction.opposite() as u64 + 1
    }
}

/// The steps for which a path holds one vertex.
struct Stay {
    vertex: Vertex,
    first: u32,
    last: u32,
    entry: Option<Direction>,
    exit: Option<Direction>,
}

fn stays(path: &[Vertex], rules: Rules, horizon: u32) -> impl Iterator<Item = Stay> {
    let (mut step, mut entry) = (0, None);
    path.chunk_by(|a, b| a == b).map(move |run| {
        let (vertex, first) = (run[0], (step as u32).saturating_sub(rules.lead()));
        step += run.len();
        let exit = path.get(step).map(|&next| Graph::direction(vertex, next));
        let last = if exit.is_none() && !rules.vanish { horizon } else { step as u32 - 1 };
        Stay { vertex, first, last, entry: std::mem::replace(&mut entry, exit), exit }
    })
}
