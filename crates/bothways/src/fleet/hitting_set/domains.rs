//! The nodes that each agent may still use, kept consistent between linked pairs of agents, and a
//! trail of why the others went.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use bothways_search::Stop;
use foldhash::HashMap;

use super::contacts::Contacts;
use super::diagrams::Cap;
use super::mdd::{Mdd, Place, WORD, members};
use super::meter::Meter;
use super::pair::{Matrices, Pair};
use crate::fleet::Rules;

/// Past this size, the contacts that are kept for reuse are dropped.
const KEPT_BYTES: usize = 8 << 20;

/// Agents that cannot all keep to their domains.
pub type Culprits = BTreeSet<usize>;

#[derive(Clone)]
pub struct Domain {
    pub cap: Cap,
    pub mdd: Arc<Mdd>,
    /// Every node in it lies on a path within it.
    pub alive: Vec<u64>,
    links: Vec<usize>,
}

pub struct Domains {
    rules: Rules,
    domains: Vec<Option<Domain>>,
    links: Vec<Link>,
    pending: VecDeque<usize>,
    trail: Vec<Change>,
    /// Agents whose domains have shrunk, for the caller to take.
    pub narrowed: Vec<usize>,
    matrices: Matrices,
    contacts: HashMap<[Cap; 2], Arc<Contacts>>,
    contact_bytes: usize,
}

struct Link {
    agents: [usize; 2],
    contacts: Arc<Contacts>,
    is_pending: bool,
}

struct Change {
    agent: usize,
    before: Vec<u64>,
    cause: Cause,
}

enum Cause {
    Rival(usize),
    /// One half of a layer was chosen, when there were so many links.
    Choice {
        step: usize,
        other_half: Vec<u64>,
        links: usize,
    },
    Refutation(Culprits),
}

impl std::ops::Index<usize> for Domains {
    type Output = Domain;

    fn index(&self, agent: usize) -> &Domain {
        self.domains[agent].as_ref().expect("only agents with domains are searched")
    }
}

impl Domain {
    pub fn width(&self, step: usize) -> u32 {
        self.alive[self.mdd.layer(step).words()].iter().map(|word| word.count_ones()).sum()
    }
}

impl Domains {
    pub fn new(agents: usize, rules: Rules) -> Self {
        let (links, pending, trail, narrowed, matrices, contacts) = Default::default();
        let domains = vec![None; agents];
        Self {
            rules,
            domains,
            links,
            pending,
            trail,
            narrowed,
            matrices,
            contacts,
            contact_bytes: 0,
        }
    }

    pub fn get(&self, agent: usize) -> Option<&Domain> {
        self.domains[agent].as_ref()
    }

    fn get_mut(&mut self, agent: usize) -> &mut Domain {
        self.domains[agent].as_mut().expect("only agents with domains are searched")
    }

    pub fn bytes(&self) -> usize {
        self.contact_bytes
            + self.matrices.bytes()
            + self.trail.iter().map(|change| size_of_val(&*change.before)).sum::<usize>()
    }

    /// There must be no links.
    pub fn set(&mut self, cap: Cap, mdd: Arc<Mdd>) {
        self.domains[cap.agent] = Some(Domain { cap, alive: mdd.all(), mdd, links: Vec::new() });
    }

    pub fn unset(&mut self, agent: usize) {
        self.domains[agent] = None;
    }

    /// Undoes all changes and links.
    pub fn reset(&mut self) {
        while let Some(change) = self.trail.pop() {
            self.get_mut(change.agent).alive = change.before;
        }
        while let Some(link) = self.links.pop() {
            link.agents.into_iter().for_each(|agent| self.get_mut(agent).links.clear());
        }
        self.pending.clear();
        self.narrowed.clear();
        if self.contact_bytes > KEPT_BYTES {
            (self.contacts, self.contact_bytes) = Default::default();
        }
    }

