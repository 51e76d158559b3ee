//! Paths of one horizon that may collide, and what they make each cell cost at each step.

use bothways_search::{Budget, Charge, Stop};

use super::slots::{HISTORY_SHIFT, MOST_HISTORY, ONE_USER, Slot, Slots, exit_bit, history, users};
use crate::fleet::Rules;
use crate::fleet::board::{Graph, Path, Problem, Vertex};

/// The place of an agent that has vanished or has no path yet.
pub const ABSENT: Vertex = Vertex::MAX;

/// Two agents on one vertex, where `cells` names it twice, or a swap across an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Collision {
    pub step: u32,
    pub cells: [Vertex; 2],
}

pub struct Traffic {
    rules: Rules,
    horizon: u32,
    /// The latest horizon that `slots` has room for.
    room: u32,
    tiles: usize,
    agents: usize,
    slots: Slots,
    /// By step, then agent.
    places: Vec<Vertex>,
    /// The slots that have a history.
    scarred: Vec<(Vertex, u32)>,
    /// Collisions noticed while laying paths. Some may be over, or listed twice.
    noticed: Vec<Collision>,
    memory: Charge,
}

impl Traffic {
    pub fn bytes(problem: &Problem, horizon: u32) -> usize {
        table_bytes(problem.graph.tiles().len(), problem.agents(), horizon)
    }

    /// A board on which the agents stand at their starts at step 0, and are absent after.
    pub fn new(problem: &Problem, horizon: u32, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.charge(Self::bytes(problem, horizon))?;
        let (tiles, agents, layers) =
            (problem.graph.tiles().len(), problem.agents(), horizon as usize + 1);
        let (mut slots, mut places) = (Slots::new(tiles, horizon), vec![ABSENT; agents * layers]);
        for (place, trip) in places.iter_mut().zip(&problem.trips) {
            (*place, slots[(trip.start, 0)]) = (trip.start, ONE_USER);
        }
        let (rules, scarred, noticed) = (problem.rules, Vec::new(), Vec::new());
        Ok(Self {
            rules,
            horizon,
            room: horizon,
            tiles,
            agents,
            slots,
            places,
            scarred,
            noticed,
            memory,
        })
    }

    pub fn horizon(&self) -> u32 {
        self.horizon
    }

    pub fn slots(&self) -> &Slots {
        &self.slots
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

    /// The vertices that have a history, each with its share of all history, the most first.
    pub fn hot_spots(&self) -> Vec<(Vertex, f32)> {
        let heat = |&slot: &(Vertex, u32)| f32::from(history(self.slots[slot]));
        let (mut scarred, total) =
            (self.scarred.clone(), self.scarred.iter().map(heat).sum::<f32>());
        scarred.sort_unstable();
        let share =
            |slots: &[(Vertex, u32)]| (slots[0].0, slots.iter().map(heat).sum::<f32>() / total);
        let mut spots: Vec<_> = scarred.chunk_by(|a, b| a.0 == b.0).map(share).collect();
        spots.sort_by(|a, b| b.1.total_cmp(&a.1));
        spots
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
            let bytes = table_bytes(self.tiles, self.agents, room);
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
        self.sift();
        if self.noticed.is_empty() {
            for step in 1..=self.horizon {
                budget.poll()?;
                (0..self.agents).for_each(|agent| self.notice(agent, step));
            }
            self.sift();
        }
        Ok(self.noticed.clone())
    }

    #[inline]
    pub fn stands(&self, Collision { step, cells: [one, other] }: Collision) -> bool {
        if one == other {
            return users(self.slots[(one, step)]) > 1;
        }
        let direction = Graph::direction(one, other);
        self.slots[(one, step)] & exit_bit(direction) != 0
            && self.slots[(other, step)] & exit_bit(direction.opposite()) != 0
    }

    /// The agents in a collision.
    pub fn parties(
        &self,
        Collision { step, cells: [one, other] }: Collision,
        parties: &mut Vec<usize>,
    ) {
        parties.clear();
        for step in step..=self.horizon.min(step + self.rules.lead()) {
            let places = &self.places[step as usize * self.agents..][..self.agents];
            let there = |&place: &Vertex| (place == one) | (place == other);
            // Testing a whole chunk without branching lets the compiler use vectors.
            for (chunk, first) in places.chunks(32).zip((0..).step_by(32)) {
                if chunk.iter().fold(false, |any, place| any | there(place)) {
                    parties.extend(
                        (0..chunk.len()).filter(|&at| there(&chunk[at])).map(|at| first + at),
                    );
                }
            }
        }
    }

    /// Makes the place of a collision dearer from now on.
    pub fn scar(&mut self, Collision { step, cells }: Collision, amount: u16) {
        for &vertex in &cells[usize::from(cells[0] == cells[1])..] {
            self.add_history((vertex, step), amount);
        }
    }

    /// Makes an agent's path a little dearer within `reach` of `step`.
    pub fn scar_path(&mut self, agent: usize, step: u32, reach: u32) {
        for step in step.saturating_sub(reach)..=self.horizon.min(step + reach) {
            if self.place(agent, step) != ABSENT {
                self.add_history((self.place(agent, step), step), 1);
            }
        }
    }

    fn add_history(&mut self, slot: (Vertex, u32), amount: u16) {
        let before = history(self.slots[slot]);
        if before == 0 {
            self.scarred.push(slot);
        }
        self.slots[slot] += amount.min(MOST_HISTORY - before) << HISTORY_SHIFT;
    }

    /// Takes about a sixteenth off every history. `dither` rounds, so that small ones fade too.
    pub fn heal(&mut self, dither: u16) {
        self.scarred.retain(|&index| {
            let slot = &mut self.slots[index];
            *slot -= ((history(*slot) + dither % 16) / 16) << HISTORY_SHIFT;
            history(*slot) > 0
        });
    }

    /// Wipes out all history.
    pub fn forgive(&mut self) {
        self.scarred
            .drain(..)
            .for_each(|slot| self.slots[slot] &= !(MOST_HISTORY << HISTORY_SHIFT));
    }

    /// Adds or takes away what an agent's move into `step` claims.
    #[inline]
    fn count(&mut self, agent: usize, step: u32, users: Slot) {
        let (from, to) = (self.place(agent, step - 1), self.place(agent, step));
        if to == ABSENT {
            return;
        }
        for step in self.first_claim(from, to, step)..=step {
            let index = (to, step);
            self.slots[index] = self.slots[index].wrapping_add(users);
        }
        if from != to && self.rules.following {
            let index = (from, step);
            self.slots[index] ^= exit_bit(Graph::direction(from, to));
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
        }
    }

    #[inline]
    fn notice_if_standing(&mut self, collision: Collision) {
        if self.stands(collision) {
            self.noticed.push(collision);
        }
    }

    fn sift(&mut self) {
        let mut noticed = std::mem::take(&mut self.noticed);
        noticed.retain(|&collision| self.stands(collision));
        noticed.sort_unstable();
        noticed.dedup();
        self.noticed = noticed;
    }
}

fn table_bytes(tiles: usize, agents: usize, horizon: u32) -> usize {
    Slots::bytes(tiles, horizon) + agents * (horizon as usize + 1) * size_of::<Vertex>()
}
