//! One step for the whole fleet: each agent in turn takes its best cell and pushes whoever is there.
//!
//! This is PIBT (Okumura et al., "Priority inheritance with backtracking for iterative multi-agent
//! path finding", 2022) with the corridor swap of Okumura, "Improving LaCAM", 2023.

use bothways_search::{Budget, Charge, Stop};
use fastrand::Rng;

use super::Configuration;
use crate::fleet::graph::{Bfs, Direction, DistanceTable, Graph, Vertex};
use crate::fleet::problem::{ABSENT, Problem, Stage};

const NOBODY: u32 = u32::MAX;
/// A longer chain of pushes fails, which bounds the recursion.
const LONGEST_CHAIN: u32 = 1000;

/// The tables that are fetched together, so that their waits for memory overlap.
const PREFETCHED: usize = 64;

/// What an agent's table says where it stands. The tables of a large fleet are far from the cache, so
/// they are read in one tight loop, and only for the agents that have moved.
#[derive(Clone, Copy, Default)]
struct Outlook {
    from: Option<(Vertex, Stage)>,
    next_stop: Option<Vertex>,
    /// By direction.
    setbacks: [Option<u16>; 4],
}

pub struct Pibt<'a> {
    problem: &'a Problem,
    tables: Vec<DistanceTable>,
    outlooks: Vec<Outlook>,
    rng: Rng,
    now: Vec<Vertex>,
    stages: Vec<Stage>,
    next: Vec<Vertex>,
    /// By vertex: who is there, and who has claimed it for the next step.
    occupants: Vec<u32>,
    claimants: Vec<u32>,
    _memory: Charge,
}

impl<'a> Pibt<'a> {
    pub fn new(problem: &'a Problem, rng: Rng, budget: &Budget) -> Result<Self, Stop> {
        let (graph, agents) = (&problem.graph, problem.agents());
        let bytes: usize = (0..agents).map(|agent| problem.table_bytes(agent)).sum();
        let _memory = budget.charge(bytes + 2 * graph.span() * size_of::<u32>())?;
        // An agent can be pushed anywhere, so its table covers the whole board.
        let mut tables = Vec::with_capacity(agents);
        problem.survey(&Vec::from_iter(0..agents), Bfs::FAR, budget, |batch| {
            tables.extend(batch.into_iter().map(|(_, table)| table));
            Ok(())
        })?;
        let [occupants, claimants] = [(); 2].map(|()| vec![NOBODY; graph.span()]);
        let (now, stages, next) = Default::default();
        let outlooks = vec![Outlook::default(); agents];
        Ok(Self {
            problem,
            tables,
            outlooks,
            rng,
            now,
            stages,
            next,
            occupants,
            claimants,
            _memory,
        })
    }

    /// The configuration after one step, in which the `forced` moves are made and the other agents
    /// choose in `order`. Only agents in `order` are on the board.
    pub fn step(
        &mut self,
        Configuration { places, stages }: &Configuration,
        order: &[u32],
        forced: &[(u32, Vertex)],
    ) -> Option<Configuration> {
        places.clone_into(&mut self.now);
        stages.clone_into(&mut self.stages);
        self.next = vec![ABSENT; places.len()];
        order.iter().for_each(|&agent| self.occupants[places[agent as usize] as usize] = agent);
        self.look_out();
        let is_valid = forced.iter().all(|&(agent, vertex)| self.force(agent, vertex))
            && order
                .iter()
                .all(|&agent| self.next[agent as usize] != ABSENT || self.choose(agent, agent, 0))
            // A chain of pushes closes no ring, but it may complete one with a forced move.
            && !forced.iter().any(|&(agent, _)| self.is_in_banned_ring(agent));
        self.clear_up(order);
        is_valid
            .then(|| Configuration::entering(self.problem, std::mem::take(&mut self.next), stages))
    }

