//! The reservation table: which cells are taken at which steps by paths that do not collide.
//!
//! A page holds a bit for each cell of a tile at each of 64 steps. Only the pages that paths touch
//! exist, so memory follows the length of the paths, however large the map and the horizon.

use bothways_search::{Budget, Charge, Stop};

use crate::fleet::Rules;
use crate::fleet::graph::{Direction, Graph, TILE, Vertex, tile_of};

/// The steps of a page.
const BLOCK: u32 = u64::BITS;
/// A longer queue is taken for a ring. Following it has to end, and an agent that vanishes seems to
/// leave eastward, which can close a circle.
const LONGEST_QUEUE: usize = 256;

#[derive(Clone)]
struct Page {
    taken: [u64; TILE],
    /// At the last step of a stay, the two bits of the direction in which the agent leaves.
    exits: [[u64; 2]; TILE],
}

const BLANK: Page = Page { taken: [0; TILE], exits: [[0; 2]; TILE] };

pub struct Reservations {
    rules: Rules,
    horizon: u32,
    blocks: usize,
    /// The page of each tile and block. Page 0 is blank, and stands for those not in use.
    index: Vec<u32>,
    pages: Vec<Page>,
    /// For each vertex, the step from which an agent stays for good. The bits are inverted, so that
    /// untouched memory means never.
    rests: Vec<u32>,
    memory: Charge,
}

impl Reservations {
    pub fn new(graph: &Graph, rules: Rules, horizon: u32, budget: &Budget) -> Result<Self, Stop> {
        let blocks = blocks_for(horizon);
        let entries = graph.tiles().len() * blocks;
        let memory = budget.charge((entries + graph.span()) * size_of::<u32>())?;
        let (index, pages, rests) = (vec![0; entries], vec![BLANK], vec![0; graph.span()]);
        Ok(Self { rules, horizon, blocks, index, pages, rests, memory })
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn horizon(&self) -> u32 {
        self.horizon
    }

    #[inline]
    pub fn row(&self, vertex: Vertex) -> Row<'_> {
        Row {
            index: &self.index[tile_of(vertex) * self.blocks..][..self.blocks],
            pages: &self.pages,
            cell: vertex as usize % TILE,
            end: (!self.rests[vertex as usize]).min(self.horizon + 1),
        }
    }

    /// Whether a move that begins in `step` may complete a ring that the rules keep from turning.
    #[inline]
    pub fn closes_ring(&self, graph: &Graph, ends: [Vertex; 2], step: u32) -> bool {
        self.rules.tests_rings() && self.leads_back(graph, ends, step)
    }

    #[cold]
    fn leads_back(&self, graph: &Graph, [from, to]: [Vertex; 2], step: u32) -> bool {
        let onward = |&vertex: &Vertex| Some(graph.beside(vertex, self.row(vertex).exit(step)?));
        let closes = |(ahead, vertex)| vertex == from || ahead == LONGEST_QUEUE;
        std::iter::successors(Some(to), onward).enumerate().any(closes)
    }

    /// Moves the horizon out to `horizon`, if that is later.
    pub fn extend(&mut self, horizon: u32) -> Result<(), Stop> {
        let (tiles, blocks) = (self.index.len() / self.blocks, blocks_for(horizon));
        if blocks > self.blocks {
            self.memory.grow(tiles * (blocks - self.blocks) * size_of::<u32>())?;
            let mut index = vec![0; tiles * blocks];
            for (old, new) in self.index.chunks(self.blocks).zip(index.chunks_mut(blocks)) {
                new[..old.len()].copy_from_slice(old);
            }
            (self.index, self.blocks) = (index, blocks);
        }
        self.horizon = self.horizon.max(horizon);
        Ok(())
    }

    /// Books a path that collides with no other, or cancels one that is booked. An agent that `stays`
    /// holds its last vertex for good.
    pub fn toggle(&mut self, path: &[Vertex], stays: bool) -> Result<(), Stop> {
        let mut step = 0;
        for stay in path.chunk_by(|a, b| a == b) {
            let (vertex, first) = (stay[0], (step as u32).saturating_sub(self.rules.lead()));
            step += stay.len();
            match path.get(step) {
                None if stays => self.rests[vertex as usize] ^= !first,
                next => {
                    let exit = next.map(|&next| Graph::direction(vertex, next));
                    self.toggle_stay(vertex, [first, step as u32 - 1], exit)?;
                }
            }
        }
        Ok(())
    }

    /// Books step 0 for an agent that has no path yet, or cancels that.
    pub fn toggle_start(&mut self, start: Vertex) -> Result<(), Stop> {
        self.toggle_stay(start, [0, 0], None)
    }

