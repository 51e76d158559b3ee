//! Proofs that agents in a corridor or ring would have to pass each other.
//!
//! They hold with or without following, but not when agents vanish.

use bothways_search::{Budget, Stop};

use crate::fleet::Proof;
use crate::fleet::graph::{Bfs, Graph, Vertex};
use crate::fleet::problem::Problem;

/// Looks for such a proof. Every agent must be able to reach its goal on an empty board.
pub fn prove(problem: &Problem, budget: &Budget) -> Result<Option<Proof>, Stop> {
    if problem.jobs.iter().any(|job| !job.stays) {
        return Ok(None);
    }
    let graph = &problem.graph;
    let _memory = budget.charge(3 * graph.span() * size_of::<u32>())?;
    let mut bfs = Bfs::new(graph);
    let (mut seen, mut positions) = (vec![false; graph.span()], vec![0; graph.span()]);
    let mut starters = vec![u32::MAX; graph.span()];
    problem.jobs.iter().zip(0..).for_each(|(job, agent)| starters[job.start as usize] = agent);
    for job in &problem.jobs {
        if seen[job.start as usize] {
            continue;
        }
        budget.poll()?;
        let mut part = Vec::new();
        bfs.each(job.start, Bfs::FAR, |vertex, _| part.push(vertex));
        let agents =
            part.iter().map(|&vertex| starters[vertex as usize]).filter(|&agent| agent != u32::MAX);
        let agents: Vec<usize> = agents.map(|agent| agent as usize).collect();
        for &vertex in &part {
            if std::mem::replace(&mut seen[vertex as usize], true) || graph.degree(vertex) > 2 {
                continue;
            }
            let corridor = graph.corridor(vertex);
            corridor.iter().for_each(|&vertex| seen[vertex as usize] = true);
            // With a corridor's worth of empty cells, every agent can get out of it.
            if part.len() - agents.len() >= corridor.len() {
                continue;
            }
            budget.poll()?;
            let line = Line::along(graph, &corridor, &part, &mut bfs, &mut positions);
            if let Some(agents) = line.and_then(|line| line.reversal(problem, &agents)) {
                return Ok(Some(Proof::Order { agents }));
            }
        }
    }
    Ok(None)
}

/// A connected part of the board, numbered along a corridor: 0 for all that lies before it, then
/// its cells, then one number for all that lies after.
struct Line<'a> {
    positions: &'a [u32],
    room_before: usize,
    room_after: usize,
    is_ring: bool,
}

impl<'a> Line<'a> {
    /// `None` if there is a way around the corridor.
    fn along(
        graph: &Graph,
        corridor: &[Vertex],
        part: &[Vertex],
        bfs: &mut Bfs,
        positions: &'a mut [u32],
    ) -> Option<Self> {
        let after = corridor.len() as u32 + 1;
        part.iter().for_each(|&vertex| positions[vertex as usize] = after);
        corridor.iter().zip(1..).for_each(|(&vertex, at)| positions[vertex as usize] = at);
        let mouths = corridor
            .iter()
            .flat_map(|&vertex| graph.neighbours(vertex).map(move |next| (vertex, next)));
        let mouths: Vec<_> =
            mouths.filter(|&(_, next)| positions[next as usize] == after).collect();
        let mut room_before = 0;
        if let Some(&(end, outside)) = mouths.first().filter(|mouth| mouth.0 == corridor[0]) {
            bfs.block(end);
            bfs.block(corridor[corridor.len() - 1]);
            bfs.each(outside, Bfs::FAR, |vertex, _| {
                positions[vertex as usize] = 0;
                room_before += 1;
            });
        }
        let room_after = part.len() - corridor.len() - room_before;
        let is_ring = mouths.is_empty() && graph.degree(corridor[0]) == 2;
        (mouths.len() < 2 || room_after > 0).then_some(Self {
            positions,
            room_before,
            room_after,
            is_ring,
        })
    }

    /// Agents whose order along the line differs between start and goal, though it cannot change.
    fn reversal(&self, problem: &Problem, agents: &[usize]) -> Option<Vec<usize>> {
        let start = |agent: usize| self.positions[problem.jobs[agent].start as usize];
        let goal = |agent: usize| self.positions[problem.jobs[agent].goal as usize];
        let mut agents = agents.to_vec();
        agents.sort_by_key(|&agent| start(agent));
        if self.is_ring {
            let onward = |agent: usize| goal(agent).wrapping_sub(goal(agents[0]));
            let pair = agents.windows(2).find(|pair| onward(pair[0]) > onward(pair[1]))?;
            let mut three = vec![agents[0], pair[0], pair[1]];
            three.sort_unstable();
            return Some(three);
        }
        // To leave by an end, an agent must fit into the room there with all that are ahead of it.
        let trapped = self.room_before..agents.len().saturating_sub(self.room_after);
        trapped.into_iter().find_map(|rank| {
            let (agent, before, after) = (agents[rank], &agents[..rank], &agents[rank + 1..]);
            let overtakes = before.iter().find(|&&other| goal(other) > goal(agent));
            let overtaken = || after.iter().find(|&&other| goal(other) < goal(agent));
            overtakes.or_else(overtaken).map(|&other| vec![agent.min(other), agent.max(other)])
        })
    }
}
