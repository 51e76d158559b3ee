//! The table that prices are read from: one packed slot for each vertex at each step.

use std::ops::{Index, IndexMut};

use prefetch_index::prefetch_index;

use crate::fleet::graph::{Direction, TILE, Vertex, tile_of};

/// One vertex at one step.
///
/// The low four bits say in which directions agents have just left; they are toggled, so two that
/// leave together cancel. Then come eight bits of history and four of users, which wrap. Neither
/// shortcut can hide the earliest collision of a plan, where at most five agents meet.
pub type Slot = u16;
pub const HISTORY_SHIFT: u32 = 4;
pub const MOST_HISTORY: u16 = 255;
pub const USERS_SHIFT: u32 = 12;
pub const ONE_USER: Slot = 1 << USERS_SHIFT;

pub fn history(slot: Slot) -> u16 {
    slot >> HISTORY_SHIFT & MOST_HISTORY
}

pub fn users(slot: Slot) -> u16 {
    slot >> USERS_SHIFT
}

/// The bit that is set in a slot whose occupant has just left in `direction`.
pub const fn exit_bit(direction: Direction) -> Slot {
    1 << direction as u16
}

/// This many steps of a tile lie together, in about a page of memory. A route then stays on few
/// pages, and those that no agent visits are never touched.
const BLOCK: usize = 32;
/// One spare row keeps the tiles of a step from all competing for the same lines of the cache.
const ROWS: usize = BLOCK + 1;
const PAGE: usize = ROWS * TILE;

/// Slots by vertex and step.
pub struct Slots {
    tiles: usize,
    memory: Vec<Slot>,
    /// The first slot of `memory` that begins a line of the cache.
    origin: usize,
}

impl Slots {
    pub fn bytes(tiles: usize, horizon: u32) -> usize {
        Self::length(tiles, horizon) * size_of::<Slot>()
    }

    pub fn new(tiles: usize, horizon: u32) -> Self {
        let memory = vec![0; Self::length(tiles, horizon)];
        let origin = memory.as_ptr().addr().wrapping_neg() / size_of::<Slot>() % TILE;
        Self { tiles, memory, origin }
    }

    /// The same slots in a table with a later horizon.
    pub fn extended(&self, horizon: u32) -> Self {
        let mut longer = Self::new(self.tiles, horizon);
        let pages = self.memory[self.origin..].chunks_exact(PAGE);
        for (page, copy) in pages.zip(longer.memory[longer.origin..].chunks_exact_mut(PAGE)) {
            if page != [0; PAGE] {
                copy.copy_from_slice(page);
            }
        }
        longer
    }

    #[inline(always)]
    pub fn at_step(&self, step: u32) -> StepSlots<'_> {
        StepSlots(self.memory[self.position(0, step)..].as_chunks().0)
    }

    fn length(tiles: usize, horizon: u32) -> usize {
        ((horizon as usize / BLOCK + 1) * tiles + 1) * PAGE
    }

    #[inline(always)]
    fn position(&self, tile: usize, step: u32) -> usize {
        let (block, within) = (step as usize / BLOCK, step as usize % BLOCK);
        self.origin + (block * self.tiles + tile) * PAGE + within * TILE
    }
}

/// The slots of one step.
#[derive(Clone, Copy)]
pub struct StepSlots<'a>(&'a [[Slot; TILE]]);

impl<'a> StepSlots<'a> {
    #[inline(always)]
    pub fn tile(self, tile: usize) -> &'a [Slot; TILE] {
        &self.0[tile * ROWS]
    }

    /// Starts to bring a tile into the cache. It takes two lines.
    #[inline(always)]
    pub fn prefetch(self, tile: usize) {
        for cell in [0, TILE / 2] {
            prefetch_index(self.0.as_flattened(), tile * PAGE + cell);
        }
    }
}

impl Index<(Vertex, u32)> for Slots {
    type Output = Slot;

    #[inline]
    fn index(&self, (vertex, step): (Vertex, u32)) -> &Slot {
        &self.memory[self.position(tile_of(vertex), step) + vertex as usize % TILE]
    }
}

impl IndexMut<(Vertex, u32)> for Slots {
    #[inline]
    fn index_mut(&mut self, (vertex, step): (Vertex, u32)) -> &mut Slot {
        let position = self.position(tile_of(vertex), step) + vertex as usize % TILE;
        &mut self.memory[position]
    }
}
