//! Multi-valued decision diagrams (MDDs): where each agent can be at each step of a plan.

use bothways_search::{Budget, Stop};

use crate::fleet::graph::{Bfs, Vertex};
use crate::fleet::problem::Problem;

/// A step and a vertex.
pub type Place = (u32, Vertex);

/// Where each agent can be and still get home in time, unless that makes more than `most` places.
pub fn mdds(
    problem: &Problem,
    horizon: u32,
    mut most: usize,
    budget: &Budget,
) -> Result<Option<Vec<Vec<Place>>>, Stop> {
    let (mut bfs, mut all) = (Bfs::new(&problem.graph), Vec::new());
    for job in &problem.jobs {
        budget.poll()?;
        let (to_goal, mut places) = (bfs.distances(job.goal), Vec::new());
        bfs.each(job.start, horizon, |vertex, first| {
            let end = (horizon + 1).saturating_sub(to_goal[vertex as usize]);
            places.extend((first..end).map(|step| (step, vertex)).take(most + 1 - places.len()));
        });
        let Some(left) = most.checked_sub(places.len()) else { return Ok(None) };
        most = left;
        places.sort_unstable();
        all.push(places);
    }
    Ok(Some(all))
}
