//! The loop of delays, search and core, in short steps that can be interleaved with other work.

use bothways_search::{Budget, Charge, Stop};

use super::Finish;
use super::cores::Strengthener;
use super::cut_goals::least_delays;
use super::delays::Delays;
use super::diagrams::{Cap, Diagrams};
use super::maxsat::Progress;
use super::meter::Meter;
use super::search::{Feasibility, PathSearch};
use crate::fleet::graph::Bfs;
use crate::fleet::problem::{Path, Problem};

/// A fleet is out of reach if its diagrams have more nodes than this together, its shortest paths
/// more steps, or one agent more states (cells times stages), which each diagram looks at once.
const MOST_NODES: usize = 12 << 20;
const MOST_STEPS: usize = 1 << 19;
const MOST_STATES: usize = 2 << 20;
/// The work of the fleet's search in one step. It changes no result.
const SLICE: u64 = 100_000;
/// What the searches hold for each state, each step of a shortest path and each agent.
const STATE_BYTES: usize = 72;
const STEP_BYTES: usize = 64;
const AGENT_BYTES: usize = 600;

pub struct Driver<'a> {
    problem: &'a Problem,
    most_steps: u32,
    phase: Phase,
    diagrams: Diagrams<'a>,
    delays: Delays<'a>,
    fleet: PathSearch,
    strengthener: Strengthener<'a>,
    /// Those of the fleet's diagrams.
    nodes: usize,
    /// The work done when the fleet began to search within its present caps.
    began: u64,
    /// The best plan within delays that were not known to be the least, and its cost.
    best: Option<(u32, Vec<Path>)>,
    memory: Charge,
}

enum Phase {
    Choosing,
    /// The agents before this one have their new caps.
    Capping(usize),
    Searching,
    Strengthening,
}

fn states(problem: &Problem) -> usize {
    problem.jobs.iter().map(|job| job.via.len() + 1).max().unwrap_or(1) * problem.graph.span()
}

fn fixed_bytes(problem: &Problem) -> usize {
    STATE_BYTES * states(problem)
        + STEP_BYTES * problem.total_length() as usize
        + AGENT_BYTES * problem.agents()
}

impl<'a> Driver<'a> {
    pub fn can_hold(problem: &Problem) -> bool {
        states(problem) <= MOST_STATES && problem.total_length() <= MOST_STEPS as u64
    }

    pub fn new(problem: &'a Problem, budget: &'a Budget) -> Result<Self, Stop> {
        let memory = budget.charge(fixed_bytes(problem))?;
        let most_steps = budget.depth().unwrap_or(u32::MAX).min(Bfs::FAR - 1);
        // No cap may let an agent pass the limit on steps.
        let least = least_delays(problem, budget)?.into_iter().zip(&problem.jobs);
        let least = least.map(|(delay, job)| delay.min(most_steps - job.length)).collect();
        Ok(Self {
            memory,
            problem,
            most_steps,
            phase: Phase::Choosing,
            diagrams: Diagrams::new(problem, budget)?,
            delays: Delays::new(least, budget),
            fleet: PathSearch::new(problem),
            strengthener: Strengthener::new(problem),
            nodes: 0,
            began: 0,
            best: None,
        })
    }

    pub fn lower(&self) -> u32 {
        self.problem.total_length() as u32 + self.delays.bound
    }

    pub fn step(&mut self, meter: &mut Meter) -> Result<Option<Finish>, Stop> {
        match self.phase {
            Phase::Choosing => match self.delays.advance(meter)? {
                Progress::Optimal => self.phase = Phase::Capping(0),
                Progress::Unfinished => {}
                Progress::Impossible => return Ok(Some(Finish::Impossible)),
            },
            Phase::Capping(first) => return self.cap(first, meter),
            Phase::Searching => self.search(meter)?,
            Phase::Strengthening => self.strengthen(meter)?,
        }
        let lower = self.lower();
        Ok(self.best.take_if(|(cost, _)| *cost == lower).map(|(_, paths)| Finish::Optimal(paths)))
    }

    /// Gives the next agent whose delay has changed its diagram.
    fn cap(&mut self, first: usize, meter: &mut Meter) -> Result<Option<Finish>, Stop> {
        let mut caps = (first..)
            .zip(&self.delays.chosen[first..])
            .map(|(agent, &delay)| Cap::new(agent, delay));
        let Some(cap) =
            caps.find(|&cap| self.fleet.domains.get(cap.agent).is_none_or(|old| old.cap != cap))
        else {
            meter.spend(self.problem.agents())?;
            (self.phase, self.began) = (Phase::Searching, meter.spent);
            return Ok(None);
        };
        self.nodes -= self.fleet.domains.get(cap.agent).map_or(0, |old| old.mdd.nodes());
        let Some(mdd) = self.diagrams.get(cap, MOST_NODES - self.nodes, meter)? else {
            return Ok(Some(Finish::OutOfReach));
        };
        self.nodes += mdd.nodes();
        self.fleet.set(cap, mdd);
        self.phase = Phase::Capping(cap.agent + 1);
        Ok(None)
    }

    fn search(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let feasibility = self.fleet.run(SLICE, meter)?;
        let bytes = self.delays.bytes() + self.fleet.bytes() + self.strengthener.bytes();
        self.memory.resize(fixed_bytes(self.problem) + bytes)?;
        match feasibility {
            Feasibility::Undecided => return Ok(()),
            Feasibility::Feasible => {
                let paths: Vec<_> =
                    self.fleet.traffic.paths.iter().map(|path| self.diagrams.path(path)).collect();
                let cost = paths.iter().map(|path| path.len() as u32 - 1).sum();
                self.best = self.best.take().into_iter().chain([(cost, paths)]).min();
                self.phase = Phase::Choosing;
            }
            Feasibility::Infeasible(culprits) => {
                self.strengthener.begin(&self.fleet, &culprits, meter.spent - self.began);
                self.phase = Phase::Strengthening;
            }
        }
        self.fleet.reset();
        Ok(())
    }

    fn strengthen(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.strengthener.step(&self.fleet, &mut self.diagrams, meter)? {
            return Ok(());
        }
        let may_exceed =
            |cap: &&Cap| self.problem.jobs[cap.agent].length + cap.delay < self.most_steps;
        let caps =
            self.strengthener.caps.iter().filter(may_exceed).map(|cap| (cap.agent, cap.delay));
        let has_chosen = self.delays.require(caps, meter.spent - self.began, meter)?;
        self.phase = if has_chosen { Phase::Capping(0) } else { Phase::Choosing };
        Ok(())
    }
}
