//! A plan for any solvable puzzle, without search.

use super::board::{Board, Stride};
use super::bound::Pairing;
use super::cell_set::CellSet;
use super::moves::Moves;

/// The positions of a plan that pairs pieces with targets and sends each along a shortest path.
pub fn first_plan<const WORDS: usize>(moves: &Moves<WORDS>) -> Vec<CellSet<WORDS>> {
    let pairing = Pairing::new(moves.board, moves.goal, &[Stride::Step]);
    let (mut position, mut positions) = (moves.start, vec![moves.start]);
    for (piece, target) in pairing.pair(moves.start).trips() {
        // Pieces are identical, so one that is in the way goes on instead, and the one behind it
        // takes its place. Only the two ends of the path change.
        let path = shortest_path(moves.board, piece, target);
        let mut vacancy = path.len() - 1;
        while let Some(first) = path[..vacancy].iter().rposition(|&cell| position.contains(cell)) {
            let mut ahead = &path[first..=vacancy];
            while let [from, _, ..] = *ahead {
                let landings = moves.landings(&position, from);
                let furthest = ahead.iter().rposition(|&cell| landings.contains(cell));
                ahead = &ahead[furthest.expect("the next cell is empty")..];
                position = position ^ CellSet::of(from) ^ CellSet::of(ahead[0]);
                positions.push(position);
            }
            vacancy = first;
        }
    }
    positions
}

fn shortest_path(board: &Board, from: usize, to: usize) -> Vec<usize> {
    let distances = board.distances([to], Stride::Step);
    let nearer = |&cell: &usize| {
        board.lines(cell).map(|(near, _)| near).find(|&near| distances[near] < distances[cell])
    };
    std::iter::successors(Some(from), nearer).collect()
}
