//! Finds the agents whose shortest paths lead through one cell of a corridor.
//!
//! An agent that starts on the cell counts as passing it when it first leaves: if it leaves by the
//! wrong side, it has to pass in full later. Likewise one whose goal is the cell, when it last arrives.

use bothways_search::{Budget, Stop};

use crate::fleet::board::{Flood, Problem, Vertex};

pub struct Traveller {
    pub agent: usize,
    pub is_forward: bool,
    /// Its distance from the cell.
    pub approach: u32,
    /// The length of its trip if it does not pass the cell.
    pub way_around: u32,
}

/// Those with the least slack first. Forward trips go from `behind` to `ahead`.
pub fn travellers(
    problem: &Problem,
    [behind, cell, ahead]: [Vertex; 3],
    budget: &Budget,
) -> Result<Vec<Traveller>, Stop> {
    let _memory = budget.charge(2 * problem.graph.span() * size_of::<u32>())?;
    let mut flood = Flood::new(problem.graph);
    let [behind, ahead] = [behind, ahead].map(|side| (side, flood.distances(side)));
    let mut travellers = Vec::new();
    for agent in problem.longest_first() {
        let trip = &problem.trips[agent];
        for (is_forward, entry, exit) in [(false, &ahead, &behind), (true, &behind, &ahead)] {
            let steps_by = |(_, distances): &(_, Vec<u32>), end: Vertex| {
                if end == cell { 0 } else { distances[end as usize] + 1 }
            };
            let approach = steps_by(entry, trip.start);
            if trip.length == 0 || approach + steps_by(exit, trip.goal) != trip.length {
                continue;
            }
            budget.poll()?;
            let from = if trip.start == cell { entry.0 } else { trip.start };
            let to = if trip.goal == cell { exit.0 } else { trip.goal };
            let sidestep = u32::from([trip.start, trip.goal].contains(&cell));
            flood.block(cell);
            let way_around = sidestep + flood.distance(from, to);
            travellers.push(Traveller { agent, is_forward, approach, way_around });
            break;
        }
    }
    Ok(travellers)
}
