//! The search for ever higher bounds, a turn at a time.

use bothways_search::{Budget, Stop};
use fastrand::Rng;
use foldhash::HashMap;

use super::bottleneck::Bottlenecks;
use super::corridor::Corridor;
use super::groups::Groups;
use super::sat::Sat;
use crate::fleet::Instance;
use crate::fleet::advice::{Appointments, Trouble};
use crate::fleet::board::{Problem, Vertex};
use crate::fleet::standing::{Standing, or_skip};

/// The most that each argument gets, as a fraction of the work that plans get.
const CUT_SHARE: u64 = 8;
const CORRIDOR_SHARE: u64 = 2;
/// How many of the vertices most fought over are tried as corridors.
const SUSPECTS: usize = 8;
/// A corridor's schedule is worth keeping when the vertex has this share of all fights.
const DOMINANT: f32 = 0.05;

pub struct Prover<'a> {
    problem: &'a Problem<'a>,
    budget: &'a Budget,
    /// How often each vertex has been tried as a corridor.
    tries: HashMap<Vertex, u32>,
    bottlenecks: Bottlenecks<'a>,
    groups: Groups<'a>,
    sat: Sat<'a>,
}

impl<'a> Prover<'a> {
    pub fn new(
        instance: &'a Instance,
        problem: &'a Problem<'a>,
        rng: Rng,
        budget: &'a Budget,
    ) -> Self {
        let bottlenecks = Bottlenecks::new(problem, rng, budget);
        let (groups, sat) = (Groups::new(instance, budget), Sat::new(problem, budget));
        Self { problem, budget, tries: HashMap::default(), bottlenecks, groups, sat }
    }

    /// The plainest arguments go first, so that they are the ones that a user is given.
    pub fn advance(
        &mut self,
        effort: u64,
        trouble: &Trouble,
        standing: &mut Standing,
    ) -> Result<Option<Appointments>, Stop> {
        or_skip(self.bottlenecks.advance(effort / CUT_SHARE, standing))?;
        let advice = or_skip(self.try_corridor(effort / CORRIDOR_SHARE, trouble, standing))?;
        or_skip(self.groups.advance(effort, &trouble.agents, standing))?;
        or_skip(self.sat.advance(effort, standing))?;
        Ok(advice)
    }

    fn try_corridor(
        &mut self,
        mut effort: u64,
        trouble: &Trouble,
        standing: &mut Standing,
    ) -> Result<Option<Appointments>, Stop> {
        let Some((vertex, share)) = self.next_suspect(trouble, standing) else { return Ok(None) };
        *self.tries.entry(vertex).or_default() += 1;
        self.bottlenecks.try_cut(vec![vertex], standing)?;
        let Some(corridor) = Corridor::through(self.problem, vertex, self.budget)? else {
            return Ok(None);
        };
        if let Some(proof) = corridor.prove(standing.lower(), &mut effort)? {
            standing.prove(proof);
        }
        if share < DOMINANT || !standing.is_open() {
            return Ok(None);
        }
        corridor.appointments(standing.lower(), &mut effort)
    }

    /// A vertex in a corridor, and its share of all fights.
    fn next_suspect(&self, trouble: &Trouble, standing: &Standing) -> Option<(Vertex, f32)> {
        let graph = self.problem.graph;
        let in_proof = standing.proof().cells().iter().map(|&cell| (graph.vertex(cell), 1.0));
        let suspects = trouble.vertices.iter().copied().take(SUSPECTS).chain(in_proof);
        let narrow = suspects.filter(|&(vertex, _)| graph.degree(vertex) == 2);
        // The same vertex gives the same bound again, unless the effort ran out.
        narrow.min_by_key(|(vertex, _)| self.tries.get(vertex)).filter(|_| standing.is_open())
    }
}
