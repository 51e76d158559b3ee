//! Bounds from cells that many agents must cross, one agent a cell at a time.
//!
//! They hold under all rules. Without following, a cell passes an agent only every second step.

pub(super) mod cuts;
mod matching;

use bothways_search::{Budget, Stop};
use fastrand::Rng;
use foldhash::{HashSet, HashSetExt};

use self::cuts::Cutter;
use self::matching::{Passage, hall_violator};
use super::gallop::gallop;
use crate::fleet::Proof;
use crate::fleet::graph::{Bfs, Vertex};
use crate::fleet::problem::{Incumbent, Problem};

/// A wider cut is seldom tight, and tells a user little.
const WIDEST_CUT: usize = 16;

/// The work of finding one cut, for each vertex of the graph.
const CUT_WORK: u64 = 8;
/// The tightest cut lies across many trips, so these few samples seldom miss it.
const SAMPLES: u64 = 300;
/// Even the first slice tries a few, as a bound found early saves negotiating in vain.
const LEAST_SAMPLES: u64 = 3;

pub struct Bottlenecks<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    rng: Rng,
    tried: HashSet<Vec<Vertex>>,
    samples_left: u64,
}

impl<'a> Bottlenecks<'a> {
    pub fn new(problem: &'a Problem, rng: Rng, budget: &'a Budget) -> Self {
        Self { problem, budget, rng, tried: HashSet::new(), samples_left: SAMPLES }
    }

    pub fn advance(&mut self, effort: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let Self { problem, budget, .. } = *self;
        let span = problem.graph.span();
        let samples = self.samples_left.min(LEAST_SAMPLES + effort / (CUT_WORK * span as u64));
        if samples == 0 {
            return Ok(());
        }
        self.samples_left -= samples;
        let _memory = budget.charge(5 * span * size_of::<u32>())?;
        let (mut bfs, mut cutter) = (Bfs::new(&problem.graph), Cutter::new(&problem.graph, budget));
        for _ in 0..samples {
            if incumbent.is_open()
                && let Some(cut) = cut_across_a_trip(problem, &mut bfs, &mut cutter, &mut self.rng)?
            {
                self.try_cut(cut, incumbent)?;
            }
        }
        Ok(())
    }

    pub fn try_cut(&mut self, cut: Vec<Vertex>, incumbent: &mut Incumbent) -> Result<(), Stop> {
        if !self.tried.insert(cut.clone()) {
            return Ok(());
        }
        let mut bfs = Bfs::new(&self.problem.graph);
        if let Some(proof) = bound_of(self.problem, &cut, incumbent.lower(), &mut bfs, self.budget)?
        {
            incumbent.prove(proof);
        }
        Ok(())
    }
}

/// The least cut between the surroundings of two points on some agent's way.
fn cut_across_a_trip(
    problem: &Problem,
    bfs: &mut Bfs,
    cutter: &mut Cutter,
    rng: &mut Rng,
) -> Result<Option<Vec<Vertex>>, Stop> {
    let agent = rng.usize(..problem.agents());
    let path = problem.shortest_path(bfs, agent, problem.jobs[agent].start, 0);
    let (one, other) = (rng.usize(..path.len()), rng.usize(..path.len()));
    let Some(gap) = (one.abs_diff(other) as u32).checked_sub(2) else { return Ok(None) };
    let radius = rng.u32(..=gap);
    let mut sources = Vec::new();
    bfs.each(path[one], radius, |vertex, _| sources.push(vertex));
    let (from_other, other_radius) = (bfs.distances(path[other]), rng.u32(..=gap - radius));
    cutter.cut(&sources, |vertex| from_other[vertex as usize] <= other_radius, WIDEST_CUT)
}

/// The bound that `cut` gives, if it is above `bound`.
pub fn bound_of(
    problem: &Problem,
    cut: &[Vertex],
    bound: u32,
    bfs: &mut Bfs,
    budget: &Budget,
) -> Result<Option<Proof>, Stop> {
    let crossers = crossers(problem, cut, bfs);
    let mut passages = vec![Vec::new(); crossers.len()];
    for &vertex in cut {
        budget.poll()?;
        let distances = bfs.distances(vertex);
        for (passages, &agent) in passages.iter_mut().zip(&crossers) {
            let job = &problem.jobs[agent];
            passages.push(Passage {
                before: distances[job.start as usize],
                after: distances[job.goal as usize],
            });
        }
    }
    let spacing = 1 + problem.rules.lead();
    let refuted = gallop(bound, |horizon| {
        budget.poll().map(|()| hall_violator(&passages, horizon, spacing))
    })?;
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
fn crossers(problem: &Problem, cut: &[Vertex], bfs: &mut Bfs) -> Vec<usize> {
    let mut sides = vec![0; problem.graph.span()];
    for (job, side) in problem.jobs.iter().zip(1_u32..) {
        if sides[job.start as usize] == 0 && !cut.contains(&job.start) {
            cut.iter().for_each(|&vertex| bfs.block(vertex));
            bfs.each(job.start, Bfs::FAR, |vertex, _| sides[vertex as usize] = side);
        }
    }
    let crosses = |&agent: &usize| {
        let (start, goal) = (problem.jobs[agent].start as usize, problem.jobs[agent].goal as usize);
        sides[start] == 0 || sides[start] != sides[goal]
    };
    (0..problem.agents()).filter(crosses).collect()
}
