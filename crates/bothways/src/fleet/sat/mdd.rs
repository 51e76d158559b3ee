//! Multi-valued decision diagrams (MDDs): where each agent can be at each step of a plan.

use bothways_search::{Budget, Stop};

use crate::fleet::graph::{Bfs, Heading, Vertex};
use crate::fleet::problem::{Problem, Stage};

/// A step, a vertex, and the agent's stage there.
pub type Node = (u32, Vertex, Stage);

/// Where each agent can be and still finish in time, unless that makes more than `most` nodes.
pub fn mdds(
    problem: &Problem,
    horizon: u32,
    mut most: usize,
    budget: &Budget,
) -> Result<Option<Vec<Vec<Node>>>, Stop> {
    let (mut bfs, mut all) = (Bfs::new(&problem.graph), Vec::new());
    for job in &problem.jobs {
        budget.poll()?;
        let _memory =
            budget.charge((1 + job.via.len()) * problem.graph.span() * size_of::<u32>())?;
        let (steps_left, mut nodes) = (job.steps_left(&mut bfs), Vec::new());
        for ((left, stop), stage) in steps_left.iter().zip(job.stops()).zip(0..) {
            let before = job.length - left[stop as usize];
            bfs.heading(Heading::Forward).each(stop, horizon, |vertex, steps| {
                let end = (horizon + 1).saturating_sub(left[vertex as usize]);
                let steps = (before + steps..end).take(most + 1 - nodes.len());
                if job.stage_on(vertex, stage) == stage {
                    nodes.extend(steps.map(|step| (step, vertex, stage)));
                }
            });
        }
        let Some(left) = most.checked_sub(nodes.len()) else { return Ok(None) };
        most = left;
        nodes.sort_unstable();
        all.push(nodes);
    }
    Ok(Some(all))
}