    fn look_out(&mut self) {
        let Self { problem, tables, outlooks, now, stages, .. } = self;
        let has_moved = |&agent: &usize| {
            now[agent] != ABSENT && outlooks[agent].from != Some((now[agent], stages[agent]))
        };
        for batch in Vec::from_iter((0..now.len()).filter(has_moved)).chunks(PREFETCHED) {
            batch.iter().for_each(|&agent| tables[agent].prefetch(stages[agent], now[agent]));
            for &agent in batch {
                let (table, here, stage) = (&tables[agent], now[agent], stages[agent]);
                let mut setbacks = [None; 4];
                for (direction, next) in problem.graph.moves(here) {
                    let setback = table.setback(stage, here, next);
                    setbacks[direction as usize] =
                        setback.map(|steps| steps.try_into().unwrap_or(u16::MAX));
                }
                outlooks[agent] = Outlook {
                    from: Some((here, stage)),
                    next_stop: table.next_stop(stage),
                    setbacks,
                };
            }
        }
    }

    fn force(&mut self, agent: u32, vertex: Vertex) -> bool {
        let here = self.now[agent as usize];
        (vertex == here || self.setback(agent, here, vertex).is_some()) && self.claim(agent, vertex)
    }

    fn is_in_banned_ring(&self, agent: u32) -> bool {
        let ahead = |&behind: &u32| {
            let occupant = self.occupants[self.next[behind as usize] as usize];
            (occupant != NOBODY && occupant != behind).then_some(occupant)
        };
        self.problem.rules.tests_rings()
            && std::iter::successors(ahead(&agent), ahead).any(|other| other == agent)
    }

    /// Applies the rule switches to the moves chosen, and empties the tables by vertex.
    fn clear_up(&mut self, agents: &[u32]) {
        let Problem { rules, jobs, .. } = self.problem;
        for agent in agents.iter().map(|&agent| agent as usize) {
            let (now, next) = (self.now[agent], &mut self.next[agent]);
            if *next == ABSENT {
                continue;
            }
            self.claimants[*next as usize] = NOBODY;
            if jobs[agent].vanishes_on(now) && self.stages[agent] == jobs[agent].last_stage() {
                *next = ABSENT;
            } else if rules.lead() > 0 && self.occupants[*next as usize] != NOBODY {
                *next = now;
            }
        }
        agents.iter().for_each(|&agent| self.occupants[self.now[agent as usize] as usize] = NOBODY);
    }

    /// Reserves `vertex`, unless it is taken or the move would be a swap.
    #[inline]
    fn claim(&mut self, agent: u32, vertex: Vertex) -> bool {
        let occupant = self.occupants[vertex as usize];
        let swaps = occupant != NOBODY && self.next[occupant as usize] == self.now[agent as usize];
        let is_free = self.claimants[vertex as usize] == NOBODY && (occupant == agent || !swaps);
        if is_free {
            (self.claimants[vertex as usize], self.next[agent as usize]) = (agent, vertex);
        }
        is_free
    }

    /// Finds a place for an agent in a chain of pushes that `first` began. False if it has to stay.
    fn choose(&mut self, agent: u32, first: u32, chain: u32) -> bool {
        let here = self.now[agent as usize];
        // Most agents are home for most of a plan, and nobody wants their cells.
        if self.is_bound_for(agent, here) && self.claim(agent, here) {
            return true;
        }
        let (mut options, count) = self.options(agent);
        let options = &mut options[..count];
        let partner = self.swap_partner(agent, options[0]);
        if partner.is_some() {
            options.reverse();
        }
        let may_rotate = self.problem.rules.lets_rings_turn();
        for (rank, &vertex) in options.iter().enumerate() {
            let occupant = self.occupants[vertex as usize];
            let closes_ring = occupant == first && agent != first && !may_rotate;
            if closes_ring || chain > LONGEST_CHAIN || !self.claim(agent, vertex) {
                continue;
            }
            if self.is_undecided(occupant) && !self.choose(occupant, first, chain + 1) {
                continue;
            }
            if let Some(partner) =
                partner.filter(|&partner| rank == 0 && self.is_undecided(partner))
            {
                self.force(partner, here);
            }
            return true;
        }
        (self.claimants[here as usize], self.next[agent as usize]) = (agent, here);
        false
    }

    fn is_undecided(&self, agent: u32) -> bool {
        agent != NOBODY && self.next[agent as usize] == ABSENT
    }

