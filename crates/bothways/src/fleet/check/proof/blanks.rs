//! Without following, each blank lets one agent move in a step.

use bothways_search::{Budget, Stop};

use super::distance::trip_of;
use super::moves::{UNREACHED, distances};
use crate::fleet::Instance;
use crate::{Cell, Grid};

/// Whether the part of the `floor` around `cell` has at most `blanks`, its agents need at least `moves`,
/// and those do not fit within the `horizon`.
pub fn are_too_few(
    instance: &Instance,
    floor: &Grid,
    (cell, blanks, moves): (Cell, u32, u64),
    horizon: i64,
    budget: &Budget,
) -> Result<bool, Stop> {
    if !floor.is_free(cell) {
        return Ok(false);
    }
    let distance = distances(floor, cell);
    let is_inside = |&cell: &Cell| distance(cell) < UNREACHED;
    let (mut found_blanks, mut found_moves) = (floor.free_cells().filter(is_inside).count(), 0);
    for (index, _) in instance.agents().iter().enumerate().filter(|(_, it)| is_inside(&it.start)) {
        budget.poll()?;
        found_blanks -= 1;
        found_moves += i128::from(trip_of(instance, floor, index));
    }
    let (moves, room) = (i128::from(moves), i128::from(blanks) * i128::from(horizon));
    Ok(found_blanks <= blanks as usize && found_moves >= moves && moves > room)
}
