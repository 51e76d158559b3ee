//! Bounds from cells that many agents must cross, one agent a cell at a time.
//!
//! They hold under all rules. Without following, a cell passes an agent only every second step.

use bothways_search::{Budget, Stop};
use fastrand::Rng;
use foldhash::{HashSet, HashSetExt};

use super::cuts::Cutter;
use super::gallop::gallop;
use super::turns::{Passage, overflow};
use crate::fleet::Proof;
use crate::fleet::board::{Flood, Problem, Vertex};
use crate::fleet::standing::Standing;

/// A wider cut is seldom tight, and tells a user little.
const WIDEST_CUT: usize = 16;

/// The work of finding one cut, for each vertex of the graph.
const CUT_WORK: u64 = 8;
/// The tightest cut lies across many trips, so these few samples seldom miss it.
const SAMPLES: u64 = 300;
const LEAST_SAMPLES: u64 = 3;

pub struct Bottlenecks<'a> {
    problem: &'a Problem<'a>,
    budget: &'a Budget,
    rng: Rng,
    tried: HashSet<Vec<Vertex>>,
    samples_left: u64,
}

impl<'a> Bottlenecks<'a> {
    pub fn new(problem: &'a Problem<'a>, rng: Rng, budget: &'a Budget) -> Self {
        Self { problem, budget, rng, tried: HashSet::new(), samples_left: SAMPLES }
    }

    pub fn advance(&mut self, effort: u64, standing: &mut Standing) -> Result<(), Stop> {
        let Self { problem, budget, .. } = *self;
        let span = problem.graph.span();
        let samples = self.samples_left.min(LEAST_SAMPLES + effort / (CUT_WORK * span as u64));
        if samples == 0 {
            return Ok(());
        }
        self.samples_left -= samples;
        let _memory = budget.charge(5 * span * size_of::<u32>())?;
        let (mut flood, mut cutter) =
            (Flood::new(problem.graph), Cutter::new(problem.graph, budget));
        for _ in 0..samples {
            if standing.is_open()
                && let Some(cut) =
                    cut_across_a_trip(problem, &mut flood, &mut cutter, &mut self.rng)?
            {
                self.try_cut(cut, standing)?;
            }
        }
        Ok(())
    }

    pub fn try_cut(&mut self, cut: Vec<Vertex>, standing: &mut Standing) -> Result<(), Stop> {
        if !self.tried.insert(cut.clone()) {
            return Ok(());
        }
        let mut flood = Flood::new(self.problem.graph);
        if let Some(proof) =
            bound_of(self.problem, &cut, standing.lower(), &mut flood, self.budget)?
        {
            standing.prove(proof);
        }
        Ok(())
    }
}

/// The least cut between the surroundings of two points on some agent's way.
fn cut_across_a_trip(
    problem: &Problem,
    flood: &mut Flood,
    cutter: &mut Cutter,
    rng: &mut Rng,
) -> Result<Option<Vec<Vertex>>, Stop> {
    let agent = rng.usize(..problem.agents());
    let path = problem.way_home(flood, agent, problem.trips[agent].start);
    let (one, other) = (rng.usize(..path.len()), rng.usize(..path.len()));
    let Some(gap) = (one.abs_diff(other) as u32).checked_sub(2) else { return Ok(None) };
    let radius = rng.u32(..=gap);
    let mut sources = Vec::new();
    flood.each(path[one], radius, |vertex, _| sources.push(vertex));
    let (from_other, other_radius) = (flood.distances(path[other]), rng.u32(..=gap - radius));
    cutter.cut(&sources, |vertex| from_other[vertex as usize] <= other_radius, WIDEST_CUT)
}

/// The bound that `cut` gives, if it is above `bound`.
pub fn bound_of(
    problem: &Problem,
    cut: &[Vertex],
    bound: u32,
    flood: &mut Flood,
    budget: &Budget,
) -> Result<Option<Proof>, Stop> {
    let crossers = crossers(problem, cut, flood);
    let mut passages = vec![Vec::new(); crossers.len()];
    for &vertex in cut {
        budget.poll()?;
        let distances = flood.distances(vertex);
        for (passages, &agent) in passages.iter_mut().zip(&crossers) {
            let trip = &problem.trips[agent];
            passages.push(Passage {
                before: distances[trip.start as usize],
                after: distances[trip.goal as usize],
            });
        }
    }
    let spacing = 1 + problem.rules.lead();
    let refuted =
        gallop(bound, |horizon| budget.poll().map(|()| overflow(&passages, horizon, spacing)))?;
    Ok(refuted.map(|(horizon, rivals)| {
        let is_used = |&cell: &usize| {
            rivals
                .iter()
                .any(|&rival| passages[rival][cell].before + passages[rival][cell].after < horizon)
        };
        let cells =
            (0..cut.len()).filter(is_used).map(|cell| problem.graph.cell(cut[cell])).collect();
        let mut agents: Vec<_> = rivals.iter().map(|&rival| crossers[rival]).collect();
        agents.sort_unstable();
        Proof::Bottleneck { cells, agents, steps: horizon }
    }))
}

/// The agents that cannot get home without standing on the cut.
fn crossers(problem: &Problem, cut: &[Vertex], flood: &mut Flood) -> Vec<usize> {
    let mut sides = vec![0; problem.graph.span()];
    for (trip, side) in problem.trips.iter().zip(1_u32..) {
        if sides[trip.start as usize] == 0 && !cut.contains(&trip.start) {
            cut.iter().for_each(|&vertex| flood.block(vertex));
            flood.each(trip.start, Flood::FAR, |vertex, _| sides[vertex as usize] = side);
        }
    }
    let crosses = |&agent: &usize| {
        let (start, goal) =
            (problem.trips[agent].start as usize, problem.trips[agent].goal as usize);
        sides[start] == 0 || sides[start] != sides[goal]
    };
    (0..problem.agents()).filter(crosses).collect()
}
