//! Makes a core say more: it drops the agents that it does not need, and raises the others' caps.

use bothways_search::Stop;

use super::diagrams::{Cap, Diagrams};
use super::domains::Culprits;
use super::meter::Meter;
use super::search::{Search, Verdict};
use crate::fleet::problem::Problem;

/// A cap is raised by at most this much at once, and only while its diagram has at most so many nodes.
const MOST_RAISE: u32 = 64;
const MOST_NODES: usize = 200_000;

/// Caps that cannot all be kept, and the means to test others like them.
pub struct Core<'a, 'b> {
    pub problem: &'a Problem,
    pub diagrams: &'b mut Diagrams<'a>,
    /// The search that found the core, and one for the tests.
    pub fleet: &'b Search,
    pub trial: &'b mut Search,
    pub meter: &'b mut Meter<'a>,
    /// The work that a test may take.
    pub patience: u64,
    pub caps: Vec<Cap>,
    pub links: Vec<[usize; 2]>,
}

impl Core<'_, '_> {
    pub fn strengthened(mut self) -> Result<Vec<Cap>, Stop> {
        // Those with few links are the likeliest to be bystanders.
        let mut agents: Vec<_> = self.caps.iter().map(|cap| cap.agent).collect();
        agents.sort_by_key(|agent| {
            self.links.as_flattened().iter().filter(|&other| other == agent).count()
        });
        for &agent in &agents {
            if self.caps.len() > 2 && self.cap(agent).is_some() {
                self.adopt(agent, None)?;
            }
        }
        for &agent in &agents {
            let job = &self.problem.jobs[agent];
            if let Some(cap) = self.cap(agent).filter(|_| job.stays && !job.ends_anywhere) {
                self.adopt(agent, Some(Cap { only_parks: true, ..cap }))?;
            }
        }
        agents.sort_by_key(|&agent| self.cap(agent).is_some_and(|cap| cap.only_parks));
        agents.into_iter().try_for_each(|agent| self.raise(agent))?;
        Ok(self.caps)
    }

    fn cap(&self, agent: usize) -> Option<Cap> {
        self.caps.iter().copied().find(|cap| cap.agent == agent)
    }

    /// Doubles the raise until it fails, and then halves it.
    fn raise(&mut self, agent: usize) -> Result<(), Stop> {
        let (mut raise, mut is_growing) = (1, true);
        let end = self.meter.spent + self.patience;
        while let Some(cap) = self.cap(agent)
            && (1..=MOST_RAISE).contains(&raise)
            && self.meter.spent < end
        {
            is_growing &= self.adopt(agent, Some(Cap { delay: cap.delay + raise, ..cap }))?;
            raise = if is_growing { 2 * raise } else { raise / 2 };
        }
        Ok(())
    }

    /// Gives `agent` another cap or none, if the result is still a core.
    fn adopt(&mut self, agent: usize, cap: Option<Cap>) -> Result<bool, Stop> {
        let change = |&old: &Cap| if old.agent == agent { cap } else { Some(old) };
        let mut caps: Vec<_> = self.caps.iter().filter_map(change).collect();
        if let Some(cap) = cap
            && self.diagrams.get(cap, MOST_NODES, self.meter)?.is_none()
        {
            return Ok(false);
        }
        let culprits = self.refute(&caps)?;
        if let Some(culprits) = &culprits {
            caps.retain(|cap| culprits.contains(&cap.agent));
            self.caps = caps;
            self.links = self.trial.domains.links().collect();
        }
        self.trial.reset();
        self.fleet_agents().for_each(|agent| self.trial.unset(agent));
        Ok(culprits.is_some())
    }

    fn fleet_agents(&self) -> impl Iterator<Item = usize> + use<> {
        let agents =
            (0..self.problem.agents()).filter(|&agent| self.trial.domains.get(agent).is_some());
        agents.collect::<Vec<_>>().into_iter()
    }

    fn refute(&mut self, caps: &[Cap]) -> Result<Option<Culprits>, Stop> {
        let Self { trial, meter, .. } = self;
        for &cap in caps {
            let mdd = self.diagrams.get(cap, usize::MAX, meter)?.expect("it has no limit");
            meter.spend(mdd.last_step())?;
            trial.set(cap, mdd);
            if !cap.only_parks {
                trial.traffic.lay(cap.agent, self.fleet.traffic.paths[cap.agent].clone());
            }
        }
        for &agents in &self.links {
            if agents.iter().all(|&agent| trial.domains.get(agent).is_some()) {
                trial.domains.link(agents, meter)?;
            }
        }
        Ok(match trial.run(self.patience, meter)? {
            Verdict::Infeasible(culprits) => Some(culprits),
            Verdict::Feasible | Verdict::Undecided => None,
        })
    }
}
