//! The exact distances of two agents from their goals.
//!
//! Layer `k` has a row for each place of the first agent, the *leader*: the board of the places of
//! the second, its *mate*, from which both are home within `k` steps. Only places within `k` of the
//! leader's goal can have anything in their row, so only those are computed.

use bothways_search::{Charge, Pacer, Stop};
use fearless_simd::{prelude::*, u16x16};
use fearless_simd_macros::simd;

use super::bitboard::{AREA, Bitboard, Place, is_empty, step_aside};
use super::maze::{Maze, Trip};
use crate::fleet::model::Move;

/// Room for the longest contest mazes. Growing a table would copy it to fresh pages, which is slow.
const USUAL_ROWS: usize = 12_000;

pub struct PairTable {
    /// The rows of all layers, each layer in the leader's [order](Trip::order). Those past the last
    /// layer are left over from other mazes.
    rows: Vec<Bitboard>,
    /// Where each layer begins in `rows`, and where the last ends.
    bounds: Vec<usize>,
    /// The last two layers by place, which is how the next layer reads them.
    recent: Box<[[Bitboard; AREA]; 2]>,
    /// Whether the last layer equals the one before, and so all that would follow.
    settled: bool,
}

/// The places of a leader and its mate from which both are home within some number of steps.
#[derive(Clone, Copy)]
pub struct PairsWithin<'a> {
    rows: &'a [Bitboard],
    leader: &'a Trip,
}

impl<'a> PairsWithin<'a> {
    /// Where the mate may be when the leader is on `leader`, which must be in its goal's component.
    #[inline(always)]
    pub fn mates(self, leader: Place) -> &'a Bitboard {
        self.rows.get(self.leader.rank(leader)).unwrap_or(&Bitboard::EMPTY)
    }

    /// The places of the leader that may have mates, and those mates.
    #[inline(always)]
    pub fn rows(self) -> impl Iterator<Item = (Place, &'a Bitboard)> {
        self.leader.order().iter().copied().zip(self.rows)
    }

    pub fn contains(&self, [leader, mate]: [Place; 2]) -> bool {
        self.mates(leader).contains(mate)
    }
}

impl Default for PairTable {
    fn default() -> Self {
        let recent = Box::new([[Bitboard::EMPTY; AREA]; 2]);
        Self { rows: Vec::with_capacity(USUAL_ROWS), bounds: Vec::new(), recent, settled: false }
    }
}

impl PairTable {
    pub fn bytes(&self) -> usize {
        (self.rows.capacity() + 2 * AREA) * size_of::<Bitboard>()
    }

    /// Starts afresh with layer 0.
    pub fn reset(&mut self, leader: &Trip, mate_goal: Place) {
        self.recent.as_flattened_mut().fill(Bitboard::EMPTY);
        let home = *Bitboard::only(mate_goal);
        self.recent[0][usize::from(leader.goal)] = home;
        self.rows.resize(self.rows.len().max(1), home);
        self.rows[0] = home;
        self.bounds.clear();
        self.bounds.extend([0, 1]);
        self.settled = false;
    }

    /// The steps of the last layer.
    pub fn steps(&self) -> u32 {
        self.bounds.len() as u32 - 2
    }

    pub fn is_settled(&self) -> bool {
        self.settled
    }

    /// The layer of `steps`, which must have been added unless the table is settled.
    #[inline(always)]
    pub fn layer<'a>(&'a self, steps: u32, leader: &'a Trip) -> PairsWithin<'a> {
        debug_assert!(self.settled || steps <= self.steps());
        let steps = steps.min(self.steps()) as usize;
        PairsWithin { rows: &self.rows[self.bounds[steps]..self.bounds[steps + 1]], leader }
    }

