//! Paths of one horizon that may collide, and the slots that they use.

use bothways_search::{Budget, Charge, Stop};

use super::slots::{ONE_USER, Slot, Slots, exit_bit, users};
use crate::fleet::Rules;
use crate::fleet::graph::{Direction, Graph, Vertex};
use crate::fleet::problem::{ABSENT, Path, Problem};

/// Testing this many places without a branch lets the compiler use vectors.
const CHUNK: usize = 32;

/// Two agents on one vertex, where `cells` names it twice, or a move that is part of a swap or
/// of a ring that the rules forbid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Collision {
    pub step: u32,
    pub cells: [Vertex; 2],
}

pub struct Occupancy<'a> {
    graph: &'a Graph,
    rules: Rules,
    horizon: u32,
    /// The latest horizon that `slots` has room for.
    room: u32,
    agents: usize,
    pub slots: Slots,
    /// By step, then agent.
    places: Vec<Vertex>,
    /// Collisions noticed while laying paths. Some may be over, or listed twice.
    noticed: Vec<Collision>,
    memory: Charge,
}

impl<'a> Occupancy<'a> {
    /// A board on which the agents stand at their starts at step 0, and are absent after.
    pub fn new(problem: &'a Problem, horizon: u32, budget: &Budget) -> Result<Self, Stop> {
        let (tiles, agents) = (problem.graph.tiles().len(), problem.agents());
        let memory = budget.charge(table_bytes(tiles, agents, horizon))?;
        let mut slots = Slots::new(tiles, horizon);
        let mut places = vec![ABSENT; agents * (horizon as usize + 1)];
        for (place, job) in places.iter_mut().zip(&problem.jobs) {
            (*place, slots[(job.start, 0)]) = (job.start, ONE_USER);
        }
        let (rules, room, noticed) = (problem.rules, horizon, Vec::new());
        Ok(Self {
            graph: &problem.graph,
            rules,
            horizon,
            room,
            agents,
            slots,
            places,
            noticed,
            memory,
        })
    }

    pub fn horizon(&self) -> u32 {
        self.horizon
    }

    #[inline]
    pub fn place(&self, agent: usize, step: u32) -> Vertex {
        self.places[step as usize * self.agents + agent]
    }

    /// The step of an agent's last move.
    pub fn arrival(&self, agent: usize) -> u32 {
        let moves =
            |&step: &u32| ![ABSENT, self.place(agent, step - 1)].contains(&self.place(agent, step));
        (1..=self.horizon).rev().find(moves).unwrap_or(0)
    }

    pub fn is_free_after(&self, vertex: Vertex, step: u32) -> bool {
        (step + 1..=self.horizon).all(|step| users(self.slots[(vertex, step)]) == 0)
    }

    pub fn path(&self, agent: usize) -> Path {
        (0..=self.arrival(agent)).map(|step| self.place(agent, step)).collect()
    }

    /// Takes an agent off the board for the steps after `first`, up to `last`.
    pub fn lift(&mut self, agent: usize, first: u32, last: u32) {
        for step in (first + 1..=last).rev() {
            self.count(agent, step, ONE_USER.wrapping_neg());
            self.places[step as usize * self.agents + agent] = ABSENT;
        }
    }

    /// Lifts the rest of a path that has been lifted up to `step`, where it stood on `vertex`.
    pub fn forget_after(&mut self, agent: usize, step: u32, vertex: Vertex) {
        let index = step as usize * self.agents + agent;
        let place = std::mem::replace(&mut self.places[index], vertex);
        self.lift(agent, step, self.horizon);
        self.places[index] = place;
    }

    /// Puts an agent on `vertices`, from the step after `first` on.
    pub fn lay(&mut self, agent: usize, first: u32, vertices: impl Iterator<Item = Vertex>) {
        for (vertex, step) in vertices.zip(first + 1..=self.horizon) {
            self.places[step as usize * self.agents + agent] = vertex;
            self.count(agent, step, ONE_USER);
            self.notice(agent, step);
        }
    }

    /// Moves the horizon. Agents must be lifted from the steps that go; new steps are empty.
    pub fn set_horizon(&mut self, horizon: u32) -> Result<(), Stop> {
        if horizon > self.room {
            let room = horizon + horizon / 4;
            let bytes = table_bytes(self.graph.tiles().len(), self.agents, room);
            self.memory.grow(bytes)?;
            (self.slots, self.room) = (self.slots.extended(room), room);
            self.memory.resize(bytes)?;
        }
        self.places.resize(self.agents * (horizon as usize + 1), ABSENT);
        self.noticed.retain(|collision| collision.step <= horizon);
        self.horizon = horizon;
        Ok(())
    }

