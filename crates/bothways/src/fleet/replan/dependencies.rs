//! The action dependency graph: who must have left a cell before whom enters it.
//!
//! After Hönig et al., "Persistent and robust execution of MAPF schedules in warehouses", 2019. A move
//! depends only on the last visitor of its cell, whose own entry depended on the one before. Vector
//! clocks then show which of those dependencies already follow from others.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};
use fearless_simd_macros::simd;
use foldhash::HashMap;
use serde::Serialize;

use crate::Cell;
use crate::fleet::{Instance, Plan};

/// The agents that one sweep of the clocks follows: a line of the cache for each move.
const LANES: usize = 16;

/// A plan as an order of moves, without its waits.
///
/// Robots never collide, whatever their delays, if each makes its moves in turn and begins one only
/// when the move that it comes [`after`](Action::after) is complete. They all finish too, provided that
/// the moves of each of the [`rings`](Self::rings) are made as one.
///
/// ```
/// use bothways::fleet::{Dependencies, ActionId, Plan, Rules};
///
/// let instance = bothways::formats::maze::parse("abAB", Rules::default())?;
/// let path = |first| (first..first + 3).map(|x| (x, 0).into()).collect();
/// let order = Dependencies::of(&instance, &Plan::new(vec![path(0), path(1)]));
/// assert_eq!(order.moves[0][0].after, Some(ActionId { agent: 1, index: 0 }));
/// assert_eq!(order.moves[1][0].after, None);
/// # Ok::<(), bothways::formats::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dependencies {
    /// Each agent's moves, in turn.
    pub moves: Vec<Vec<Action>>,
    /// Moves that come after one another in a circle. There are none without
    /// [`rotations`](crate::fleet::Rules::rotations), or without following.
    pub rings: Vec<Vec<ActionId>>,
}

/// A move to a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Action {
    /// Where it leads.
    pub to: Cell,
    /// The step at which the plan has it done.
    pub step: u32,
    /// The other agent's move that must be complete first, unless that follows from earlier ones.
    pub after: Option<ActionId>,
}

/// One of an agent's moves. In JSON it is `[agent, index]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "[usize; 2]")]
pub struct ActionId {
    /// The index of the agent.
    pub agent: usize,
    /// The index of the move among that agent's.
    pub index: usize,
}

impl From<ActionId> for [usize; 2] {
    fn from(id: ActionId) -> Self {
        [id.agent, id.index]
    }
}

/// A move in a list of all, with the places in that list of the moves that come right before it.
/// Place 0 stands for no move.
#[derive(Clone, Copy, Default)]
struct Event {
    agent: u32,
    /// Its agent's moves up to and including this one.
    count: u32,
    own: u32,
    other: u32,
    /// The `agent` and `count` of the other move.
    awaited: [u32; 2],
}

/// For each of some agents, how many of its moves are sure to be complete once a given move is.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Clock([u32; LANES]);

impl Dependencies {
    /// The order of the moves of a plan, which must be valid for `instance`.
    pub fn of(instance: &Instance, plan: &Plan) -> Self {
        let moves = |path: &Vec<Cell>| {
            let steps = path.array_windows().zip(1..).filter(|([from, to], _)| from != to);
            steps.map(|(&[_, to], step)| Action { to, step, after: None }).collect()
        };
        let mut order = Self { moves: plan.paths().iter().map(moves).collect(), rings: Vec::new() };
        let ids = order.moves.iter().enumerate();
        let ids = ids.flat_map(|(agent, moves)| {
            (0..moves.len()).map(move |index| ActionId { agent, index })
        });
        let mut by_step = Vec::from_iter(ids);
        by_step.sort_by_cached_key(|&id| order.get(id).step);
        order.link(instance, plan, &by_step);
        let mut events = order.sort(&by_step);
        let (mut clocks, moves) = (vec![Clock([0; LANES]); events.len()], &mut order.moves);
        for first in (0..moves.len() as u32).step_by(LANES) {
            dispatch!(Level::new(), simd => drop_implied(simd, first, &mut events, &mut clocks, moves));
        }
        order
    }

