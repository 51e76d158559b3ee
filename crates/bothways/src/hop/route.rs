//! Turns a list of positions into moves, with the cells that each piece passes.

use super::Plan;
use super::cell_set::CellSet;
use super::moves::Moves;
use crate::Cell;

/// The plan that passes through `positions`, each one move from the last.
pub fn plan<const WORDS: usize>(moves: &Moves<WORDS>, positions: &[CellSet<WORDS>]) -> Plan {
    Plan::new(positions.windows(2).map(|pair| route(moves, pair[0], pair[1])).collect())
}

/// The cells of the move from `before` to `after`, with as few jumps as there can be.
fn route<const WORDS: usize>(
    moves: &Moves<WORDS>,
    before: CellSet<WORDS>,
    after: CellSet<WORDS>,
) -> Vec<Cell> {
    let (from, to) = (before - after, after - before);
    let jumps = |cell| moves.single_jumps(&before, cell);
    let mut waves = vec![from];
    let (mut wave, mut reached) = (from, from);
    while !wave.is_empty() && (wave & to).is_empty() {
        wave = wave.cells().fold(CellSet::EMPTY, |next, cell| next | jumps(cell)) - reached;
        reached = reached | wave;
        waves.push(wave);
    }
    let mut route: Vec<_> = to.cells().collect();
    // If the jumps ran out before they reached `to`, the move is a step.
    if !wave.is_empty() {
        for &wave in waves[1..waves.len() - 1].iter().rev() {
            route.extend((wave & jumps(route[route.len() - 1])).pop());
        }
    }
    route.extend(from.cells());
    route.iter().rev().map(|&cell| moves.board.cells()[cell]).collect()
}