    #[inline]
    fn toggle_stay(
        &mut self,
        vertex: Vertex,
        [first, last]: [u32; 2],
        exit: Option<Direction>,
    ) -> Result<(), Stop> {
        let (cell, exit) = (vertex as usize % TILE, exit.map_or(0, |direction| direction as u64));
        for block in first / BLOCK..=last / BLOCK {
            let page = self.page_mut(tile_of(vertex), block)?;
            let (low, high) = (first.saturating_sub(block * BLOCK), last - block * BLOCK);
            page.taken[cell] ^= u64::MAX << low & u64::MAX >> (BLOCK - 1).saturating_sub(high);
            if high < BLOCK {
                page.exits[cell][0] ^= (exit & 1) << high;
                page.exits[cell][1] ^= (exit >> 1) << high;
            }
        }
        Ok(())
    }

    #[inline]
    fn page_mut(&mut self, tile: usize, block: u32) -> Result<&mut Page, Stop> {
        let page = &mut self.index[tile * self.blocks + block as usize];
        if *page == 0 {
            if self.pages.len() == self.pages.capacity() {
                let more = self.pages.len().div_ceil(2);
                self.memory.grow(more * size_of::<Page>())?;
                self.pages.reserve_exact(more);
            }
            *page = self.pages.len() as u32;
            self.pages.push(BLANK);
        }
        Ok(&mut self.pages[*page as usize])
    }
}

fn blocks_for(horizon: u32) -> usize {
    (horizon / BLOCK + 1) as usize
}

/// The bookings of one vertex.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    index: &'a [u32],
    pages: &'a [Page],
    cell: usize,
    /// All steps from this one on are taken, or past the horizon.
    end: u32,
}

impl Row<'_> {
    /// The first step from `step` on that is taken or past the horizon.
    #[inline]
    pub fn next_taken(self, step: u32) -> u32 {
        self.next(step, 0).unwrap_or(self.end.max(step))
    }

    /// The first free step from `step` on.
    #[inline]
    pub fn next_free(self, step: u32) -> Option<u32> {
        self.next(step, u64::MAX).filter(|&free| free < self.end)
    }

    /// The step after the last agent has passed through.
    pub fn free_for_good(self) -> u32 {
        let words = self.index.iter().map(|&page| self.pages[page as usize].taken[self.cell]);
        let last = words.enumerate().rfind(|&(_, word)| word != 0);
        last.map_or(0, |(block, word)| BLOCK * (block as u32 + 1) - word.leading_zeros())
    }

    /// How the agent that is here at `step`, if any, may leave. It must not be here after.
    #[inline]
    pub fn exit(self, step: u32) -> Option<Direction> {
        let page = &self.pages[self.index[(step / BLOCK) as usize] as usize];
        let bit = |word: u64| (word >> (step % BLOCK) & 1) as usize;
        let exit = || bit(page.exits[self.cell][0]) | bit(page.exits[self.cell][1]) << 1;
        (bit(page.taken[self.cell]) != 0).then(|| Direction::ALL[exit()])
    }

    #[inline]
    fn next(self, step: u32, invert: u64) -> Option<u32> {
        let (mut block, mut mask) = (step / BLOCK, u64::MAX << (step % BLOCK));
        loop {
            let page = &self.pages[*self.index.get(block as usize)? as usize];
            let hits = (page.taken[self.cell] ^ invert) & mask;
            if hits != 0 {
                return Some(block * BLOCK + hits.trailing_zeros());
            }
            (block, mask) = (block + 1, u64::MAX);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;
    use crate::fleet::model::place_at;
    use crate::fleet::testing::ALL_RULES;

    #[test]
    fn rows_match_the_path_across_pages() {
        let (graph, mut rng) =
            (Graph::new(&Grid::from_fn(20, 3, |_| true).unwrap()), fastrand::Rng::with_seed(1));
        for rules in ALL_RULES {
            let mut path = vec![graph.vertex((7, 1).into())];
            while let [.., last] = path[..]
                && path.len() < 200
            {
                let next = rng.choice(Vec::from_iter(graph.neighbours(last))).unwrap();
                path.extend(vec![next; [2, 2, 3, 70][rng.usize(..4)]]);
            }
            path.extend(graph.neighbours(path[path.len() - 1]).next());
            let mut reservations =
                Reservations::new(&graph, rules, path.len() as u32, &Budget::unlimited()).unwrap();
            reservations.toggle(&path, !rules.vanish).unwrap();
            reservations.extend(400).unwrap();
            let place = |step: u32| place_at(&path, step, !rules.vanish);
            for (vertex, step) in
                graph.vertices().flat_map(|vertex| (0..=400).map(move |step| (vertex, step)))
            {
                let is_taken =
                    |&step: &u32| [step, step + rules.lead()].map(place).contains(&Some(vertex));
                let row = reservations.row(vertex);
                assert_eq!(row.next_taken(step), (step..=400).find(is_taken).unwrap_or(401));
                assert_eq!(row.next_free(step), (step..=400).find(|step| !is_taken(step)));
            }
            reservations.toggle(&path, !rules.vanish).unwrap();
            assert!(graph.vertices().all(|vertex| reservations.row(vertex).next_taken(0) == 401));
        }
    }
}
