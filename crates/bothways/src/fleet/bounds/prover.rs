//! The search for ever higher bounds, a turn at a time.

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::bottleneck::Bottlenecks;
use super::corridor::Corridor;
use super::groups::Groups;
use super::sat::Sat;
use crate::fleet::Instance;
use crate::fleet::advice::{Appointments, Trouble};
use crate::fleet::board::Problem;
use crate::fleet::standing::Standing;

/// Each kind of argument gets this fraction of the work that plans get; most fleets need none.
const SHARE: u64 = 32;
/// How many of the vertices most fought over are tried as corridors.
const SUSPECTS: usize = 8;
/// A corridor's schedule is worth keeping when the vertex has this share of all fights.
const DOMINANT_PERMILLE: u32 = 30;

pub struct Prover<'a> {
    problem: &'a Problem<'a>,
    budget: &'a Budget,
    rng: Rng,
    bottlenecks: Bottlenecks<'a>,
    groups: Groups<'a>,
    sat: Sat<'a>,
}

impl<'a> Prover<'a> {
    pub fn new(
        instance: &'a Instance,
        problem: &'a Problem<'a>,
        mut rng: Rng,
        budget: &'a Budget,
    ) -> Self {
        let bottlenecks = Bottlenecks::new(problem, rng.fork(), budget);
        let (groups, sat) = (Groups::new(instance, budget), Sat::new(problem, budget));
        Self { problem, budget, rng, bottlenecks, groups, sat }
    }

    /// The plainest arguments go first, so that they are the ones that a user is given.
    pub fn advance(
        &mut self,
        effort: u64,
        trouble: &Trouble,
        standing: &mut Standing,
    ) -> Result<Option<Appointments>, Stop> {
        or_skip(self.bottlenecks.advance(effort / SHARE, standing))?;
        let advice = or_skip(self.try_corridor(effort / SHARE, trouble, standing))?;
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
        let suspects = trouble.vertices.iter().take(SUSPECTS);
        let suspects: Vec<_> =
            suspects.filter(|(vertex, _)| self.problem.graph.degree(*vertex) == 2).collect();
        let Some(&(vertex, share)) = self.rng.choice(suspects) else { return Ok(None) };
        let Some(corridor) = Corridor::through(self.problem, vertex, self.budget)? else {
            return Ok(None);
        };
        effort *= 8;
        while standing.is_open()
            && let Some(proof) = corridor.refute(standing.lower(), &mut effort)?
        {
            standing.prove(proof);
        }
        if share * 1000.0 < DOMINANT_PERMILLE as f32 || trouble.horizon < standing.lower() {
            return Ok(None);
        }
        corridor.appointments(trouble.horizon, &mut effort)
    }
}

/// An argument that does not fit in memory is left out; the others may still fit.
fn or_skip<T: Default>(result: Result<T, Stop>) -> Result<T, Stop> {
    result.or_else(|stop| if stop == Stop::Memory { Ok(T::default()) } else { Err(stop) })
}