    /// What users should know of the rings, if there are any.
    pub fn warning(&self) -> Option<String> {
        let (count, step) = (self.rings.len(), self.get(self.rings.first()?[0]).step);
        let rings = if count == 1 { "a ring".to_owned() } else { format!("{count} rings") };
        Some(format!(
            "{rings} of agents must move as one (first in step {step}), or they wait for each other \
             for ever; plan with `--no-rotations` (`rotations` off in code) to have none"
        ))
    }

    fn get(&self, id: ActionId) -> Action {
        self.moves[id.agent][id.index]
    }

    /// Puts each move after the one with which another agent last cleared its cell.
    fn link(&mut self, instance: &Instance, plan: &Plan, by_step: &[ActionId]) {
        let mut cleared_by = HashMap::default();
        let steps = Vec::from_iter(by_step.chunk_by(|&a, &b| self.get(a).step == self.get(b).step));
        for ids in steps {
            for &id in ids {
                cleared_by.insert(plan.paths()[id.agent][self.get(id).step as usize - 1], id);
            }
            for &id in ids {
                let vanishes =
                    id.index + 1 == self.moves[id.agent].len() && !instance.stays(id.agent);
                let Action { to, after, .. } = &mut self.moves[id.agent][id.index];
                let last =
                    if vanishes { cleared_by.insert(*to, id) } else { cleared_by.remove(to) };
                *after = last.filter(|last| last.agent != id.agent);
            }
        }
    }

    /// Lists the moves so that each follows those that it depends on, and notes the rings.
    fn sort(&mut self, by_step: &[ActionId]) -> Vec<Event> {
        let mut places = Vec::from_iter(self.moves.iter().map(|it| Vec::with_capacity(it.len())));
        let (mut events, mut queue) = (vec![Event::default()], Vec::new());
        for &first in by_step {
            let is_unlisted = |id: &ActionId| places[id.agent].len() <= id.index;
            let mut next = Some(first).filter(is_unlisted);
            // A move clears one cell, so a queue can only close on its own beginning.
            while let Some(id) = next.filter(|&id| queue.is_empty() || id != first) {
                queue.push(id);
                next = self.get(id).after.filter(is_unlisted);
            }
            let is_ring = next.is_some();
            if is_ring {
                self.rings.push(queue.clone());
            }
            for id in queue.drain(..).rev() {
                let other = self.get(id).after.filter(|_| !is_ring);
                let other = other.map_or(0, |it| places[it.agent][it.index]);
                let own = places[id.agent].last().copied().unwrap_or(0);
                let awaited = [events[other as usize].agent, events[other as usize].count];
                let (agent, count) = (id.agent as u32, id.index as u32 + 1);
                places[id.agent].push(events.len() as u32);
                events.push(Event { agent, count, own, other, awaited });
            }
        }
        events
    }
}

/// Drops the dependencies that say nothing new, of those on the [`LANES`] agents from `first` on.
#[simd]
fn drop_implied<S: Simd>(
    simd: S,
    first: u32,
    events: &mut [Event],
    clocks: &mut [Clock],
    moves: &mut [Vec<Action>],
) {
    let agents = u32x16::from_fn(simd, |lane| first + lane as u32);
    for (place, event) in events.iter_mut().enumerate() {
        let Event { agent, count, own, other, awaited: [awaited, needed] } = *event;
        let known = clocks[own as usize].0.get(awaited.wrapping_sub(first) as usize);
        if known.is_some_and(|&known| other != 0 && known >= needed) {
            (moves[agent as usize][count as usize - 1].after, event.other) = (None, 0);
        }
        let own = u32x16::from_slice(simd, &clocks[own as usize].0);
        let clock = own.max(u32x16::from_slice(simd, &clocks[other as usize].0));
        let clock = agents.simd_eq(agent).select(u32x16::splat(simd, count), clock);
        clock.store_slice(&mut clocks[place].0);
    }
}
