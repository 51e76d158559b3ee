//! Drops needless moves: where an agent comes back to a vertex that nobody used meanwhile, it waits.

use bothways_search::{Budget, Stop};

use crate::fleet::problem::{Path, Problem, Stage, arrival};

/// Who was last on a vertex. Agents are counted from 1, so that untouched memory means nobody.
type Visit = (u32, u32, Stage);

/// Delays nobody, and leaves a valid plan whenever it stops.
pub fn drop_loops(problem: &Problem, paths: &mut [Path], budget: &Budget) -> Result<(), Stop> {
    let _memory = budget.charge(problem.graph.span() * size_of::<Visit>())?;
    // One agent's loop may have been all that kept another from waiting.
    while any_loop(problem, paths) && replay(problem, paths, budget)? {}
    Ok(())
}

/// Whether an agent comes back to a vertex, or moves on after its job is done.
fn any_loop(problem: &Problem, paths: &[Path]) -> bool {
    let mut visitors = vec![0_u32; problem.graph.span()];
    paths.iter().zip(&problem.jobs).zip(1..).any(|((path, job), agent)| {
        let mut stays = path.chunk_by(|a, b| a == b);
        path.len() > job.length as usize + 1
            && (job.ends_anywhere
                || stays
                    .any(|stay| std::mem::replace(&mut visitors[stay[0] as usize], agent) == agent))
    })
}

/// Goes through the plan step by step, and says whether it dropped anything.
fn replay(problem: &Problem, paths: &mut [Path], budget: &Budget) -> Result<bool, Stop> {
    let mut visits: Vec<Visit> = vec![(0, 0, 0); problem.graph.span()];
    let mut under_way: Vec<(usize, Stage)> = (0..paths.len()).map(|agent| (agent, 0)).collect();
    let (mut has_dropped, mut step) = (false, 0);
    while !under_way.is_empty() {
        budget.poll()?;
        under_way.retain_mut(|(agent, stage)| {
            let (path, number) = (&mut paths[*agent], *agent as u32 + 1);
            let vertex = path[step];
            *stage = problem.jobs[*agent].stage_on(vertex, *stage);
            let visit = (number, step as u32, *stage);
            let (visitor, left, stage_then) =
                std::mem::replace(&mut visits[vertex as usize], visit);
            // The visit may itself have been part of a loop that is gone.
            let left = left as usize;
            if visitor == number && left + 1 < step && stage_then == *stage && path[left] == vertex
            {
                path[left..step].fill(vertex);
                has_dropped = true;
            }
            step + 1 < path.len()
        });
        step += 1;
    }
    for ((path, job), number) in paths.iter_mut().zip(&problem.jobs).zip(1..) {
        // An agent that may end anywhere stays on the first vertex that nobody needs after it.
        let may_stay = |(step, &vertex): (usize, &u32)| {
            visits[vertex as usize] == (number, step as u32, job.last_stage())
        };
        let end = job.ends_anywhere.then(|| path.iter().enumerate().position(may_stay)).flatten();
        let length = arrival(&path[..end.map_or(path.len(), |end| end + 1)]) as usize + 1;
        has_dropped |= length < path.len();
        path.truncate(length);
    }
    Ok(has_dropped)
}
