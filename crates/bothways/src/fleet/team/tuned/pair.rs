//! The exact distances of two agents from their goals.
//!
//! Layer `k` has a row for each place of the first agent, the *lead*: the board of the places of
//! the second, its *mate*, from which both are home within `k` steps. Only places within `k` of the
//! lead's goal can have anything in their row, so only those are computed.

use bothways_search::Stop;
use fearless_simd::{prelude::*, u16x16};
use fearless_simd_macros::simd;

use super::board::{AREA, Board, Place, is_empty, scatter};
use super::maze::{Maze, Trip};
use super::meter::Meter;
use crate::fleet::team::rule::Move;

pub struct PairTable {
    /// The rows of all layers, each layer in the lead's [order](Trip::order). Those past the last
    /// layer are left over from other mazes.
    rows: Vec<Board>,
    /// Where each layer begins in `rows`, and where the last ends.
    bounds: Vec<usize>,
    /// Each place's position in the lead's order.
    ranks: [u8; AREA],
    /// The last two layers by place, which is how the next layer reads them.
    recent: Box<[[Board; AREA]; 2]>,
    /// Whether the last layer equals the one before, and so all that would follow.
    settled: bool,
}

/// The places of a lead and its mate from which both are home within some number of steps.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    rows: &'a [Board],
    ranks: &'a [u8; AREA],
}

impl Layer<'_> {
    /// Where the mate may be when the lead is on `lead`, which must be in its goal's component.
    #[inline(always)]
    pub fn mates(&self, lead: Place) -> Option<&Board> {
        self.rows.get(usize::from(self.ranks[usize::from(lead)]))
    }

    pub fn contains(&self, [lead, mate]: [Place; 2]) -> bool {
        self.mates(lead).is_some_and(|mates| mates.contains(mate))
    }
}

impl Default for PairTable {
    fn default() -> Self {
        let recent = Box::new([[Board::EMPTY; AREA]; 2]);
        Self { rows: Vec::new(), bounds: Vec::new(), ranks: [0; AREA], recent, settled: false }
    }
}

impl PairTable {
    pub fn bytes(&self) -> usize {
        (self.rows.capacity() + 2 * AREA) * size_of::<Board>()
    }

    /// Starts afresh with layer 0.
    pub fn reset(&mut self, lead: &Trip, mate: &Trip) {
        for (rank, &place) in lead.order().iter().enumerate() {
            self.ranks[usize::from(place)] = rank as u8;
        }
        self.recent.as_flattened_mut().fill(Board::EMPTY);
        let home = *Board::only(mate.goal);
        self.recent[0][usize::from(lead.goal)] = home;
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
    pub fn layer(&self, steps: u32) -> Layer<'_> {
        debug_assert!(self.settled || steps <= self.steps());
        let steps = steps.min(self.steps()) as usize;
        Layer { rows: &self.rows[self.bounds[steps]..self.bounds[steps + 1]], ranks: &self.ranks }
    }

    #[simd]
    pub fn add_layer<S: Simd>(
        &mut self,
        simd: S,
        maze: &Maze,
        lead: &Trip,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let steps = self.steps() + 1;
        let known = self.layer(steps - 1).rows.len();
        let fresh = lead.order()[known..].iter().take_while(|&&at| lead.distance(at) == steps);
        let places = &lead.order()[..known + fresh.count()];
        let begin = self.bounds[steps as usize];
        let end = begin + places.len();
        meter.spend(places.len())?;
        if let Some(missing @ 1..) = end.checked_sub(self.rows.len()) {
            meter.reserve(&mut self.rows, missing)?;
            self.rows.resize(end, Board::EMPTY);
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
            let row = next_row(own, sides, free & !Board::only(place).load(simd));
            changes |= row ^ own;
            *saved = Board::store(row);
            after[usize::from(place)] = Board::store(row);
        }
        self.bounds.push(end);
        self.settled = is_empty(changes);
        Ok(())
    }

    /// The places of both at each step from `start`, which must first appear in the last layer.
    pub fn walk(&self, maze: &Maze, start: [Place; 2]) -> Vec<[Place; 2]> {
        let mut path = vec![start];
        for steps in (0..self.steps()).rev() {
            let (layer, from) = (self.layer(steps), path[path.len() - 1]);
            let next = joint_moves(maze, from).find(|&to| layer.contains(to));
            path.push(next.expect("a state in a layer has a move into the one before"));
        }
        path
    }
}

/// Where one step leads two agents.
fn joint_moves(maze: &Maze, [lead, mate]: [Place; 2]) -> impl Iterator<Item = [Place; 2]> {
    let moves = |from| maze.moves(from).iter().map(move |&to| Move { from, to });
    moves(lead).flat_map(move |first| {
        moves(mate)
            .filter(move |second| !first.clashes(*second, true))
            .map(move |second| [first.to, second.to])
    })
}

/// The row of a place one step later, from its `own` row and those of its four `sides`. `open` is
/// the free cells less the place.
///
/// If the lead comes from the west and its mate stands on the place, the mate may leave by any side
/// but the west, which would be a swap. So each direction's shift leaves the place out of one row.
#[inline(always)]
fn next_row<S: Simd>(own: u16x16<S>, sides: [u16x16<S>; 4], open: u16x16<S>) -> u16x16<S> {
    let [west, east, north, south] = sides;
    let (across, along) = (west | east, north | south);
    let clear = (own | across | along) & open;
    let (across, along) = (across | clear, along | clear);
    (clear | scatter([along | east, along | west, across | south, across | north])) & open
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
        let mut meter = Meter::new(&budget, 0).unwrap();
        let mut table = PairTable::default();
        for level in [Level::new(), Level::baseline()].repeat(6) {
            let (width, height) = if rng.bool() { (16, 3) } else { (3, 16) };
            let instance = random_instance(&mut rng, (width, height), 20, 2, Rules::default());
            let maze = Maze::new(instance.grid());
            let [lead, mate] = [0, 1].map(|agent| Trip::new(&maze, &instance.agents()[agent]));
            let mut reached = BTreeSet::from([[lead.goal, mate.goal]]);
            table.reset(&lead, &mate);
            while !table.is_settled() {
                dispatch!(level, simd => table.add_layer(simd, &maze, &lead, &mut meter)).unwrap();
                reached = reached.iter().flat_map(|&from| joint_moves(&maze, from)).collect();
                let states = lead.order().iter().flat_map(|&at| (0..=255).map(move |to| [at, to]));
                let layer = table.layer(table.steps());
                assert_eq!(reached, states.filter(|&state| layer.contains(state)).collect());
            }
        }
    }
}
