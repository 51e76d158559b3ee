//! Makes a core say more: it ignores the trips of agents that only block their goals, and raises the caps.
//!
//! Each change is put to the test, and kept only if the caps are again shown to be infeasible.

use bothways_search::Stop;

use super::detour;
use super::diagrams::{Cap, Diagrams};
use super::domains::Culprits;
use super::meter::Meter;
use super::search::{Feasibility, PathSearch};
use crate::fleet::graph::Bfs;
use crate::fleet::problem::Problem;

/// A test, and all those of one cap's raise, may take half the work of finding the core, and enough
/// more for a few diagrams on this board. Some caps could rise for ever, at a growing cost.
const LEAST_PATIENCE: u64 = 15_000;
const PATIENCE_PER_VERTEX: u64 = 2;
/// A diagram may grow to this many nodes, or by this factor.
const MOST_NODES: usize = 200_000;
const MOST_GROWTH: usize = 8;
/// Longer than any delay within reach.
const LONGEST_STRIDE: u32 = 1 << 10;

pub struct Strengthener<'a> {
    problem: &'a Problem,
    /// The core, and the pairs whose pruning showed it to be one.
    pub caps: Vec<Cap>,
    links: Vec<[usize; 2]>,
    /// Whether pruning alone shows that. Then the tests look no further, and need no paths.
    prunes_only: bool,
    /// The last comes first.
    tests: Vec<Test>,
    patience: u64,
    trial: PathSearch,
    bfs: Bfs<'a>,
}

#[derive(Clone, Copy)]
enum Test {
    PruneOnly,
    Park(usize),
    Detour,
    Raise(Raise),
}

/// The stride doubles until it fails, and then halves.
#[derive(Clone, Copy)]
struct Raise {
    agent: usize,
    stride: u32,
    is_growing: bool,
    work: u64,
}

impl<'a> Strengthener<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (caps, links, tests) = Default::default();
        let (trial, bfs) = (PathSearch::new(problem), Bfs::new(&problem.graph));
        Self { problem, caps, links, prunes_only: false, tests, patience: 0, trial, bfs }
    }

    pub fn bytes(&self) -> usize {
        self.trial.bytes()
    }

    /// Takes up the core that the `fleet` has found with so much `work`.
    pub fn begin(&mut self, fleet: &PathSearch, culprits: &Culprits, work: u64) {
        self.caps = culprits.iter().map(|&agent| fleet.domains[agent].cap).collect();
        let is_inner = |link: &[usize; 2]| link.iter().all(|agent| culprits.contains(agent));
        self.links = fleet.domains.links().filter(is_inner).collect();
        self.patience =
            work / 2 + LEAST_PATIENCE + PATIENCE_PER_VERTEX * self.problem.graph.span() as u64;
        let agents = || self.caps.iter().map(|cap| cap.agent);
        let raise = |agent| Test::Raise(Raise { agent, stride: 1, is_growing: true, work: 0 });
        self.tests = vec![Test::PruneOnly];
        self.tests
            .extend(agents().map(Test::Park).chain([Test::Detour]).chain(agents().map(raise)));
        self.tests.reverse();
    }

    /// Makes one test, and says whether there was one left.
    pub fn step(
        &mut self,
        fleet: &PathSearch,
        diagrams: &mut Diagrams,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Some(test) = self.tests.pop() else { return Ok(false) };
        let mut caps = self.caps.clone();
        match test {
            Test::PruneOnly => {
                self.prunes_only = true;
                self.prunes_only = self.adopt(caps, fleet, diagrams, meter)?;
            }
            Test::Park(agent) => {
                let job = &self.problem.jobs[agent];
                caps.iter_mut()
                    .for_each(|cap| cap.only_parks |= cap.agent == agent && job.rests_on_goal());
                if caps != self.caps && caps.iter().any(|cap| !cap.only_parks) {
                    self.adopt(caps, fleet, diagrams, meter)?;
                }
            }
            Test::Detour => {
                if let Some(longest) =
                    detour::longest_caps(self.problem, &caps, &mut self.bfs, meter)?
                {
                    (self.caps, self.tests) = (longest, Vec::new());
                }
            }
            Test::Raise(raise) => self.raise(raise, fleet, diagrams, meter)?,
        }
        Ok(true)
    }

    fn raise(
        &mut self,
        mut raise: Raise,
        fleet: &PathSearch,
        diagrams: &mut Diagrams,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (mut caps, before) = (self.caps.clone(), meter.spent);
        let Some(cap) = caps.iter_mut().find(|cap| cap.agent == raise.agent) else { return Ok(()) };
        cap.delay += raise.stride;
        let cap = *cap;
        let most_nodes = MOST_NODES.max(MOST_GROWTH * fleet.domains[cap.agent].mdd.nodes());
        let is_core = diagrams.get(cap, most_nodes, meter)?.is_some()
            && self.adopt(caps, fleet, diagrams, meter)?;
        raise.is_growing &= is_core;
        raise.stride = if raise.is_growing { 2 * raise.stride } else { raise.stride / 2 };
        raise.work += meter.spent - before;
        if raise.work < self.patience && (1..=LONGEST_STRIDE).contains(&raise.stride) {
            self.tests.push(Test::Raise(raise));
        }
        Ok(())
    }

    /// Makes `caps` the core if they are infeasible, less those that have no part in that.
    fn adopt(
        &mut self,
        mut caps: Vec<Cap>,
        fleet: &PathSearch,
        diagrams: &mut Diagrams,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let trial = &mut self.trial;
        for &cap in &caps {
            let mdd = diagrams.get(cap, usize::MAX, meter)?.expect("it has no limit");
            meter.spend(mdd.last_step() / 2)?;
            trial.set(cap, mdd);
            if !self.prunes_only && !cap.only_parks {
                trial.traffic.lay(cap.agent, fleet.traffic.paths[cap.agent].clone());
            }
        }
        for &agents in &self.links {
            if agents.iter().all(|&agent| trial.domains.get(agent).is_some()) {
                trial.domains.link(agents, meter)?;
            }
        }
        let feasibility =
            if self.prunes_only { trial.prune(meter)? } else { trial.run(self.patience, meter)? };
        let links = trial.domains.links().collect();
        trial.reset();
        caps.iter().for_each(|cap| trial.unset(cap.agent));
        let Feasibility::Infeasible(culprits) = feasibility else { return Ok(false) };
        caps.retain(|cap| culprits.contains(&cap.agent));
        (self.caps, self.links) = (caps, links);
        Ok(true)
    }
}
