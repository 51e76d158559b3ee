//! Breadth-first search for three agents: a lead and its mate by place, the third as a board.
//!
//! A node stands for all the states that differ only in the third agent's place. Within a horizon,
//! the [`PairTable`] admits few places for the first two, so a layer has few nodes.

use bothways_search::Stop;
use fearless_simd::{prelude::*, u16x16};
use fearless_simd_macros::simd;

use super::board::{AREA, Board, Place, dilate, is_empty};
use super::maze::{Maze, Trip};
use super::meter::Meter;
use super::pair::{Layer, PairTable};
use crate::fleet::team::rule::Move;

/// The most successors of a node.
const BRANCHES: usize = 25;
/// Expanding a node takes about as long as this many rows of a pair table.
const WORK_PER_NODE: usize = 32;

/// What one search is to do.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub maze: &'a Maze,
    /// The lead, the mate and the third agent.
    pub trips: [&'a Trip; 3],
    /// The table of the first two, complete up to the horizon.
    pub table: &'a PairTable,
    /// The most steps.
    pub horizon: u32,
    /// A layer is closed once it has this many nodes, which may lose every plan.
    pub width: usize,
}

pub enum Verdict {
    /// The places of the three at each step. No plan is shorter, unless a layer was closed early.
    Path(Vec<[Place; 3]>),
    /// No plan lies within the horizon.
    Refuted,
    /// No plan was found, but a layer was closed early.
    Lost,
}

/// What the search knows of one placing of the first two agents.
#[derive(Clone, Copy)]
struct Record {
    /// The places of the third agent that were reached at any step.
    seen: Board,
    pair: [Place; 2],
    /// The latest node.
    node: usize,
}

#[derive(Default)]
pub struct Trio {
    /// The nodes of all layers: the places of the first two, and those first reached by the third.
    pairs: Vec<[Place; 2]>,
    thirds: Vec<Board>,
    /// Where each layer begins.
    layers: Vec<usize>,
    records: Vec<Record>,
    /// Each placing's index in `records`. It counts only if the record there agrees, so that
    /// nothing needs clearing between searches.
    slots: Vec<u16>,
    /// The places within 0, 1, 2... steps of the third agent's goal, until they stop growing.
    balls: Vec<Board>,
}

impl Trio {
    pub fn bytes(&self) -> usize {
        self.pairs.capacity() * size_of::<[Place; 2]>()
            + (self.thirds.capacity() + AREA) * size_of::<Board>()
            + self.records.capacity() * size_of::<Record>()
            + AREA * AREA * size_of::<u16>()
    }

    #[simd]
    pub fn search<S: Simd>(
        &mut self,
        simd: S,
        task: Task<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Stop> {
        let Task { maze, trips: [lead, mate, third], table, horizon, width } = task;
        self.reset(simd, task);
        self.add([lead.start, mate.start], Board::only(third.start).load(simd));
        let mut verdict = Verdict::Refuted;
        for steps_left in (0..horizon).rev() {
            let nodes = self.newest_layer()..self.pairs.len();
            if nodes.is_empty() || self.is_home(task) {
                break;
            }
            self.layers.push(nodes.end);
            let layer = table.layer(steps_left);
            let ball = self.balls[(steps_left as usize).min(self.balls.len() - 1)].load(simd);
            for node in nodes {
                if self.pairs.len() - self.newest_layer() >= width {
                    verdict = Verdict::Lost;
                    break;
                }
                meter.spend(WORK_PER_NODE)?;
                meter.reserve(&mut self.pairs, BRANCHES)?;
                meter.reserve(&mut self.thirds, BRANCHES)?;
                meter.reserve(&mut self.records, BRANCHES)?;
                self.expand(node, maze, layer, ball);
            }
        }
        Ok(if self.is_home(task) { Verdict::Path(self.trace(task)) } else { verdict })
    }

    #[inline(always)]
    fn reset<S: Simd>(&mut self, simd: S, task: Task<'_>) {
        self.pairs.clear();
        self.thirds.clear();
        self.records.clear();
        self.layers.clear();
        self.layers.push(0);
        if self.slots.is_empty() {
            self.slots = vec![0; AREA * AREA];
        }
        let (third, free) = (task.trips[2], task.maze.free.load(simd));
        let farthest = third.order().last().map_or(0, |&place| third.distance(place));
        let mut ball = Board::only(third.goal).load(simd);
        self.balls.clear();
        for _ in 0..=farthest.min(task.horizon) {
            self.balls.push(Board::store(ball));
            ball = dilate(ball) & free;
        }
    }

    #[inline(always)]
    fn newest_layer(&self) -> usize {
        self.layers[self.layers.len() - 1]
    }

    /// Adds the successors of `node` that are in `layer` and have the third agent in `ball`.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, node: usize, maze: &Maze, layer: Layer<'_>, ball: u16x16<S>) {
        let ([lead, mate], thirds) = (self.pairs[node], self.thirds[node]);
        for &to in maze.moves(lead) {
            let Some(mates) = layer.mates(to) else { continue };
            let first = Move { from: lead, to };
            for &to in maze.moves(mate) {
                let second = Move { from: mate, to };
                if mates.contains(to) && !first.clashes(second, true) {
                    let next = step_beside(ball.token(), &thirds, [first, second]);
                    self.add([first.to, second.to], next & ball);
                }
            }
        }
    }

