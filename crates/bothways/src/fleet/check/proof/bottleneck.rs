//! More agents must stand on a few cells than the cells have time slots for: a Hall violator.

use bothways_search::{Budget, Stop};

use super::moves::{
    UNREACHED, headway, legs, steps_along, steps_from, steps_to, trip, two_way, without,
};
use crate::fleet::Instance;
use crate::{Cell, Grid};

/// Whether all `agents` must stand on one of `cells` within `horizon`, and outnumber the slots
/// that they could use. A slot is one step, or two when agents may not follow.
pub fn overflows(
    instance: &Instance,
    floor: &Grid,
    cells: &[Cell],
    agents: &[usize],
    horizon: i64,
    budget: &Budget,
) -> Result<bool, Stop> {
    let (closed, headway) = (without(floor, cells), headway(instance));
    let (either_way, mut crossings) = (two_way(&closed), Vec::new());
    for &agent in agents {
        budget.poll()?;
        // Of several legs, the one that counts is the first that the cells part whatever the lanes.
        let legs = legs(&instance.agents()[agent]);
        let is_parted =
            |&[from, to]: &[Cell; 2]| legs.len() == 1 || trip(&either_way, from, to) == UNREACHED;
        let Some(leg) = legs.iter().position(is_parted) else { return Ok(false) };
        let ([from, to], first) = (legs[leg], steps_along(floor, &legs[..leg]));
        let last = horizon - steps_along(floor, &legs[leg + 1..]);
        if first + trip(&closed, from, to) <= last {
            return Ok(false);
        }
        crossings.push((from, first, to, last));
    }
    // Slots of two steps may begin on even steps or on odd ones.
    let mut slots = vec![0; headway as usize];
    for &cell in cells {
        budget.poll()?;
        let (before, after) = (steps_to(floor, cell), steps_from(floor, cell));
        let windows = crossings
            .iter()
            .map(|&(from, first, to, last)| (first + before(from), last - after(to)));
        for (slots, phase) in slots.iter_mut().zip(0..) {
            let open = windows.clone().filter(|(first, last)| first <= last);
            let slot = |step| (step + phase) / headway;
            *slots += count_union(open.map(|(first, last)| (slot(first), slot(last))).collect());
        }
    }
    Ok(slots.iter().any(|&slots| slots < agents.len() as i64))
}

/// How many slots lie in at least one of these ranges, each given by its first and last.
fn count_union(mut ranges: Vec<(i64, i64)>) -> i64 {
    ranges.sort_unstable();
    let (mut count, mut counted_up_to) = (0, -1);
    for (first, last) in ranges {
        count += (last - counted_up_to.max(first - 1)).max(0);
        counted_up_to = counted_up_to.max(last);
    }
    count
}
