//! The rules once more, as plainly as they can be put.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::Cell;
use crate::hop::Puzzle;

pub type Position = BTreeSet<Cell>;

fn landings(puzzle: &Puzzle, others: &Position, piece: Cell) -> BTreeSet<Cell> {
    let offsets = puzzle.rules().directions.offsets();
    let ahead = |cell: Cell, (dx, dy)| {
        Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy))
    };
    let is_empty = |cell: Cell| puzzle.grid().is_free(cell) && !others.contains(&cell);
    let (mut landings, mut pending) = (BTreeSet::new(), vec![piece]);
    while let Some(cell) = pending.pop() {
        for &offset in offsets {
            let (over, behind) = (ahead(cell, offset), ahead(ahead(cell, offset), offset));
            if others.contains(&over)
                && is_empty(behind)
                && landings.insert(behind)
                && puzzle.rules().chains
            {
                pending.push(behind);
            }
        }
    }
    landings
        .extend(offsets.iter().map(|&offset| ahead(piece, offset)).filter(|&cell| is_empty(cell)));
    landings
}

/// The fewest moves to the goal from each position that can reach it.
pub fn distances_to_goal(puzzle: &Puzzle) -> BTreeMap<Position, u32> {
    let goal: Position = puzzle.goal().iter().copied().collect();
    let (mut distances, mut queue) =
        (BTreeMap::from([(goal.clone(), 0)]), VecDeque::from([(goal, 0)]));
    while let Some((position, distance)) = queue.pop_front() {
        for &piece in &position {
            let mut others = position.clone();
            others.remove(&piece);
            for landing in landings(puzzle, &others, piece) {
                let mut next = others.clone();
                next.insert(landing);
                distances.entry(next).or_insert_with_key(|next| {
                    queue.push_back((next.clone(), distance + 1));
                    distance + 1
                });
            }
        }
    }
    distances
}

pub fn fewest_moves(puzzle: &Puzzle) -> Option<u32> {
    distances_to_goal(puzzle).get(&puzzle.start().iter().copied().collect()).copied()
}
