//! More agents must stand on a few cells than the cells have time slots for: a Hall violator.

use bothways_search::{Budget, Stop};

use super::moves::{distances, headway, trip, without};
use crate::Cell;
use crate::fleet::Instance;

/// Whether all `agents` must stand on one of `cells` within `horizon`, and outnumber the slots
/// that they could use. A slot is one step, or two when agents may not follow.
pub fn overflows(
    instance: &Instance,
    cells: &[Cell],
    agents: &[usize],
    horizon: i64,
    budget: &Budget,
) -> Result<bool, Stop> {
    let (grid, headway) = (instance.grid(), headway(instance));
    let agents = || agents.iter().map(|&agent| &instance.agents()[agent]);
    let mut slots = 0;
    for &cell in cells {
        budget.poll()?;
        let distance = distances(grid, cell);
        let windows =
            agents().map(|agent| (distance(agent.start), horizon - distance(agent.destination())));
        let open = windows.filter(|(first, last)| first <= last);
        slots += count_union(open.map(|(first, last)| (first / headway, last / headway)).collect());
    }
    let closed = without(grid, cells);
    for agent in agents() {
        budget.poll()?;
        if trip(&closed, agent.start, agent.destination()) <= horizon {
            return Ok(false);
        }
    }
    Ok(slots < agents().len() as i64)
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
