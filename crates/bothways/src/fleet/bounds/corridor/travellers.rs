//! Finds the agents whose shortest paths lead through one cell of a corridor.
//!
//! An agent that starts on the cell counts as passing it when it first leaves: if it leaves by the
//! wrong side, it has to pass in full later. Likewise one whose goal is the cell, when it last arrives.

use bothways_search::{Budget, Stop};

use crate::fleet::graph::{Bfs, Vertex};
use crate::fleet::problem::Problem;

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
    let mut bfs = Bfs::new(&problem.graph);
    let [behind, ahead] = [behind, ahead].map(|side| (side, bfs.distances(side)));
    let mut travellers = Vec::new();
    for agent in problem.longest_first() {
        let job = &problem.jobs[agent];
        let steps_by = |(_, distances): &(_, Vec<u32>), end: Vertex| {
            if end == cell { 0 } else { distances[end as usize] + 1 }
        };
        let through = |(entry, exit)| steps_by(entry, job.start) + steps_by(exit, job.goal);
        let is_forward = through((&behind, &ahead)) < through((&ahead, &behind));
        let (entry, exit) = if is_forward { (&behind, &ahead) } else { (&ahead, &behind) };
        if job.length == 0 || !job.via.is_empty() || through((entry, exit)) != job.length {
            continue;
        }
        budget.poll()?;
        let from = if job.start == cell { entry.0 } else { job.start };
        let to = if job.goal == cell { exit.0 } else { job.goal };
        let sidestep = u32::from([job.start, job.goal].contains(&cell));
        bfs.block(cell);
        let (approach, way_around) =
            (steps_by(entry, job.start), sidestep + bfs.distance(from, to));
        travellers.push(Traveller { agent, is_forward, approach, way_around });
    }
    Ok(travellers)
}
