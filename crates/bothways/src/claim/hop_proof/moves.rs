//! Where one piece can go on an empty board.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::Cell;
use crate::hop::Puzzle;

/// The distance to a cell that cannot be reached. It is past every bound.
pub const UNREACHED: i64 = u32::MAX as i64;

/// For each direction, the next two cells from `cell`, as far as no hole is in the way.
pub fn rays(
    puzzle: &Puzzle,
    Cell { x, y }: Cell,
) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
    puzzle.rules().directions.offsets().iter().map(move |&(across, down)| {
        let ahead = move |cells: i32| {
            Cell::new(x.wrapping_add_signed(across * cells), y.wrapping_add_signed(down * cells))
        };
        (1..=2).map(ahead).take_while(|&cell| puzzle.grid().is_free(cell))
    })
}

/// The strides from the nearest of `sources`, where one goes straight for up to `longest` cells.
pub fn distances(
    puzzle: &Puzzle,
    sources: &[Cell],
    longest: usize,
) -> impl Fn(Cell) -> i64 + use<> {
    let sources = sources.iter().filter(|&&cell| puzzle.grid().is_free(cell));
    let mut queue: VecDeque<_> = sources.map(|&cell| (cell, 0)).collect();
    let mut found: HashMap<_, _> = queue.iter().copied().collect();
    while let Some((cell, strides)) = queue.pop_front() {
        for next in rays(puzzle, cell).flat_map(|ray| ray.take(longest)) {
            found.entry(next).or_insert_with(|| {
                queue.push_back((next, strides + 1));
                strides + 1
            });
        }
    }
    move |cell| found.get(&cell).copied().unwrap_or(UNREACHED)
}
