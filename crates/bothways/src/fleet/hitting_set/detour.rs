//! The commonest core: agents park on their goals before another can get by.
//!
//! It is worked out by breadth-first search, since its caps may be far too long for diagrams. In a
//! maze, one goal can hold an agent back for ever.

use bothways_search::Stop;

use super::diagrams::Cap;
use super::meter::Meter;
use crate::fleet::graph::{Bfs, Heading, Vertex};
use crate::fleet::problem::Problem;

/// The vertices of the board for each unit of a search's work.
const VERTICES_PER_WORK: usize = 16;

/// The longest caps for which the one agent of `caps` that travels finds the others' goals taken,
/// and has no time to go round. `None` unless that is so of `caps` themselves. If there is no way
/// round, the traveller's delay is about [`Bfs::FAR`].
pub fn longest_caps(
    problem: &Problem,
    caps: &[Cap],
    bfs: &mut Bfs,
    meter: &mut Meter,
) -> Result<Option<Vec<Cap>>, Stop> {
    let mut travellers = caps.iter().filter(|cap| !cap.only_parks);
    let (Some(traveller), None) = (travellers.next(), travellers.next()) else { return Ok(None) };
    let start = problem.jobs[traveller.agent].start;
    let parked =
        || caps.iter().filter(|cap| cap.only_parks).map(|cap| problem.jobs[cap.agent].goal);
    let mut distance = |goal: Vertex, may_enter: bool| {
        parked().filter(|&other| !(may_enter && other == goal)).for_each(|other| bfs.block(other));
        bfs.heading(Heading::Forward).distance(start, goal)
    };
    let mut longest = Vec::new();
    for &cap in caps {
        meter.spend(problem.graph.span() / VERTICES_PER_WORK)?;
        let job = &problem.jobs[cap.agent];
        // The first of these goals that the traveller enters, it enters no sooner than this.
        let arrival = distance(job.goal, cap.only_parks);
        let too_late = if cap.only_parks { arrival + problem.rules.lead() + 1 } else { arrival };
        if job.length + cap.delay >= too_late {
            return Ok(None);
        }
        longest.push(Cap { delay: too_late - 1 - job.length, ..cap });
    }
    Ok(Some(longest))
}