    /// The collisions that stand now. None means that the paths make a valid plan.
    pub fn collisions(&mut self, budget: &Budget) -> Result<Vec<Collision>, Stop> {
        // Slots can hide a collision behind an earlier one, so only a full count shows that there is none.
        if self.noticed().is_empty() {
            for step in 1..=self.horizon {
                budget.poll()?;
                (0..self.agents).for_each(|agent| self.notice(agent, step));
            }
            self.noticed();
        }
        Ok(self.noticed.clone())
    }

    #[inline]
    pub fn stands(&self, Collision { step, cells: [one, other] }: Collision) -> bool {
        if one == other {
            users(self.slots[(one, step)]) > 1
        } else {
            self.is_in_ring(step, one, other)
        }
    }

    /// Whether an agent moves from `one` to `other`, in a swap or in a ring that the rules forbid.
    #[inline(never)]
    fn is_in_ring(&self, step: u32, one: Vertex, other: Vertex) -> bool {
        let direction = Graph::direction(one, other);
        let onward = |&from: &Vertex| {
            let mut exits = Direction::among(self.slots[(from, step)] as u8);
            Some(self.graph.beside(from, exits.next()?))
        };
        let mut chain = std::iter::successors(Some(other), onward).take(self.agents);
        self.slots[(one, step)] & exit_bit(direction) != 0
            && (self.slots[(other, step)] & exit_bit(direction.opposite()) != 0
                || self.rules.tests_rings() && chain.any(|vertex| vertex == one))
    }

    /// The collisions that stand, among those that laying paths has brought to light.
    pub fn noticed(&mut self) -> &[Collision] {
        let mut noticed = std::mem::take(&mut self.noticed);
        noticed.retain(|&collision| self.stands(collision));
        noticed.sort_unstable();
        noticed.dedup();
        self.noticed = noticed;
        &self.noticed
    }

    /// Looks again for an agent's collisions up to step `last`.
    pub fn review(&mut self, agent: usize, last: u32) {
        (1..=last).for_each(|step| self.notice(agent, step));
    }

    /// Lists the agents in a collision, and returns the work that this took.
    pub fn parties(&self, Collision { step, cells }: Collision, parties: &mut Vec<usize>) -> u64 {
        parties.clear();
        let is_there = |place: Vertex| (place == cells[0]) | (place == cells[1]);
        for step in step..=self.horizon.min(step + self.rules.lead()) {
            let places = &self.places[step as usize * self.agents..][..self.agents];
            for (chunk, first) in places.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
                if chunk.iter().fold(false, |any, &place| any | is_there(place)) {
                    let agents = (first..).zip(chunk).filter(|&(_, &place)| is_there(place));
                    parties.extend(agents.map(|(agent, _)| agent));
                }
            }
        }
        1 + (self.agents / CHUNK / 4) as u64
    }

    /// Adds or takes away what an agent's move into `step` claims.
    #[inline]
    fn count(&mut self, agent: usize, step: u32, users: Slot) {
        let (from, to) = (self.place(agent, step - 1), self.place(agent, step));
        if to == ABSENT {
            return;
        }
        for step in self.first_claim(from, to, step)..=step {
            let slot = &mut self.slots[(to, step)];
            *slot = slot.wrapping_add(users);
        }
        if from != to && self.rules.tests_swaps() {
            self.slots[(from, step)] ^= exit_bit(Graph::direction(from, to));
        }
    }

    #[inline]
    fn first_claim(&self, from: Vertex, to: Vertex, step: u32) -> u32 {
        if from == to { step } else { step - self.rules.lead() }
    }

    #[inline]
    fn notice(&mut self, agent: usize, step: u32) {
        let (from, to) = (self.place(agent, step - 1), self.place(agent, step));
        if to == ABSENT {
            return;
        }
        for step in self.first_claim(from, to, step)..=step {
            self.notice_if_standing(Collision { step, cells: [to, to] });
        }
        if from != to && self.slots[(to, step)] & exit_bit(Graph::direction(to, from)) != 0 {
            self.notice_if_standing(Collision { step, cells: [from.min(to), from.max(to)] });
        } else if from != to && self.rules.tests_rings() {
            self.notice_if_standing(Collision { step, cells: [from, to] });
        }
    }

    #[inline]
    fn notice_if_standing(&mut self, collision: Collision) {
        if self.stands(collision) {
            self.noticed.push(collision);
        }
    }
}

fn table_bytes(tiles: usize, agents: usize, horizon: u32) -> usize {
    Slots::bytes(tiles, horizon) + agents * (horizon as usize + 1) * size_of::<Vertex>()
}
