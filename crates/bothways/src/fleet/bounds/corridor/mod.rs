//! Bounds from a corridor one cell wide that agents must go through in both directions.
//!
//! Take one cell of the corridor, and the agents that cannot get home in time without passing it.
//! Each has a stay in the corridor during which it passes that cell in its own direction, and two
//! such stays in opposite directions cannot overlap. That makes a scheduling problem for a single
//! machine with a changeover time. It holds under all rules, once agents that vanish inside the
//! corridor are left out. It ignores lanes, and takes only agents that go straight to one goal by a
//! way that no lane makes longer.

pub(super) mod schedule;
mod travellers;

use bothways_search::{Budget, Stop};

use self::schedule::{Crossing, Gaps, Schedule, schedule};
use self::travellers::{Traveller, travellers};
use super::gallop::gallop;
use crate::fleet::Proof;
use crate::fleet::graph::Vertex;
use crate::fleet::problem::{Appointments, Problem};

/// The search for a schedule recurses once for each crossing.
const MOST_CROSSINGS: usize = 2000;

pub struct Corridor<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    /// From end to end.
    cells: Vec<Vertex>,
    chosen: usize,
    /// Those with the least slack first.
    travellers: Vec<Traveller>,
}

impl<'a> Corridor<'a> {
    /// The corridor through a vertex with two neighbours, unless it is a ring or a loop.
    pub fn through(
        problem: &'a Problem,
        vertex: Vertex,
        budget: &'a Budget,
    ) -> Result<Option<Self>, Stop> {
        let graph = &problem.graph;
        let cells = graph.corridor(vertex);
        let chosen = cells.iter().take_while(|&&cell| cell != vertex).count();
        let mouths: Vec<_> = cells
            .iter()
            .flat_map(|&cell| graph.neighbours(cell))
            .filter(|&next| graph.degree(next) > 2)
            .collect();
        if !matches!(mouths[..], [one, other] if one != other) {
            return Ok(None);
        }
        // Forward trips come from the side of the corridor's first cell.
        let behind = chosen.checked_sub(1).map_or(mouths[0], |before| cells[before]);
        let Some(ahead) = graph.neighbours(vertex).find(|&side| side != behind) else {
            return Ok(None);
        };
        let mut travellers = travellers(problem, [behind, vertex, ahead], budget)?;
        travellers.retain(|traveller| {
            !cells.iter().any(|&cell| problem.jobs[traveller.agent].vanishes_on(cell))
        });
        travellers.truncate(MOST_CROSSINGS);
        Ok(Some(Self { problem, budget, cells, chosen, travellers }))
    }

    /// The best bound above `bound` that `effort` finds. No trip may be longer than `bound`.
    pub fn prove(&self, bound: u32, effort: &mut u64) -> Result<Option<Proof>, Stop> {
        let refuted = gallop(bound, |horizon| self.clash(horizon, effort))?;
        Ok(refuted.map(|(steps, mut agents)| {
            agents.sort_unstable();
            let cells = self.cells.iter().map(|&vertex| self.problem.graph.cell(vertex)).collect();
            Proof::Corridor { cells, agents, steps }
        }))
    }

    /// Agents that cannot all get through within `horizon`.
    fn clash(&self, horizon: u32, effort: &mut u64) -> Result<Option<Vec<usize>>, Stop> {
        let forced = self.forced(horizon);
        // A few agents in a hurry often clash on their own, which is quicker to prove and to grasp.
        let mut count = 1;
        while count < forced.len() {
            count = (count + count.div_ceil(2)).min(forced.len());
            match self.schedule(&forced[..count], horizon, effort)? {
                Schedule::Found(_) => {}
                Schedule::Undecided => break,
                Schedule::Impossible => {
                    return Ok(Some(
                        forced[..count].iter().map(|traveller| traveller.agent).collect(),
                    ));
                }
            }
        }
        Ok(None)
    }

    /// When each agent that has no way around should be on the chosen cell, earliest first.
    pub fn appointments(
        &self,
        horizon: u32,
        effort: &mut u64,
    ) -> Result<Option<Appointments>, Stop> {
        let forced = self.forced(horizon);
        let Schedule::Found(entries) = self.schedule(&forced, horizon, effort)? else {
            return Ok(None);
        };
        let visit = |(traveller, entry): (&&Traveller, u32)| {
            (traveller.agent, entry - self.offset(traveller))
        };
        let mut visits: Vec<_> = forced.iter().zip(entries).map(visit).collect();
        visits.sort_by_key(|&(_, step)| step);
        Ok(Some(Appointments { horizon, vertex: self.cells[self.chosen], visits }))
    }

    fn forced(&self, horizon: u32) -> Vec<&Traveller> {
        self.travellers.iter().filter(|traveller| traveller.way_around > horizon).collect()
    }

    /// Crossings are timed at the far end, so that both directions are timed alike.
    fn offset(&self, traveller: &Traveller) -> u32 {
        (if traveller.is_forward { self.cells.len() - 1 - self.chosen } else { self.chosen }) as u32
    }

    fn schedule(
        &self,
        travellers: &[&Traveller],
        horizon: u32,
        effort: &mut u64,
    ) -> Result<Schedule, Stop> {
        let crossing = |traveller: &&Traveller| {
            let earliest = traveller.approach + self.offset(traveller);
            let latest = earliest + horizon - self.problem.jobs[traveller.agent].length;
            Crossing { is_forward: traveller.is_forward, earliest, latest }
        };
        let crossings: Vec<_> = travellers.iter().map(crossing).collect();
        let lead = self.problem.rules.lead();
        // One agent steps out onto the mouth, and the next step the other may stand there.
        let gaps = Gaps { same_way: 1 + lead, turnaround: self.cells.len() as u32 + 2 + lead };
        schedule(&crossings, gaps, effort, self.budget)
    }
}
