//! Turns a sequence of moves into parallel steps.
//!
//! Round trips that made way for nobody are dropped. Each move left is then made as early as it can be,
//! given that agents visit each vertex in the same order as before.

use bothways_search::{Budget, Stop};

use super::board::PebbleMove;
use crate::fleet::Plan;
use crate::fleet::graph::Vertex;
use crate::fleet::problem::{Path, Problem};
use crate::fleet::solvability::occupants;

const NONE: u32 = u32::MAX;
/// About a millisecond's work.
const MOVES_PER_POLL: usize = 1 << 16;

/// An agent's arrival on a vertex.
struct Visit {
    agent: u32,
    vertex: Vertex,
    /// The same for all the visits of one rotation. It is the index of the move, and later its step.
    time: u32,
    /// The visits before this one, of the agent and to the vertex.
    previous_of_agent: u32,
    previous_to_vertex: u32,
    is_dropped: bool,
}

pub fn schedule(
    problem: &Problem,
    log: Vec<PebbleMove>,
    budget: &Budget,
) -> Result<Vec<Path>, Stop> {
    let mut visits = visits(problem, without_reversals(log), budget)?;
    let mut places: Vec<_> = problem.jobs.iter().map(|job| job.start).collect();
    let (mut arrivals, mut vacant_from) = (vec![0; places.len()], vec![0; problem.graph.span()]);
    for together in visits.chunk_by_mut(|one, other| one.time == other.time) {
        let earliest = |visit: &Visit| {
            u32::max(arrivals[visit.agent as usize] + 1, vacant_from[visit.vertex as usize])
        };
        let step = together.iter().map(earliest).max().unwrap_or(0);
        for visit in together {
            let left = std::mem::replace(&mut places[visit.agent as usize], visit.vertex);
            vacant_from[left as usize] = step + problem.rules.lead();
            (arrivals[visit.agent as usize], visit.time) = (step, step);
        }
    }
    // A longer plan could be saved, but not read again.
    if arrivals.iter().any(|&step| step as usize > Plan::MAX_STEPS) {
        return Err(Stop::Memory);
    }
    let steps: usize = arrivals.iter().map(|&step| step as usize + 1).sum();
    let _memory = budget.charge(steps * size_of::<Vertex>())?;
    let room = arrivals.iter().map(|&step| Path::with_capacity(step as usize + 1));
    let mut paths: Vec<_> = room.collect();
    paths.iter_mut().zip(&problem.jobs).for_each(|(path, job)| path.push(job.start));
    for batch in visits.chunks(MOVES_PER_POLL) {
        budget.poll()?;
        for visit in batch {
            let path = &mut paths[visit.agent as usize];
            path.resize(visit.time as usize, path[path.len() - 1]);
            path.push(visit.vertex);
        }
    }
    Ok(paths)
}

/// Drops each move that the next one undoes. For rotations, dropping round trips would not do that.
fn without_reversals(log: Vec<PebbleMove>) -> Vec<PebbleMove> {
    let mut kept: Vec<PebbleMove> = Vec::with_capacity(log.len());
    for change in log {
        if kept.pop_if(|last| last.reversed() == change).is_none() {
            kept.push(change);
        }
    }
    kept
}

/// The visits of the moves, less the round trips from a vertex that nobody else visited meanwhile.
fn visits(problem: &Problem, log: Vec<PebbleMove>, budget: &Budget) -> Result<Vec<Visit>, Stop> {
    let starts = || problem.jobs.iter().map(|job| job.start);
    let mut occupants = occupants(problem.graph.span(), starts());
    let mut history = History {
        visits: Vec::with_capacity(problem.agents() + log.len()),
        last_of_agent: vec![NONE; problem.agents()],
        last_to_vertex: vec![NONE; problem.graph.span()],
    };
    starts().zip(0..).for_each(|(start, agent)| history.record(agent, start, 0));
    for (time, change) in log.into_iter().enumerate() {
        if time % MOVES_PER_POLL == 0 {
            budget.poll()?;
        }
        let (from, entered) = match &change {
            PebbleMove::Step(ends) => (ends[0], &ends[1..]),
            PebbleMove::Rotation(ring) => (ring[ring.len() - 1], &ring[..]),
        };
        let mut agent = occupants[from as usize];
        for &vertex in entered {
            history.record(agent, vertex, time as u32);
            agent = std::mem::replace(&mut occupants[vertex as usize], agent);
        }
    }
    let mut visits = history.visits;
    visits.drain(..problem.agents());
    visits.retain(|visit| !visit.is_dropped);
    Ok(visits)
}

struct History {
    visits: Vec<Visit>,
    last_of_agent: Vec<u32>,
    last_to_vertex: Vec<u32>,
}

impl History {
    fn record(&mut self, agent: u32, vertex: Vertex, time: u32) {
        let (own, here) =
            (&mut self.last_of_agent[agent as usize], &mut self.last_to_vertex[vertex as usize]);
        while let Some(dropped) = self.visits.get(*here as usize).filter(|visit| visit.is_dropped) {
            *here = dropped.previous_to_vertex;
        }
        if self.visits.get(*here as usize).is_some_and(|visit| visit.agent == agent) {
            while own != here {
                self.visits[*own as usize].is_dropped = true;
                *own = self.visits[*own as usize].previous_of_agent;
            }
            return;
        }
        let (previous_of_agent, previous_to_vertex) = (*own, *here);
        (*own, *here) = (self.visits.len() as u32, self.visits.len() as u32);
        self.visits.push(Visit {
            agent,
            vertex,
            time,
            previous_of_agent,
            previous_to_vertex,
            is_dropped: false,
        });
    }
}
