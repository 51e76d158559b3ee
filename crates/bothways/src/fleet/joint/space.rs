//! The joint state space of some agents, under any rules.
//!
//! Under [`Rules::vanish`] an agent goes from its goal to one more spot, *gone*. All the states in
//! which every agent is home or gone are written as the one in which all are gone, so that a search
//! from both ends has a single goal.

use std::cmp::Reverse;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use bothways_search::{Backward, Path, Ranked, Side, Space};

use super::region::{Region, Spot, Steps};
use super::state::Packed;
use crate::fleet::model::Move;
use crate::fleet::{Plan, Rules};
use crate::geometry::steps_apart;

/// After so many comparisons of two moves with no successor to show, the state itself is offered as
/// one. That changes no search, and lets the engine poll its budget.
const PATIENCE: usize = 512;
/// An engine polls about once for so many spots in the successors that it handles.
const SPOTS_PER_POLL: usize = 8192;

pub struct Joint<'a, State> {
    region: &'a Region,
    rules: Rules,
    /// The width of a spot in a state.
    bits: u32,
    /// Whether successors nearer the goals come later, for the engines that take the newest first.
    is_guided: bool,
    state: PhantomData<State>,
}

/// The moves open to one agent, and which is being tried.
#[derive(Clone, Copy)]
struct Choice {
    moves: [Move<Spot>; 6],
    count: usize,
    tried: usize,
}

impl Choice {
    #[inline]
    fn push(&mut self, from: Spot, to: Spot) {
        self.moves[self.count] = Move { from, to };
        self.count += 1;
    }
}

/// The width of a spot, with room for *gone* if the rules need it.
pub fn spot_bits(region: &Region, rules: Rules) -> u32 {
    (region.size() + usize::from(rules.vanish)).next_power_of_two().ilog2().max(1)
}

impl<'a, State: Packed> Joint<'a, State> {
    pub fn new(region: &'a Region, rules: Rules, is_guided: bool) -> Self {
        Self { region, rules, bits: spot_bits(region, rules), is_guided, state: PhantomData }
    }

    pub fn start(&self) -> State {
        self.canonical(&self.pack(self.region.starts.iter().copied()))
    }

    pub fn goal(&self) -> State {
        self.canonical(&self.pack(self.region.goals.iter().copied()))
    }

    /// The longest way that any agent has left.
    #[inline]
    pub fn estimate(&self, state: &State) -> u32 {
        let left =
            |(agent, spot)| if spot == self.gone() { 0 } else { self.region.distance(agent, spot) };
        self.spots(state).enumerate().map(left).max().unwrap_or(0)
    }

    pub fn plan(&self, path: &Path<State>) -> Plan {
        let cells = |(agent, &goal): (usize, &Spot)| {
            let spots = path.states().iter().map(|state| state.get(agent, self.bits));
            let spots = spots.map(|spot| if spot == self.gone() { goal } else { spot });
            spots.map(|spot| self.region.cell(spot)).collect()
        };
        Plan::new(self.region.goals.iter().enumerate().map(cells).collect())
    }

    fn gone(&self) -> Spot {
        self.region.size() as Spot
    }

    #[inline]
    fn spots(&self, state: &State) -> impl Iterator<Item = Spot> {
        (0..self.region.agents()).map(|agent| state.get(agent, self.bits))
    }

    fn pack(&self, spots: impl Iterator<Item = Spot>) -> State {
        let mut state = State::blank(self.region.agents());
        spots.enumerate().for_each(|(agent, spot)| state.set(agent, self.bits, spot));
        state
    }

    /// Whether all have vanished, or will in the next step.
    #[inline]
    fn is_over(&self, state: &State) -> bool {
        let is_done = |(spot, &goal)| spot == goal || spot == self.gone();
        self.rules.vanish && self.spots(state).zip(&self.region.goals).all(is_done)
    }

    /// The state as the engines are to see it, with all the ends of a plan made one.
    #[inline]
    fn canonical(&self, state: &State) -> State {
        if self.is_over(state) {
            self.pack(self.spots(state).map(|_| self.gone()))
        } else {
            state.clone()
        }
    }

    /// Where one step leads an agent from `spot`, in the order in which they are to be tried.
    #[inline(always)]
    fn steps(&self, agent: usize, spot: Spot) -> Steps {
        let mut steps = self.region.steps(spot);
        if self.is_guided {
            steps.sort_unstable_by_key(|&to| Reverse(self.region.distance(agent, to)));
        }
        steps
    }

