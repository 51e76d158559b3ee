//! Bounds from cells that many agents must cross, one agent a cell at a time.
//!
//! They hold under all rules and for all jobs. Without following, a cell passes an agent only every
//! second step. An agent counts once, on the first leg of its job that crosses. Lanes play no part in
//! who must cross, but do in how long the ways take.

pub(super) mod cuts;
mod matching;

use bothways_search::{Budget, Stop};
use fastrand::Rng;
use foldhash::{HashSet, HashSetExt};

use self::cuts::Cutter;
use self::matching::{Passage, hall_violator};
use super::gallop::gallop;
use crate::fleet::Proof;
use crate::fleet::graph::{Bfs, Graph, Heading, Vertex};
use crate::fleet::problem::{Incumbent, Job, Problem};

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
        let (Self { problem, budget, .. }, bfs) = (&*self, &mut Bfs::new(&self.problem.graph));
        let Some(proof) = bound_of(problem, &cut, incumbent.lower(), bfs, budget)? else {
            return Ok(());
        };
        // The cells beside a doorway often prove as much, but it is the doorway that users know.
        let (doorways, bound) =
            (doorways_at(&problem.graph, &cut), proof.lower_bound().unwrap_or(1));
        if doorways != cut {
            bound_of(problem, &doorways, bound - 1, bfs, budget)?
                .into_iter()
                .for_each(|it| incumbent.prove(it));
        }
        incumbent.prove(proof);
        Ok(())
    }
}

/// The same cut, with each cell that lies at the mouth of a doorway moved into it.
fn doorways_at(graph: &Graph, cut: &[Vertex]) -> Vec<Vertex> {
    let is_doorway = |&vertex: &Vertex| {
        let ways =
            Vec::from_iter(graph.neighbours(vertex).map(|next| Graph::direction(vertex, next)));
        matches!(ways[..], [one, other] if one == other.opposite())
    };
    let moved = |&vertex: &Vertex| {
        std::iter::once(vertex).chain(graph.neighbours(vertex)).find(is_doorway).unwrap_or(vertex)
    };
    let mut doorways: Vec<_> = cut.iter().map(moved).collect();
    doorways.sort_unstable();
    doorways.dedup();
    doorways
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
        let to_cut = bfs.heading(Heading::Backward).distances(vertex);
        let by_lanes =
            problem.graph.has_lanes().then(|| bfs.heading(Heading::Forward).distances(vertex));
        let from_cut = by_lanes.as_ref().unwrap_or(&to_cut);
        for (passages, &Crosser { agent, leg, ends: [from, to] }) in
            passages.iter_mut().zip(&crossers)
        {
            let [before, after] = problem.jobs[agent].steps_around(leg, bfs);
            passages.push(Passage {
                before: before + to_cut[from as usize],
                after: from_cut[to as usize] + after,
            });
        }
    }
    let spacing = 1 + problem.rules.lead();
    let refuted = gallop(bound, |horizon| {
        budget.poll()?;
        Ok((0..spacing).find_map(|phase| hall_violator(&passages, horizon, spacing, phase)))
    })?;
    Ok(refuted.map(|(horizon, rivals)| {
        let is_used = |&cell: &usize| {
            rivals
                .iter()
                .any(|&rival| passages[rival][cell].before + passages[rival][cell].after < horizon)
        };
        // Which leg of a job counts depends on the whole cut.
        let has_legs =
            rivals.iter().any(|&rival| !problem.jobs[crossers[rival].agent].via.is_empty());
        let cells = (0..cut.len())
            .filter(|cell| has_legs || is_used(cell))
            .map(|cell| problem.graph.cell(cut[cell]))
            .collect();
        let mut agents: Vec<_> = rivals.iter().map(|&rival| crossers[rival].agent).collect();
        agents.sort_unstable();
        Proof::Bottleneck { cells, agents, steps: horizon }
    }))
}

/// An agent, and the first leg of its job on which it must stand on a cut.
struct Crosser {
    agent: usize,
    leg: usize,
    ends: [Vertex; 2],
}

fn crossers(problem: &Problem, cut: &[Vertex], bfs: &mut Bfs) -> Vec<Crosser> {
    let mut sides = vec![0; problem.graph.span()];
    for ([from, _], side) in problem.jobs.iter().flat_map(Job::legs).zip(1_u32..) {
        if sides[from as usize] == 0 && !cut.contains(&from) {
            cut.iter().for_each(|&vertex| bfs.block(vertex));
            bfs.each(from, Bfs::FAR, |vertex, _| sides[vertex as usize] = side);
        }
    }
    let crosses = |&(_, ends): &(usize, [Vertex; 2])| {
        let [from, to] = ends.map(|end| sides[end as usize]);
        from == 0 || from != to
    };
    let crosser = |(agent, job): (usize, &Job)| {
        job.legs().enumerate().find(crosses).map(|(leg, ends)| Crosser { agent, leg, ends })
    };
    problem.jobs.iter().enumerate().filter_map(crosser).collect()
}
