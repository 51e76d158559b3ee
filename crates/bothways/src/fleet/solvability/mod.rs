//! Whether a fleet has any plan at all, and a plan for every fleet that has one.
//!
//! Time plays no part in this question, so agents may as well move one at a time into *blanks*, the
//! cells that no agent holds. That is *pebble motion*. Where agents may follow, those that fill a ring
//! can also rotate together. Every move can be undone, so the arrangements that can be reached form a
//! group of permutations, and that group is known for every graph:
//!
//! | Blanks | Rings do not rotate | Rings rotate |
//! | --- | --- | --- |
//! | none | Nobody moves | Agents stay in their 2-edge-connected component, and take any order there |
//! | one | Agents stay in their biconnected component, and take any even order there | As below |
//! | more | Agents take any order among the junctions in reach | Rings are junctions that need no blank |
//!
//! Where the part in question is a bare ring, its agents keep their order round it instead. A grid has
//! no ring of odd length, which rules out Wilson's exceptional graph and makes each rotation odd.
//!
//! [`impasse`] applies the table in near-linear time. [`plan`] constructs a plan in polynomial time; it
//! is far from the shortest, and meant as a last resort. Neither covers lanes or agents that vanish.
//!
//! The results are those of Wilson, "Graph puzzles, homotopy, and the alternating group" (1974);
//! Kornhauser, Miller and Spirakis, "Coordinating pebble motion on graphs, the diameter of permutation
//! groups, and applications" (1984); Auletta, Monti, Parente and Persiano, "A linear-time algorithm for
//! the feasibility of pebble motion on trees" (1999); and Yu and Rus, "Pebble motion on graphs with
//! rotations" (2014). The plan follows Luna and Bekris, "Push and swap" (2011).

mod construct;
mod decide;
mod impasse;
#[cfg(test)]
mod tests;

use bothways_search::{Budget, Stop};

pub use self::construct::{BYTES_PER_MOVE, PebbleMove, complete, schedule, untangle};
pub use self::impasse::Impasse;
use super::graph::Vertex;
use super::problem::{Job, Path, Problem};

/// Why a problem in which no agent is cut off has no plan. `None` means that it has one, if it is of the
/// kind that [`plan`] covers.
pub fn impasse(problem: &Problem, budget: &Budget) -> Result<Option<Impasse>, Stop> {
    // Lanes and cells to visit only make a problem harder, so an impasse without them stands.
    if has_one_end(problem) { decide::decide(problem, budget) } else { Ok(None) }
}

/// A valid plan. `None` means that there is none, or that the problem is not [`is_pebble_motion`].
pub fn plan(problem: &Problem, budget: &Budget) -> Result<Option<Vec<Path>>, Stop> {
    plan_from(problem, Vec::new(), budget)
}

/// The same after some `opening` moves.
pub fn plan_from(
    problem: &Problem,
    opening: Vec<PebbleMove>,
    budget: &Budget,
) -> Result<Option<Vec<Path>>, Stop> {
    if !is_pebble_motion(problem) || impasse(problem, budget)?.is_some() {
        return Ok(None);
    }
    complete(problem, opening, budget)?.map(|log| schedule(problem, log, budget)).transpose()
}

/// Whether there are no lanes, and every agent only has to get to one cell and stay there.
pub fn is_pebble_motion(problem: &Problem) -> bool {
    let is_harder = problem.graph.has_lanes() || problem.jobs.iter().any(|job| !job.via.is_empty());
    !is_harder && has_one_end(problem)
}

/// Whether there is just one arrangement in which the agents may end.
fn has_one_end(problem: &Problem) -> bool {
    problem.jobs.iter().all(|job| job.stays && !job.ends_anywhere)
}

/// The jobs of the agents that are not fixed. To the graph, those are walls.
fn movers(problem: &Problem) -> impl Iterator<Item = &Job> {
    problem.jobs.iter().filter(|job| problem.graph.is_free(job.start))
}

/// In a table of agents by vertex, a vertex without one.
const NOBODY: u32 = u32::MAX;

/// The agent on each vertex, given the vertex of each agent.
fn occupants(span: usize, places: impl Iterator<Item = Vertex>) -> Vec<u32> {
    let mut occupants = vec![NOBODY; span];
    places.zip(0..).for_each(|(vertex, agent)| occupants[vertex as usize] = agent);
    occupants
}
