//! The loop of least delays, search and core, in steps that can be interleaved with other work.

use bothways_search::{Budget, Charge, Stop};

use super::End;
use super::cores::Core;
use super::delays::{Delays, Progress};
use super::diagrams::{Cap, Diagrams};
use super::domains::Culprits;
use super::meter::Meter;
use super::search::{Search, Verdict};
use crate::fleet::problem::Problem;

/// A fleet is out of reach if its diagrams have more nodes than this together, its shortest paths
/// more steps, or one agent more states (cells times stages), which each diagram looks at once.
const MOST_NODES: usize = 16 << 20;
const MOST_STEPS: u64 = 1 << 19;
const MOST_STATES: usize = 2 << 20;
/// The work of the fleet's search in one step. It changes no result.
const SLICE: u64 = 100_000;
/// A test of a core may take as much work as finding the core did, and this much more.
const EXTRA_PATIENCE: u64 = 100_000;
/// What the searches hold for each state, and for each step of each agent's path.
const STATE_BYTES: usize = 72;
const STEP_BYTES: usize = 64;

pub struct Engine<'a> {
    problem: &'a Problem,
    most_steps: u32,
    diagrams: Diagrams<'a>,
    delays: Delays,
    fleet: Search,
    trial: Search,
    /// Caps that the fleet's search has yet to be given.
    new_caps: Vec<Cap>,
    /// Those of its diagrams.
    nodes: usize,
    /// The work that it has done on its caps, unless a core rules them out.
    work: Option<u64>,
    memory: Charge,
}

fn states(problem: &Problem) -> usize {
    problem.jobs.iter().map(|job| job.via.len() + 1).max().unwrap_or(1) * problem.graph.span()
}

fn fixed_bytes(problem: &Problem) -> usize {
    STATE_BYTES * states(problem) + STEP_BYTES * problem.total_length() as usize
}

impl<'a> Engine<'a> {
    pub fn can_hold(problem: &Problem) -> bool {
        states(problem) <= MOST_STATES && problem.total_length() <= MOST_STEPS
    }

    pub fn new(problem: &'a Problem, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            memory: budget.charge(fixed_bytes(problem))?,
            problem,
            most_steps: budget.depth().unwrap_or(u32::MAX),
            diagrams: Diagrams::new(problem, budget)?,
            delays: Delays::new(problem.agents()),
            fleet: Search::new(problem),
            trial: Search::new(problem),
            new_caps: Vec::new(),
            nodes: 0,
            work: None,
        })
    }

    pub fn lower(&self) -> u32 {
        self.problem.total_length() as u32 + self.delays.bound
    }

    pub fn step(&mut self, meter: &mut Meter<'a>) -> Result<Option<End>, Stop> {
        match (self.new_caps.pop(), self.work) {
            (Some(cap), _) => self.impose(cap, meter),
            (None, Some(work)) => self.search(work, meter),
            (None, None) => self.choose_caps(meter),
        }
    }

    fn choose_caps(&mut self, meter: &mut Meter) -> Result<Option<End>, Stop> {
        match self.delays.advance(meter)? {
            Progress::Least(delays) => {
                let caps =
                    (0..).zip(delays).map(|(agent, delay)| Cap { agent, delay, only_parks: false });
                let is_new = |cap: &Cap| {
                    self.fleet.domains.get(cap.agent).is_none_or(|domain| domain.cap != *cap)
                };
                (self.new_caps, self.work) = (caps.filter(is_new).collect(), Some(0));
            }
            Progress::Unfinished => {}
            Progress::Impossible => return Ok(Some(End::Impossible)),
        }
        Ok(None)
    }

    fn impose(&mut self, cap: Cap, meter: &mut Meter) -> Result<Option<End>, Stop> {
        self.nodes -= self.fleet.domains.get(cap.agent).map_or(0, |domain| domain.mdd.nodes());
        let Some(mdd) = self.diagrams.get(cap, MOST_NODES - self.nodes, meter)? else {
            return Ok(Some(End::OutOfReach));
        };
        self.nodes += mdd.nodes();
        self.fleet.set(cap, mdd);
        Ok(None)
    }

    fn search(&mut self, work: u64, meter: &mut Meter<'a>) -> Result<Option<End>, Stop> {
        let before = meter.spent;
        let verdict = self.fleet.run(SLICE, meter)?;
        let work = work + meter.spent - before;
        self.memory.resize(
            fixed_bytes(self.problem) + self.fleet.domains.bytes() + self.trial.domains.bytes(),
        )?;
        match verdict {
            Verdict::Feasible => {
                let paths = self.fleet.traffic.paths.iter().map(|path| self.diagrams.path(path));
                return Ok(Some(End::Optimal(paths.collect())));
            }
            Verdict::Infeasible(culprits) => self.learn(&culprits, work, meter)?,
            Verdict::Undecided => self.work = Some(work),
        }
        Ok(None)
    }

    fn learn(&mut self, culprits: &Culprits, work: u64, meter: &mut Meter<'a>) -> Result<(), Stop> {
        let Self { problem, diagrams, fleet, trial, .. } = self;
        let caps = culprits.iter().map(|&agent| fleet.domains[agent].cap).collect();
        let links = fleet
            .domains
            .links()
            .filter(|link| link.iter().all(|agent| culprits.contains(agent)))
            .collect();
        let patience = work + EXTRA_PATIENCE;
        let caps = Core { problem, diagrams, fleet, trial, meter, patience, caps, links }
            .strengthened()?;
        let can_give =
            |cap: &&Cap| self.problem.jobs[cap.agent].length + cap.delay < self.most_steps;
        self.delays.require(caps.iter().filter(can_give).map(|cap| (cap.agent, cap.delay)));
        self.fleet.reset();
        self.work = None;
        Ok(())
    }
}
