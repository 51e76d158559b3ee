//! With one blank and no rotations, any plan is a series of round trips of the blank from a cell of our
//! choice, the *door*. Each trip stays on one side of the door.

use std::iter::successors;

use foldhash::{HashMap, HashSet};

use super::super::moves::{distances, neighbours, without};
use super::{Part, Places, reach};
use crate::Cell;

/// The starts and the goals after the blank has slid to `door`; `None` if there are other moves.
pub fn ends_from(part: &Part, door: Cell) -> Option<[Places; 2]> {
    let (grid, distance) = (&part.grid, distances(&part.grid, door));
    let closer =
        |&cell: &Cell| neighbours(grid, cell).find(|&next| distance(next) < distance(cell));
    let slide = |places: &Places| {
        let held = HashSet::from_iter(places.values());
        let blank = grid.free_cells().find(|cell| !held.contains(cell));
        let way = Vec::from_iter(successors(blank, closer));
        let slid = HashMap::from_iter(way.array_windows().map(|&[to, from]| (from, to)));
        places.iter().map(|(&agent, cell)| (agent, *slid.get(cell).unwrap_or(cell))).collect()
    };
    (part.blanks == 1 && !part.rings_rotate).then(|| part.ends.each_ref().map(slide))
}

/// Whether an agent would have to get to another side of the `door`.
pub fn changes_side(part: &Part, agent: usize, door: Cell) -> Option<bool> {
    let [starts, goals] = ends_from(part, door)?;
    Some(!reach(&without(&part.grid, &[door]), starts[&agent])(goals[&agent]))
}

/// Whether an agent's side of the `door` needs an odd permutation. On a grid, each round trip is even.
pub fn is_odd(part: &Part, agent: usize, door: Cell) -> Option<bool> {
    let ([starts, goals], closed) = (ends_from(part, door)?, without(&part.grid, &[door]));
    let is_on_side = reach(&closed, starts[&agent]);
    let side = || starts.iter().filter(|&(_, &start)| is_on_side(start));
    let mut onward = HashMap::from_iter(side().map(|(agent, &start)| (start, goals[agent])));
    let mut exchanges = 0;
    for (_, start) in side() {
        let Some(mut cell) = onward.remove(start) else { continue };
        while cell != *start {
            (cell, exchanges) = (onward.remove(&cell)?, exchanges + 1);
        }
    }
    Some(exchanges % 2 == 1)
}