    /// Puts the states not seen before into the newest layer.
    #[inline(always)]
    fn add<S: Simd>(&mut self, pair: [Place; 2], thirds: u16x16<S>) {
        let (simd, newest_layer) = (thirds.token(), self.newest_layer());
        let (slot, node) = (&mut self.slots[slot_of(pair)], self.pairs.len());
        let fresh = match self.records.get_mut(usize::from(*slot)) {
            Some(record) if record.pair == pair => {
                let fresh = thirds & !record.seen.load(simd);
                record.seen = Board::store(thirds | record.seen.load(simd));
                if record.node >= newest_layer {
                    let known = &mut self.thirds[record.node];
                    *known = Board::store(known.load(simd) | fresh);
                    return;
                }
                if is_empty(fresh) {
                    return;
                }
                record.node = node;
                fresh
            }
            _ if is_empty(thirds) => return,
            _ => {
                *slot = self.records.len() as u16;
                self.records.push(Record { seen: Board::store(thirds), pair, node });
                thirds
            }
        };
        self.pairs.push(pair);
        self.thirds.push(Board::store(fresh));
    }

    #[inline(always)]
    fn is_home(&self, task: Task<'_>) -> bool {
        let [lead, mate, third] = task.trips;
        let pair = [lead.goal, mate.goal];
        let record = self.records.get(usize::from(self.slots[slot_of(pair)]));
        record.is_some_and(|record| record.pair == pair && record.seen.contains(third.goal))
    }

    /// The path to the goals, which are in the newest layer.
    fn trace(&self, task: Task<'_>) -> Vec<[Place; 3]> {
        let mut path = vec![task.trips.map(|trip| trip.goal); self.layers.len()];
        for (step, layer) in self.layers.windows(2).enumerate().rev() {
            let to = path[step + 1];
            let before = (layer[0]..layer[1]).find_map(|node| self.leading_to(to, node, task.maze));
            path[step] = before.expect("a state has a predecessor in the layer before");
        }
        path
    }

    /// A state of `node` that is one step from `to`.
    fn leading_to(&self, to: [Place; 3], node: usize, maze: &Maze) -> Option<[Place; 3]> {
        let [first, second] = [0, 1].map(|at| Move { from: self.pairs[node][at], to: to[at] });
        let is_step = |Move { from, to }| from == to || maze.sides(from).contains(&to);
        if !is_step(first) || !is_step(second) || first.clashes(second, true) {
            return None;
        }
        let thirds = maze.moves(to[2]).iter().map(|&from| Move { from, to: to[2] });
        let mut thirds = thirds.filter(|third| self.thirds[node].contains(third.from));
        let third =
            thirds.find(|third| !third.clashes(first, true) && !third.clashes(second, true))?;
        Some([first.from, second.from, third.from])
    }
}

#[inline(always)]
fn slot_of(pair: [Place; 2]) -> usize {
    u16::from_be_bytes(pair).into()
}

/// Where the third agent can be, walls included, after a step from one of `places` while the others
/// make `moves`. From a place that another enters it must leave, and not by the way that one came.
#[inline(always)]
fn step_beside<S: Simd>(simd: S, places: &Board, moves: [Move<Place>; 2]) -> u16x16<S> {
    let entered = Board::only(moves[0].to).load(simd) | Board::only(moves[1].to).load(simd);
    let mut next = dilate(places.load(simd) & !entered);
    for Move { from, to } in moves {
        let pushed = places.load(simd) & Board::only(to).load(simd);
        next |= dilate(pushed) & !Board::only(from).load(simd);
    }
    next & !entered
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::super::board::cell_of;
    use super::*;

    #[test]
    fn the_third_agent_steps_as_the_rule_allows() {
        let mut rng = fastrand::Rng::with_seed(1);
        let corner = || (0..3).flat_map(|y| (0..3).map(move |x| 16 * y + x));
        let steps = |from: Place| {
            let near = move |to: &Place| {
                let (from, to) = (cell_of(from), cell_of(*to));
                from.x.abs_diff(to.x) + from.y.abs_diff(to.y) <= 1
            };
            (0..64).filter(near).map(move |to| Move { from, to })
        };
        let moves: Vec<_> = corner().flat_map(steps).collect();
        for (&first, &second) in
            moves.iter().flat_map(|one| moves.iter().map(move |two| (one, two)))
        {
            if first.clashes(second, true) {
                continue;
            }
            let (mut places, mut expected) = (Board::EMPTY, Board::EMPTY);
            let insert =
                |set: &mut Board, place: Place| set.0[usize::from(place / 16)] |= 1 << (place % 16);
            for from in
                corner().filter(|&from| from != first.from && from != second.from && rng.bool())
            {
                insert(&mut places, from);
                let allowed = steps(from)
                    .filter(|third| !third.clashes(first, true) && !third.clashes(second, true));
                allowed.for_each(|third| insert(&mut expected, third.to));
            }
            let next = dispatch!(Level::new(), simd => Board::store(step_beside(simd, &places, [first, second])));
            assert_eq!(next, expected);
        }
    }
}