    /// Where an agent can go, nearest to its goal first, then empty cells first, then at random.
    fn options(&mut self, agent: u32) -> ([Vertex; 5], usize) {
        let (here, mut dice) = (self.now[agent as usize], self.rng.u64(..));
        let (mut keys, mut count) = ([u64::MAX; 5], 1);
        keys[0] = 1 << 48 | u64::from(here);
        for (direction, setback) in
            Direction::ALL.into_iter().zip(self.outlooks[agent as usize].setbacks)
        {
            let Some(setback) = setback.map(u64::from) else { continue };
            let next = self.problem.graph.beside(here, direction);
            let is_taken = u64::from(self.occupants[next as usize] != NOBODY);
            keys[count] = setback << 48 | is_taken << 40 | (dice & 255) << 32 | u64::from(next);
            (count, dice) = (count + 1, dice >> 8);
        }
        keys.sort_unstable();
        (keys.map(|key| key as Vertex), count)
    }

    /// The steps that a move loses; `None` if the lanes forbid it, or leave no way on from there.
    #[inline]
    fn setback(&self, agent: u32, from: Vertex, to: Vertex) -> Option<u32> {
        if from == self.now[agent as usize] {
            return self.outlooks[agent as usize].setbacks[Graph::direction(from, to) as usize]
                .map(u32::from);
        }
        let graph = &self.problem.graph;
        let is_open = !graph.has_lanes() || graph.allows(from, Graph::direction(from, to));
        self.tables[agent as usize]
            .setback(self.stages[agent as usize], from, to)
            .filter(|_| is_open)
    }

    #[inline]
    fn wants(&self, agent: u32, from: Vertex, to: Vertex) -> bool {
        self.setback(agent, from, to) == Some(0)
    }

    /// Whether `vertex` is where an agent is headed, or it is headed nowhere.
    #[inline]
    fn is_bound_for(&self, agent: u32, vertex: Vertex) -> bool {
        self.outlooks[agent as usize].next_stop.is_none_or(|stop| stop == vertex)
    }

    /// An agent that `agent` must lead back to a junction, so that the two can change order there.
    fn swap_partner(&self, agent: u32, best: Vertex) -> Option<u32> {
        let here = self.now[agent as usize];
        if best == here {
            return None;
        }
        let ahead = self.occupants[best as usize];
        let blocks_us = || self.is_undecided(ahead) && self.must_swap(agent, ahead, here, best);
        let would_be_blocked = |&other: &u32| {
            other != NOBODY && other != ahead && self.must_swap(other, agent, here, best)
        };
        let mut beside =
            self.problem.graph.neighbours(here).map(|vertex| self.occupants[vertex as usize]);
        let partner = if blocks_us() { Some(ahead) } else { beside.find(would_be_blocked) };
        partner.filter(|_| self.has_junction(best, here))
    }

    /// Whether `back` would push `front` along a corridor to where `front` needs to get past it.
    fn must_swap(&self, back: u32, front: u32, mut behind: Vertex, mut ahead: Vertex) -> bool {
        while self.wants(back, behind, ahead) {
            match self.ways_on(behind, ahead) {
                [None, _] => break,
                [Some(next), None] => (behind, ahead) = (ahead, next),
                [Some(_), Some(_)] => return false,
            }
        }
        // An idle agent wants nothing, but at a dead end it can only make way by coming out.
        let comes_out = self.wants(front, ahead, behind)
            || (self.is_bound_for(front, behind) && self.wants(back, behind, ahead));
        comes_out && (self.is_bound_for(back, behind) || self.wants(back, behind, ahead))
    }

    fn has_junction(&self, origin: Vertex, mut ahead: Vertex) -> bool {
        let mut behind = origin;
        while ahead != origin {
            match self.ways_on(behind, ahead) {
                [Some(next), None] => (behind, ahead) = (ahead, next),
                [_, second] => return second.is_some(),
            }
        }
        false
    }

    /// Up to two ways on from `ahead`. A dead end whose owner is home does not count.
    fn ways_on(&self, behind: Vertex, ahead: Vertex) -> [Option<Vertex>; 2] {
        let graph = &self.problem.graph;
        let is_plugged = |vertex: Vertex| {
            let owner = self.occupants[vertex as usize];
            owner != NOBODY && self.is_bound_for(owner, vertex) && graph.degree(vertex) == 1
        };
        let mut ways = graph.neighbours(ahead).filter(|&next| next != behind && !is_plugged(next));
        [ways.next(), ways.next()]
    }
}
