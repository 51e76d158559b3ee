//! One step for the whole fleet: each agent in turn takes its best cell and pushes whoever is there.
//!
//! This is PIBT (Okumura et al., "Priority inheritance with backtracking for iterative multi-agent
//! path finding", 2022), with a rule to [`swap`] in corridors.

mod swap;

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

/// A chain of agents, each of which has claimed the cell of the next.
#[derive(Clone, Copy)]
struct Push {
    first: u32,
    last: Option<u32>,
    length: u32,
}

impl Push {
    fn by(first: u32) -> Self {
        Self { first, last: None, length: 0 }
    }

    fn on_by(self, agent: u32) -> Self {
        Self { last: Some(agent), length: self.length + 1, ..self }
    }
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
    corridors: Vec<u32>,
    _memory: Charge,
}

impl<'a> Pibt<'a> {
    pub fn new(problem: &'a Problem, rng: Rng, budget: &Budget) -> Result<Self, Stop> {
        let (graph, agents) = (&problem.graph, problem.agents());
        let bytes: usize = (0..agents).map(|agent| problem.table_bytes(agent)).sum();
        let _memory = budget.charge(bytes + 3 * graph.span() * size_of::<u32>())?;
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
            corridors: swap::corridors(graph),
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
                .all(|&agent| self.next[agent as usize] != ABSENT || self.choose(agent, Push::by(agent)))
            // A chain of pushes closes no ring, but it may complete one with a forced move.
            && !forced.iter().any(|&(agent, _)| self.is_in_banned_ring(agent));
        self.clear_up(order);
        is_valid
            .then(|| Configuration::entering(self.problem, std::mem::take(&mut self.next), stages))
    }

    /// The agents that moved in the last step, to `next`, with the steps that each lost by it.
    pub fn setbacks(&self, next: &Configuration) -> impl Iterator<Item = (u32, u32)> {
        let moves = (0..).zip(self.now.iter().zip(&next.places));
        let moves = moves.filter(|&(_, (from, &to))| *from != to && to != ABSENT);
        moves.filter_map(|(agent, (&from, &to))| Some((agent, self.setback(agent, from, to)?)))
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

    /// Finds a place for an agent in a chain of pushes. False if it has to stay.
    fn choose(&mut self, agent: u32, push: Push) -> bool {
        let here = self.now[agent as usize];
        // Most agents are home for most of a plan, and nobody wants their cells.
        if self.is_bound_for(agent, here) && self.claim(agent, here) {
            return true;
        }
        let (mut options, count) = self.options(agent, push.last);
        let options = &mut options[..count];
        let partner = self.swap_partner(agent, options[0]);
        if partner.is_some() {
            options.reverse();
        }
        let may_rotate = self.problem.rules.lets_rings_turn();
        for (rank, &vertex) in options.iter().enumerate() {
            let occupant = self.occupants[vertex as usize];
            let closes_ring = occupant == push.first && agent != push.first && !may_rotate;
            if closes_ring || push.length > LONGEST_CHAIN || !self.claim(agent, vertex) {
                continue;
            }
            if self.is_undecided(occupant) && !self.choose(occupant, push.on_by(agent)) {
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

    /// Where an agent can go, nearest to its goal first. Among equals, it gets out of the way of its
    /// `pusher`, keeps to the right, so that lanes form, and avoids oncoming agents and then others.
    fn options(&mut self, agent: u32, pusher: Option<u32>) -> ([Vertex; 5], usize) {
        let (here, mut dice) = (self.now[agent as usize], self.rng.u64(..));
        let setbacks = self.outlooks[agent as usize].setbacks;
        let (mut keys, mut count) = ([u64::MAX; 5], 1);
        keys[0] = 1 << 48 | u64::from(here);
        for (direction, setback) in Direction::ALL.into_iter().zip(setbacks) {
            let Some(setback) = setback.map(u64::from) else { continue };
            let next = self.problem.graph.beside(here, direction);
            let other = self.occupants[next as usize];
            let drawbacks = [
                pusher.is_some_and(|pusher| self.wants(pusher, here, next)),
                setbacks[direction.left() as usize] != Some(0),
                other != NOBODY && self.wants(other, next, here),
                other != NOBODY,
            ];
            let drawbacks = drawbacks.into_iter().fold(0, |all, it| all << 1 | u64::from(it));
            keys[count] = setback << 48 | drawbacks << 40 | (dice & 255) << 32 | u64::from(next);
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
}