    #[simd]
    pub fn add_layer<S: Simd>(
        &mut self,
        simd: S,
        maze: &Maze,
        leader: &Trip,
        pacer: &mut Pacer<'_>,
        charge: &mut Charge,
    ) -> Result<(), Stop> {
        let steps = self.steps() + 1;
        let known = self.layer(steps - 1, leader).rows.len();
        let fresh = leader.order()[known..].iter().take_while(|&&at| leader.distance(at) == steps);
        let places = &leader.order()[..known + fresh.count()];
        let begin = self.bounds[steps as usize];
        let end = begin + places.len();
        pacer.spend(places.len())?;
        if let Some(missing @ 1..) = end.checked_sub(self.rows.len()) {
            charge.reserve(&mut self.rows, missing)?;
            self.rows.resize(end, Bitboard::EMPTY);
        }
        let [even, odd] = &mut *self.recent;
        let (before, after) = if steps % 2 == 1 { (even, odd) } else { (odd, even) };
        let free = maze.free.load(simd);
        let mut changes = u16x16::splat(simd, 0);
        for (&place, saved) in places.iter().zip(&mut self.rows[begin..end]) {
            let own = before[usize::from(place)].load(simd);
            let &[west, east, north, south] = maze.sides(place);
            let sides = [
                before[usize::from(west)].load(simd),
                before[usize::from(east)].load(simd),
                before[usize::from(north)].load(simd),
                before[usize::from(south)].load(simd),
            ];
            let row = step_aside(own, sides, free & !Bitboard::only(place).load(simd));
            changes |= row ^ own;
            *saved = Bitboard::store(row);
            after[usize::from(place)] = Bitboard::store(row);
        }
        self.bounds.push(end);
        self.settled = is_empty(changes);
        Ok(())
    }

    /// The places of both at each step from their starts, which must first appear in the last layer.
    pub fn walk(&self, maze: &Maze, leader: &Trip, mate: &Trip) -> Vec<[Place; 2]> {
        let mut path = vec![[leader.start, mate.start]];
        for steps in (0..self.steps()).rev() {
            let (layer, from) = (self.layer(steps, leader), path[path.len() - 1]);
            let next = joint_moves(maze, from).find(|&to| layer.contains(to));
            path.push(next.expect("a state in a layer has a move into the one before"));
        }
        path
    }
}

/// Where one step leads two agents.
fn joint_moves(maze: &Maze, [leader, mate]: [Place; 2]) -> impl Iterator<Item = [Place; 2]> {
    let moves = |from| maze.moves(from).iter().map(move |&to| Move { from, to });
    moves(leader).flat_map(move |first| {
        moves(mate)
            .filter(move |second| !first.clashes(*second))
            .map(move |second| [first.to, second.to])
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use bothways_search::Budget;
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::fleet::Rules;
    use crate::fleet::testing::random_instance;

    #[test]
    fn each_layer_holds_the_states_that_plain_moves_reach() {
        let (mut rng, budget) = (fastrand::Rng::with_seed(1), Budget::unlimited());
        let (pacer, charge) = (&mut Pacer::new(&budget, 1), &mut budget.charge(0).unwrap());
        let mut table = PairTable::default();
        for level in [Level::new(), Level::baseline()].repeat(6) {
            let (width, height) = if rng.bool() { (16, 3) } else { (3, 16) };
            let instance = random_instance(&mut rng, (width, height), 20, 2, Rules::default());
            let maze = Maze::new(instance.grid());
            let [leader, mate] = [0, 1].map(|agent| Trip::of(&maze, &instance.agents()[agent]));
            let mut reached = BTreeSet::from([[leader.goal, mate.goal]]);
            table.reset(&leader, mate.goal);
            while !table.is_settled() {
                dispatch!(level, simd => table.add_layer(simd, &maze, &leader, pacer, charge))
                    .unwrap();
                reached = reached.iter().flat_map(|&from| joint_moves(&maze, from)).collect();
                let states =
                    leader.order().iter().flat_map(|&at| (0..=255).map(move |to| [at, to]));
                let layer = table.layer(table.steps(), &leader);
                assert_eq!(reached, states.filter(|&state| layer.contains(state)).collect());
            }
        }
    }
}
