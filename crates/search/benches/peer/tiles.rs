//! The sliding-tile puzzle, four bits to a tile, with the Manhattan distance as its estimate.

use crate::Problem;

pub struct Tiles {
    /// For each cell, the cells next to it.
    neighbours: Vec<Vec<u32>>,
    /// For each pair of cells and the two tiles on them, their distances from home.
    distances: Vec<[u8; 256]>,
    goal: u64,
}

impl Tiles {
    pub fn new(side: u32) -> Self {
        let cells = 0..side * side;
        let apart = |a: u32, b: u32| (a % side).abs_diff(b % side) + (a / side).abs_diff(b / side);
        let beside = |cell| cells.clone().filter(|&other| apart(cell, other) == 1).collect();
        let away = |cell, tile| if tile == 0 { 0 } else { apart(cell, tile) as u8 };
        let of_pair = |cell| {
            std::array::from_fn(|byte| {
                away(cell, byte as u32 % 16) + away(cell + 1, byte as u32 / 16)
            })
        };
        Self {
            neighbours: cells.clone().map(beside).collect(),
            distances: cells.clone().step_by(2).map(of_pair).collect(),
            goal: cells.clone().map(|cell| u64::from(cell) << (4 * cell)).sum(),
        }
    }
}

impl Problem for Tiles {
    #[inline]
    fn moves(&self, tiles: u64) -> impl Iterator<Item = u64> {
        const ONES: u64 = 0x1111_1111_1111_1111;
        let blank = (tiles.wrapping_sub(ONES) & !tiles & ONES << 3).trailing_zeros() / 4;
        self.neighbours[blank as usize].iter().map(move |&cell| {
            let tile = tiles >> (4 * cell) & 15;
            tiles ^ tile << (4 * cell) ^ tile << (4 * blank)
        })
    }

    #[inline]
    fn estimate(&self, tiles: u64) -> u32 {
        let pairs = self.distances.iter().zip(tiles.to_le_bytes());
        pairs.map(|(distances, byte)| u32::from(distances[usize::from(byte)])).sum()
    }

    fn goal(&self) -> u64 {
        self.goal
    }
}
