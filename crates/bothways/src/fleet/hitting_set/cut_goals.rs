//! The cores of one agent: a goal that cuts the board in two is taken only after all have passed it.
//!
//! In a maze without loops most goals do, and the delays are far too long to find by diagrams. It holds
//! under all rules, lanes and jobs, since an agent has to get from its start to the last cell that it must
//! visit. It says nothing of agents that vanish or may end anywhere.

use bothways_search::{Budget, Stop};

use crate::fleet::graph::{Bfs, Heading, Vertex};
use crate::fleet::problem::Problem;

/// Goals times the vertices of the board. So many take some tenths of a second.
const MOST_VERTICES: usize = 1 << 25;

/// By agent, a delay that it has in every plan. No agent may be cut off.
pub fn least_delays(problem: &Problem, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let (graph, jobs) = (&problem.graph, &problem.jobs);
    let (mut bfs, mut delays) = (Bfs::new(graph), vec![0; jobs.len()]);
    let mut goals_left = MOST_VERTICES / graph.span();
    for (agent, job) in jobs.iter().enumerate().filter(|(_, job)| job.rests_on_goal()) {
        budget.poll()?;
        if goals_left == 0 || !is_cut_vertex(job.goal, &mut bfs) {
            continue;
        }
        goals_left -= 1;
        let to_goal = bfs.heading(Heading::Backward).distances(job.goal);
        for side in graph.neighbours(job.goal).skip(1) {
            bfs.block(job.goal);
            let from_side = bfs.distances(side);
            let is_on_side = |vertex: Vertex| from_side[vertex as usize] < Bfs::FAR;
            for other in jobs[..agent].iter().chain(&jobs[agent + 1..]) {
                if is_on_side(other.start) != is_on_side(other.goal) {
                    let arrival = to_goal[other.start as usize] + 1 + problem.rules.lead();
                    delays[agent] = delays[agent].max(arrival.saturating_sub(job.length));
                }
            }
        }
    }
    Ok(delays)
}

/// Whether some neighbours of `vertex` have no way to each other but through it.
fn is_cut_vertex(vertex: Vertex, bfs: &mut Bfs) -> bool {
    let around = Vec::from_iter(bfs.graph().neighbours(vertex));
    bfs.graph().is_free(vertex)
        && around.array_windows().any(|&[one, other]| {
            bfs.block(vertex);
            bfs.distance(one, other) == Bfs::FAR
        })
}