    /// The moves of an agent from `spot`. On the backward side they run against time.
    fn choice(&self, agent: usize, spot: Spot, side: Side, is_over: bool) -> Choice {
        let goal = self.region.goals[agent];
        // The gone never meet, so in a move each has a spot of its own.
        let away = self.gone() + agent as Spot;
        let mut choice = Choice { moves: [Move { from: away, to: away }; 6], count: 0, tried: 0 };
        let walk_from = match side {
            Side::Forward if spot == self.gone() => {
                choice.push(away, away);
                None
            }
            Side::Forward if self.rules.vanish && spot == goal => {
                choice.push(goal, away);
                None
            }
            Side::Backward if spot == self.gone() => {
                choice.push(away, away);
                choice.push(away, goal);
                // In the state that ends a plan, gone may also stand for having just arrived.
                is_over.then_some(goal)
            }
            _ => Some(spot),
        };
        let Some(from) = walk_from else { return choice };
        // An agent that was on its goal a step ago would be gone now.
        let barred = (self.rules.vanish && side == Side::Backward).then_some(goal);
        for &to in self.steps(agent, from).iter().filter(|&&to| Some(to) != barred) {
            choice.push(from, to);
        }
        choice
    }

    /// Visits every joint move from `state`, trying the agents' moves like the wheels of a lock.
    fn joint_moves(
        &self,
        state: &State,
        side: Side,
        mut visit: impl FnMut(State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (is_over, rules) = (self.is_over(state), self.rules);
        let spots = self.spots(state).enumerate();
        let mut choices: Vec<_> =
            spots.map(|(agent, spot)| self.choice(agent, spot, side, is_over)).collect();
        let mut made = Vec::with_capacity(choices.len());
        let (mut next, mut compared) = (state.clone(), 0);
        loop {
            let agent = made.len();
            let choice = &mut choices[agent];
            if choice.tried == choice.count {
                choice.tried = 0;
                if made.pop().is_none() {
                    return ControlFlow::Continue(());
                }
                continue;
            }
            let step = choice.moves[choice.tried];
            choice.tried += 1;
            compared += agent;
            if compared > PATIENCE {
                compared = 0;
                visit(state.clone())?;
            }
            // With no early exit there is no branch to guess wrongly.
            if made.iter().fold(false, |clash, &other| clash | rules.forbids(step, other)) {
                continue;
            }
            next.set(agent, self.bits, step.to.min(self.gone()));
            if agent + 1 < choices.len() {
                made.push(step);
            } else {
                compared = 0;
                visit(self.canonical(&next))?;
            }
        }
    }

    /// The spots of three agents that cannot get in each other's way in one step, as is the case
    /// in most states of a maze.
    #[inline(always)]
    fn spread_trio(&self, state: &State) -> Option<[Spot; 3]> {
        if self.region.agents() != 3 || self.rules.vanish {
            return None;
        }
        let spots = [0, 1, 2].map(|agent| state.get(agent, self.bits));
        let [first, second, third] = spots.map(|spot| self.region.cell(spot));
        let are_apart = |one, other| steps_apart(one, other) > 2;
        (are_apart(first, second) & are_apart(first, third) & are_apart(second, third))
            .then_some(spots)
    }

    #[inline(always)]
    fn expand(
        &self,
        state: &State,
        side: Side,
        mut visit: impl FnMut(State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(spots) = self.spread_trio(state) else {
            return self.joint_moves(state, side, visit);
        };
        let [firsts, seconds, thirds] = [0, 1, 2].map(|agent| self.steps(agent, spots[agent]));
        let (mut next, bits) = (state.clone(), self.bits);
        for &first in &*firsts {
            next.set(0, bits, first);
            for &second in &*seconds {
                next.set(1, bits, second);
                for &third in &*thirds {
                    let mut next = next.clone();
                    next.set(2, bits, third);
                    visit(next)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl<State: Packed> Space for Joint<'_, State> {
    type State = State;

    #[inline(always)]
    fn successors(
        &self,
        state: &State,
        visit: impl FnMut(State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.expand(state, Side::Forward, visit)
    }

    fn heap_bytes(&self) -> usize {
        State::heap_bytes(self.region.agents())
    }

    fn poll_interval(&self) -> usize {
        SPOTS_PER_POLL.div_ceil(self.region.agents())
    }
}

impl<State: Packed> Backward for Joint<'_, State> {
    #[inline(always)]
    fn predecessors(
        &self,
        state: &State,
        visit: impl FnMut(State) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.expand(state, Side::Backward, visit)
    }
}

/// A state of few bits is its own rank.
impl Ranked for Joint<'_, u32> {
    fn ranks(&self) -> usize {
        1 << (self.bits as usize * self.region.agents())
    }

    #[inline(always)]
    fn rank(&self, state: &u32) -> usize {
        *state as usize
    }
}
