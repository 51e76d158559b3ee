//! No agent passes another in a passage, so one that moves along it uses up a blank ahead with each step.
//! It needs one more to leave by an end, unless a ring can rotate it away.

use foldhash::HashSet;

use super::super::moves::{UNREACHED, neighbours, without};
use super::{Part, Places, reach};
use crate::{Cell, Grid};

/// Where an agent is with respect to a passage.
#[derive(PartialEq)]
enum Standing {
    /// It is beyond this end, or can get there.
    Out(usize),
    /// It can leave by neither end. The number tells how many agents are on either side.
    Trapped(i64),
}

/// Whether an agent's standing differs between start and goal, in a passage too long to get through.
pub fn bars(part: &Part, agent: usize, ends: [Cell; 2]) -> Option<bool> {
    let grid = &part.grid;
    let line = neighbours(grid, ends[0]).find_map(|second| line(grid, second, ends))?;
    if is_on_ring(grid, line[0], line[1]) {
        return None;
    }
    let (length, all_blanks) = (line.len() as i64 - 1, part.blanks as i64);
    let spare = ends.map(|end| {
        let rotates =
            part.rings_rotate && neighbours(grid, end).any(|next| is_on_ring(grid, end, next));
        if neighbours(grid, end).count() == 1 { UNREACHED } else { i64::from(!rotates) }
    });
    let closed = without(grid, &line[1..2]);
    let is_before = reach(&closed, line[0]);
    let standing = |places: &Places| {
        let place = places[&agent];
        let Some(index) = line.iter().position(|&cell| cell == place) else {
            return Standing::Out(usize::from(!is_before(place)));
        };
        let held = HashSet::from_iter(places.values());
        let behind =
            grid.free_cells().filter(|&cell| is_before(cell)).chain(line[1..=index].to_vec());
        let behind = behind.filter(|cell| !held.contains(cell)).count() as i64;
        let (steps, blanks) =
            ([index as i64, length - index as i64], [behind, all_blanks - behind]);
        let way_out = (0..2).find(|&end| steps[end] + spare[end] <= blanks[end]);
        way_out.map_or(Standing::Trapped(behind - steps[0]), Standing::Out)
    };
    let [starts, goals] = &part.ends;
    Some(spare[0] + length + spare[1] > all_blanks && standing(starts) != standing(goals))
}

/// The cells from the first end by way of `second` to the last, if no junction lies between.
fn line(grid: &Grid, second: Cell, [first, last]: [Cell; 2]) -> Option<Vec<Cell>> {
    let mut line = vec![first, second];
    while let [.., before, cell] = line[..]
        && cell != last
    {
        let onward = Vec::from_iter(neighbours(grid, cell).filter(|&next| next != before));
        match onward[..] {
            [next] if next != first => line.push(next),
            _ => return None,
        }
    }
    Some(line)
}

/// Whether the move from `cell` to `next` is part of a ring.
fn is_on_ring(grid: &Grid, cell: Cell, next: Cell) -> bool {
    let closed = without(grid, &[cell]);
    let is_reached = reach(&closed, next);
    neighbours(grid, cell).any(|other| other != next && is_reached(other))
}