    pub fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        self.links.iter().map(|link| link.agents)
    }

    /// Keeps two agents consistent from now on, if they are not linked yet.
    pub fn link(&mut self, mut agents: [usize; 2], meter: &mut Meter) -> Result<(), Stop> {
        // Rows cost more than columns, so they go to the thinner diagram.
        agents.sort_by_key(|&agent| {
            (self[agent].mdd.nodes() / (self[agent].mdd.last_step() + 1), agent)
        });
        if self[agents[0]].links.iter().any(|&link| self.links[link].agents == agents) {
            return Ok(());
        }
        let caps = agents.map(|agent| self[agent].cap);
        if !self.contacts.contains_key(&caps) {
            let contacts = Contacts::new(agents.map(|agent| &*self[agent].mdd), self.rules, meter)?;
            self.contact_bytes += contacts.bytes() + size_of::<(Contacts, [Cap; 2])>();
            self.contacts.insert(caps, Arc::new(contacts));
        }
        let (contacts, link) = (self.contacts[&caps].clone(), self.links.len());
        self.links.push(Link { agents, contacts, is_pending: true });
        agents.into_iter().for_each(|agent| self.get_mut(agent).links.push(link));
        self.pending.push_back(link);
        Ok(())
    }

    /// Prunes until all linked pairs are consistent, or one must collide.
    pub fn propagate(&mut self, meter: &mut Meter) -> Result<Option<[usize; 2]>, Stop> {
        while let Some(index) = self.pending.pop_front() {
            let Link { agents, ref contacts, .. } = self.links[index];
            let domains = agents.map(|agent| self.domains[agent].as_ref().expect("it is linked"));
            let mdds = domains.map(|domain| &*domain.mdd);
            meter.spend(10 + contacts.len() / 8)?;
            let window = contacts.window(mdds, domains.map(|domain| &*domain.alive));
            if let Some(window) = window {
                let mut alive = domains.map(|domain| domain.alive.clone());
                let pair = Pair { mdds, contacts, rules: self.rules };
                let sets = alive.each_mut().map(Vec::as_mut_slice);
                let Some(changed) = pair.prune(sets, window, &mut self.matrices, meter)? else {
                    self.links[index].is_pending = false;
                    return Ok(Some(agents));
                };
                for (side, (alive, steps)) in alive.into_iter().zip(changed).enumerate() {
                    if !steps.is_empty() {
                        self.narrow(agents[side], alive, steps, Cause::Rival(agents[1 - side]));
                    }
                }
            }
            self.links[index].is_pending = false;
        }
        Ok(None)
    }

    /// Halves an agent's nodes at `step`, and first tries the half that is clear of `place`.
    pub fn split(&mut self, agent: usize, step: usize, place: Place) {
        let Domain { mdd, alive, .. } = &self[agent];
        let layer = mdd.layer(step);
        let words = &alive[layer.words()];
        let nodes: Vec<_> =
            words.iter().enumerate().flat_map(|(word, &bits)| members(word, bits)).collect();
        let (low, high) = nodes.split_at(nodes.len() / 2);
        let mut other_half = vec![0; words.len()];
        for node in if layer.places[high[0]] <= place { high } else { low } {
            other_half[node / WORD] |= 1 << (node % WORD);
        }
        let half: Vec<_> = words.iter().zip(&other_half).map(|(all, other)| all ^ other).collect();
        self.confine(
            agent,
            step,
            &half,
            Cause::Choice { step, other_half, links: self.links.len() },
        );
    }

    /// Undoes changes up to the last choice that bears on a failure, and takes its other half. If
    /// none does, gives the agents that the failure rests on.
    pub fn backjump(&mut self, mut culprits: Culprits) -> Option<Culprits> {
        while let Some(Change { agent, before, cause }) = self.trail.pop() {
            self.get_mut(agent).alive = before;
            match cause {
                _ if !culprits.contains(&agent) => {}
                Cause::Rival(rival) => _ = culprits.insert(rival),
                Cause::Refutation(others) => culprits.extend(others),
                Cause::Choice { step, other_half, links } => {
                    (links..self.links.len()).for_each(|link| self.schedule(link));
                    self.confine(agent, step, &other_half, Cause::Refutation(culprits));
                    return None;
                }
            }
        }
        Some(culprits)
    }

    fn confine(&mut self, agent: usize, step: usize, nodes: &[u64], cause: Cause) {
        let mut alive = self[agent].alive.clone();
        alive[self[agent].mdd.layer(step).words()].copy_from_slice(nodes);
        self.narrow(agent, alive, step..step + 1, cause);
    }

    fn narrow(&mut self, agent: usize, mut alive: Vec<u64>, steps: Range<usize>, cause: Cause) {
        self[agent].mdd.trim(&mut alive, steps);
        let before = std::mem::replace(&mut self.get_mut(agent).alive, alive);
        self.trail.push(Change { agent, before, cause });
        self.narrowed.push(agent);
        for index in 0..self[agent].links.len() {
            self.schedule(self[agent].links[index]);
        }
    }

    fn schedule(&mut self, link: usize) {
        if !std::mem::replace(&mut self.links[link].is_pending, true) {
            self.pending.push_back(link);
        }
    }
}
