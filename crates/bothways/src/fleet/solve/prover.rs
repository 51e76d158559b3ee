//! Chooses the arguments that may raise the bound, and shares a slice among them.

use bothways_search::{Budget, Stop};
use fastrand::Rng;
use foldhash::HashMap;

use super::or_skip;
use crate::fleet::bounds::{Bottlenecks, Corridor, Subgroups, count_blanks};
use crate::fleet::graph::Vertex;
use crate::fleet::problem::{Appointments, Conflicts, Incumbent, Problem};
use crate::fleet::sat::Sat;
use crate::fleet::{Instance, Proof};

/// Cuts get this part of a slice, since the tight one turns up among the first few.
const CUT_DIVISOR: u64 = 8;
/// A corridor's search grows steeply with its agents, so it gets more.
const CORRIDOR_DIVISOR: u64 = 2;
/// How many of the vertices with most collisions are tried as corridors. A jam spreads over several.
const SUSPECTS: usize = 8;
/// A corridor's schedule is worth keeping when the vertex has this share of all collisions.
const DOMINANT: f32 = 0.05;

pub struct Prover<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    /// Until the first slice hands it over.
    by_blanks: Option<Proof>,
    /// How often each vertex has been tried as a corridor.
    tries: HashMap<Vertex, u32>,
    bottlenecks: Bottlenecks<'a>,
    groups: Subgroups<'a>,
    sat: Sat<'a>,
}

impl<'a> Prover<'a> {
    pub fn new(instance: &'a Instance, problem: &'a Problem, rng: Rng, budget: &'a Budget) -> Self {
        let bottlenecks = Bottlenecks::new(problem, rng, budget);
        let (groups, sat) = (Subgroups::new(instance, problem, budget), Sat::new(problem, budget));
        let by_blanks = count_blanks(problem);
        Self { problem, budget, by_blanks, tries: HashMap::default(), bottlenecks, groups, sat }
    }

    /// The plainest arguments go first, so that they are the ones that a user is given.
    pub fn advance(
        &mut self,
        effort: u64,
        conflicts: &Conflicts,
        incumbent: &mut Incumbent,
    ) -> Result<Option<Appointments>, Stop> {
        self.by_blanks.take().into_iter().for_each(|proof| incumbent.prove(proof));
        or_skip(self.bottlenecks.advance(effort / CUT_DIVISOR, incumbent))?;
        let advice = or_skip(self.try_corridor(effort / CORRIDOR_DIVISOR, conflicts, incumbent))?;
        or_skip(self.groups.advance(effort, &conflicts.agents, incumbent))?;
        or_skip(self.sat.advance(effort, incumbent))?;
        Ok(advice)
    }

    fn try_corridor(
        &mut self,
        mut effort: u64,
        conflicts: &Conflicts,
        incumbent: &mut Incumbent,
    ) -> Result<Option<Appointments>, Stop> {
        let Some((vertex, share)) = self.next_suspect(conflicts, incumbent) else {
            return Ok(None);
        };
        *self.tries.entry(vertex).or_default() += 1;
        self.bottlenecks.try_cut(vec![vertex], incumbent)?;
        let Some(corridor) = Corridor::through(self.problem, vertex, self.budget)? else {
            return Ok(None);
        };
        if let Some(proof) = corridor.prove(incumbent.lower(), &mut effort)? {
            incumbent.prove(proof);
        }
        if share < DOMINANT || !incumbent.is_open() {
            return Ok(None);
        }
        corridor.appointments(incumbent.lower(), &mut effort)
    }

    /// A vertex in a corridor, and its share of all collisions.
    fn next_suspect(&self, conflicts: &Conflicts, incumbent: &Incumbent) -> Option<(Vertex, f32)> {
        let graph = &self.problem.graph;
        let in_proof = incumbent.proof().cells().iter().map(|&cell| (graph.vertex(cell), 1.0));
        let suspects = conflicts.vertices.iter().copied().take(SUSPECTS).chain(in_proof);
        let narrow = suspects.filter(|&(vertex, _)| graph.degree(vertex) == 2);
        // The same vertex gives the same bound again, unless the effort ran out.
        narrow.min_by_key(|(vertex, _)| self.tries.get(vertex)).filter(|_| incumbent.is_open())
    }
}
