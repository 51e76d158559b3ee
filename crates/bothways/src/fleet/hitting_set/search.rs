//! Decides whether agents can all keep to their caps.
//!
//! It reroutes colliding agents, which is cheap and settles most collisions. Two that it cannot
//! part are linked, so that their domains prune each other. If they still collide, it branches.

use std::collections::VecDeque;
use std::sync::Arc;

use bothways_search::Stop;
use foldhash::HashMap;

use super::diagrams::Cap;
use super::domains::{Culprits, Domains};
use super::mdd::{Mdd, Place};
use super::meter::Meter;
use super::router::Router;
use super::traffic::Traffic;
use crate::fleet::problem::Problem;

/// The collisions of two agents after which the search branches. Rerouting often parts them first.
const BRANCH_AT: u32 = 4;

pub enum Feasibility {
    Feasible,
    Infeasible(Culprits),
    Undecided,
}

pub struct PathSearch {
    tests_rings: bool,
    pub domains: Domains,
    pub traffic: Traffic,
    router: Router,
    /// Holds each agent whose path leaves its domain, and one of each two that collide.
    unsettled: VecDeque<usize>,
    is_unsettled: Vec<bool>,
    /// How often two agents have collided.
    collisions: HashMap<[usize; 2], u32>,
}

fn pair(one: usize, other: usize) -> [usize; 2] {
    [one.min(other), one.max(other)]
}

impl PathSearch {
    pub fn new(problem: &Problem) -> Self {
        let (agents, rules) = (problem.agents(), problem.rules);
        Self {
            tests_rings: rules.tests_rings(),
            domains: Domains::new(agents, rules),
            traffic: Traffic::new(agents, problem.graph.span(), rules),
            router: Router::new(),
            unsettled: VecDeque::new(),
            is_unsettled: vec![false; agents],
            collisions: HashMap::default(),
        }
    }

    /// Forgets all that holds only for the present caps. The paths stay.
    pub fn reset(&mut self) {
        while let Some(agent) = self.domains.narrowed.pop() {
            self.unsettle(agent);
        }
        self.domains.reset();
        self.collisions.clear();
    }

    /// Adds an agent or changes its cap, after a reset.
    pub fn set(&mut self, cap: Cap, mdd: Arc<Mdd>) {
        self.domains.set(cap, mdd);
        self.unsettle(cap.agent);
    }

    /// Takes an agent out, after a reset.
    pub fn unset(&mut self, agent: usize) {
        self.domains.unset(agent);
        self.traffic.lift(agent);
    }

    pub fn bytes(&self) -> usize {
        self.domains.bytes() + self.router.bytes()
    }

    /// Decides by the present links alone.
    pub fn prune(&mut self, meter: &mut Meter) -> Result<Feasibility, Stop> {
        let culprits =
            self.domains.propagate(meter)?.and_then(|agents| self.domains.backjump(agents.into()));
        Ok(culprits.map_or(Feasibility::Undecided, Feasibility::Infeasible))
    }

    /// Searches on for about `work`.
    pub fn run(&mut self, work: u64, meter: &mut Meter) -> Result<Feasibility, Stop> {
        let end = meter.spent + work;
        while meter.spent < end {
            let failed = if let Some(agents) = self.domains.propagate(meter)? {
                Some(agents.into())
            } else if let Some(agent) = self.next_unsettled() {
                self.settle(agent, meter)?
            } else if let Some((ring, step)) = self.ring(meter)? {
                self.branch(&ring, step)
            } else {
                return Ok(Feasibility::Feasible);
            };
            if let Some(culprits) = failed.and_then(|culprits| self.domains.backjump(culprits)) {
                return Ok(Feasibility::Infeasible(culprits));
            }
        }
        Ok(Feasibility::Undecided)
    }

    fn unsettle(&mut self, agent: usize) {
        if !std::mem::replace(&mut self.is_unsettled[agent], true) {
            self.unsettled.push_back(agent);
        }
    }

    fn next_unsettled(&mut self) -> Option<usize> {
        while let Some(agent) = self.domains.narrowed.pop() {
            self.unsettle(agent);
        }
        let agent = self.unsettled.pop_front()?;
        self.is_unsettled[agent] = false;
        Some(agent)
    }

    fn is_within_domain(&self, agent: usize) -> bool {
        self.domains[agent].mdd.admits(&self.domains[agent].alive, &self.traffic.paths[agent])
    }

    /// Reroutes an agent if it needs it, and deals with the collisions that are left.
    fn settle(&mut self, agent: usize, meter: &mut Meter) -> Result<Option<Culprits>, Stop> {
        let Some(domain) = self.domains.get(agent) else { return Ok(None) };
        meter.spend(2 * domain.mdd.last_step())?;
        if self.is_within_domain(agent) && self.traffic.rivals(agent).is_empty() {
            return Ok(None);
        }
        self.traffic.lift(agent);
        let weight = |other| 1 + self.collisions.get(&pair(agent, other)).unwrap_or(&0);
        let path = self.router.route(domain, &self.traffic, weight, meter)?;
        meter.spend(3 * path.len())?;
        self.traffic.lay(agent, path);
        let mut stubborn = None;
        for (rival, step) in self.traffic.rivals(agent) {
            self.unsettle(rival);
            let count = self.collisions.entry(pair(agent, rival)).or_default();
            *count += 1;
            if *count == 1 {
                self.domains.link([agent, rival], meter)?;
            } else if *count >= BRANCH_AT {
                stubborn = stubborn.max(Some((*count, rival, step)));
            }
        }
        let stubborn = stubborn.filter(|&(_, rival, _)| self.is_within_domain(rival));
        Ok(stubborn.and_then(|(_, rival, step)| self.branch(&[agent, rival], step)))
    }

    fn ring(&self, meter: &mut Meter) -> Result<Option<(Vec<usize>, usize)>, Stop> {
        for agent in (0..self.traffic.paths.len()).filter(|_| self.tests_rings) {
            meter.spend(self.traffic.paths[agent].len())?;
            if let Some(ring) = self.traffic.ring(agent) {
                return Ok(Some(ring));
            }
        }
        Ok(None)
    }

    /// Splits the domain of one of `agents`, whose paths collide around `step`. They are culprits
    /// if none has a choice there.
    fn branch(&mut self, agents: &[usize], step: usize) -> Option<Culprits> {
        let steps = [step, step.saturating_sub(1), step + 1];
        let layers =
            steps.into_iter().flat_map(|step| agents.iter().map(move |&agent| (agent, step)));
        let open = layers.filter(|&(agent, step)| self.domains[agent].width(step) > 1);
        let Some((agent, step)) =
            open.min_by_key(|&(agent, at)| (at != step, self.domains[agent].width(at)))
        else {
            return Some(agents.iter().copied().collect());
        };
        let path: &[Place] = &self.traffic.paths[agent];
        self.domains.split(agent, step, path[step.min(path.len() - 1)]);
        None
    }
}
