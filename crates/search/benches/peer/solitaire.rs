//! Pieces on an 8 x 8 bitboard that step or jump along rows and columns.

use std::array;
use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use bothways_search::{Ranked, Space};

use crate::Problem;

const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

pub struct Solitaire<const PIECES: usize> {
    /// For each cell and direction, the bits of the next cell and the one behind it; 0 off the board.
    lines: [[(u64, u64); 4]; 64],
    /// `binomials[k][n]` is n choose k + 1.
    binomials: [[usize; 65]; PIECES],
    /// The moves from each cell to each target if every move could be a jump.
    trips: [[u8; PIECES]; 64],
    pub goal: u64,
}

impl<const PIECES: usize> Solitaire<PIECES> {
    pub fn new(targets: [usize; PIECES]) -> Self {
        let bit = |x: i32, y: i32| {
            if (0..8).contains(&x) && (0..8).contains(&y) { 1_u64 << (8 * y + x) } else { 0 }
        };
        let lines = array::from_fn(|cell| {
            let (x, y) = (cell as i32 % 8, cell as i32 / 8);
            DIRECTIONS.map(|(dx, dy)| (bit(x + dx, y + dy), bit(x + 2 * dx, y + 2 * dy)))
        });
        let choose = |n: usize, k| (0..k).fold(1, |ways, i| ways * n.saturating_sub(i) / (i + 1));
        let trip = |a: usize, b: usize| {
            (a % 8).abs_diff(b % 8).div_ceil(2) + (a / 8).abs_diff(b / 8).div_ceil(2)
        };
        Self {
            lines,
            binomials: array::from_fn(|k| array::from_fn(|n| choose(n, k + 1))),
            trips: array::from_fn(|cell| targets.map(|target| trip(cell, target) as u8)),
            goal: targets.iter().map(|target| 1 << target).sum(),
        }
    }

    #[inline]
    pub fn moves(&self, pieces: u64) -> impl Iterator<Item = u64> {
        let cells = Self::cells(pieces);
        // A bit for each piece and direction in which it can move.
        let mut legal = 0_u32;
        let landing = move |cell: usize, direction: usize| {
            let (near, far) = self.lines[cell % 64][direction];
            select_unpredictable(pieces & near == 0, near, far & !pieces)
        };
        for (piece, cell) in cells.into_iter().enumerate() {
            for direction in 0..4 {
                legal |= u32::from(landing(cell, direction) != 0) << (4 * piece + direction);
            }
        }
        std::iter::from_fn(move || {
            let next = (legal != 0).then_some(legal.trailing_zeros() as usize)?;
            legal &= legal - 1;
            let cell = cells[next / 4];
            Some(pieces ^ 1 << cell | landing(cell, next % 4))
        })
    }

    #[inline]
    fn cells(mut pieces: u64) -> [usize; PIECES] {
        array::from_fn(|_| {
            let cell = pieces.trailing_zeros() as usize;
            pieces &= pieces.wrapping_sub(1);
            cell
        })
    }
}

impl Problem for Solitaire<4> {
    #[inline]
    fn moves(&self, pieces: u64) -> impl Iterator<Item = u64> {
        self.moves(pieces)
    }

    /// The best pairing of pieces with targets: two targets for the first two, and the rest.
    #[inline]
    fn estimate(&self, pieces: u64) -> u32 {
        let [a, b, c, d] = Self::cells(pieces).map(|cell| self.trips[cell % 64].map(u32::from));
        let pair = |p: [u32; 4], q: [u32; 4], i: usize, j: usize| (p[i] + q[j]).min(p[j] + q[i]);
        let split = |i, j, k, l| {
            (pair(a, b, i, j) + pair(c, d, k, l)).min(pair(a, b, k, l) + pair(c, d, i, j))
        };
        split(0, 1, 2, 3).min(split(0, 2, 1, 3)).min(split(0, 3, 1, 2))
    }

    fn goal(&self) -> u64 {
        self.goal
    }
}

impl<const PIECES: usize> Space for Solitaire<PIECES> {
    type State = u64;

    #[inline]
    fn successors(
        &self,
        &pieces: &u64,
        visit: impl FnMut(u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.moves(pieces).try_for_each(visit)
    }
}

impl<const PIECES: usize> Ranked for Solitaire<PIECES> {
    fn ranks(&self) -> usize {
        self.binomials[PIECES - 1][64]
    }

    #[inline]
    fn rank(&self, &pieces: &u64) -> usize {
        Self::cells(pieces)
            .iter()
            .zip(&self.binomials)
            .map(|(&cell, binomials)| binomials[cell])
            .sum()
    }
}
