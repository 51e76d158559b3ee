//! A move ends beside a cell that was occupied, and fills one target at most.

use super::moves::distances;
use crate::Cell;
use crate::hop::Puzzle;

/// Moves can be undone, so the argument holds from either end.
pub fn least_moves(puzzle: &Puzzle) -> i64 {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    to_fill(puzzle, start, goal).max(to_fill(puzzle, goal, start))
}

/// If `n` targets are `d` or more steps from every piece, `d + n - 1` moves remain.
fn to_fill(puzzle: &Puzzle, pieces: &[Cell], targets: &[Cell]) -> i64 {
    let away = targets.iter().copied().map(distances(puzzle, pieces, 1));
    let mut away: Vec<_> = away.filter(|&steps| steps > 0).collect();
    away.sort_unstable();
    away.iter().rev().zip(0..).map(|(steps, further)| steps + further).max().unwrap_or(0)
}
