//! A quick try for a plan of three agents that meets the lower bound.
//!
//! The leader and its mate follow their table along a few ways at once. The third agent commits to
//! nothing: each node carries the board of all the places where it could be.

use fearless_simd::{prelude::*, u16x16};
use fearless_simd_macros::simd;

use super::bitboard::{Bitboard, Place, dilate, is_empty};
use super::maze::Trio;
use super::pair::{PairTable, PairsWithin};
use super::trail::Trail;
use crate::fleet::model::Move;

#[derive(Default)]
pub struct Beam {
    /// The nodes of the last run.
    pub trail: Trail,
    /// The places within 0, 1, 2... steps of the third agent's goal, until they stop growing.
    within: Vec<Bitboard>,
}

impl Beam {
    /// Whether it finds a plan of `steps`, up to which `table` must be complete. A step is closed
    /// once it has `width` nodes.
    #[simd]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        trio: Trio<'_>,
        table: &PairTable,
        steps: u32,
        width: usize,
    ) -> bool {
        self.measure_third(simd, trio, steps);
        self.trail.restart(trio);
        for step in 1..=steps {
            let (nodes, left) = (self.trail.newest(), steps - step);
            let layer = table.layer(left, trio.leader);
            let in_time = self.within[(left as usize).min(self.within.len() - 1)].load(simd);
            self.trail.begin(step);
            for node in nodes {
                if self.trail.newest().len() < width {
                    self.expand(trio, node, layer, in_time);
                }
            }
            if self.trail.newest().is_empty() {
                return false;
            }
        }
        true
    }

    /// Adds the successors of `node` that are in `layer` and have the third agent in `in_time`.
    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        trio: Trio<'_>,
        node: usize,
        layer: PairsWithin<'_>,
        in_time: u16x16<S>,
    ) {
        let (simd, ([leader, mate], thirds)) = (in_time.token(), self.trail.node(node));
        for &to in trio.maze.moves(leader) {
            let (first, mates) = (Move { from: leader, to }, layer.mates(to));
            for &to in trio.maze.moves(mate) {
                let second = Move { from: mate, to };
                if mates.contains(to) && !first.clashes(second) {
                    let next = step_beside(simd, &thirds, [first, second]) & in_time;
                    match self.trail.find_newest([first.to, second.to]) {
                        Some(known) => *known = Bitboard::store(known.load(simd) | next),
                        None if is_empty(next) => {}
                        None => self.trail.push([first.to, second.to], Bitboard::store(next)),
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn measure_third<S: Simd>(&mut self, simd: S, Trio { maze, third, .. }: Trio<'_>, steps: u32) {
        let farthest = third.order().last().map_or(0, |&place| third.distance(place));
        let (mut near, free) = (Bitboard::only(third.goal).load(simd), maze.free.load(simd));
        self.within.clear();
        for _ in 0..=farthest.min(steps) {
            self.within.push(Bitboard::store(near));
            near = dilate(near) & free;
        }
    }
}

/// Where the third agent can be, walls included, after a step from one of `places` while the others
/// make `moves`. From a place that another enters it must leave, and not by the way that one came.
#[inline(always)]
fn step_beside<S: Simd>(simd: S, places: &Bitboard, moves: [Move<Place>; 2]) -> u16x16<S> {
    let entered = Bitboard::only(moves[0].to).load(simd) | Bitboard::only(moves[1].to).load(simd);
    let mut next = dilate(places.load(simd) & !entered);
    for Move { from, to } in moves {
        let pushed = places.load(simd) & Bitboard::only(to).load(simd);
        next |= dilate(pushed) & !Bitboard::only(from).load(simd);
    }
    next & !entered
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::super::bitboard::cell_of;
    use super::*;
    use crate::geometry::steps_apart;

    #[test]
    fn the_third_agent_steps_as_the_rule_allows() {
        let mut rng = fastrand::Rng::with_seed(1);
        let corner = || (0..3).flat_map(|y| (0..3).map(move |x| 16 * y + x));
        let steps = |from: Place| {
            let near = move |&to: &Place| steps_apart(cell_of(from), cell_of(to)) <= 1;
            (0..64).filter(near).map(move |to| Move { from, to })
        };
        let moves: Vec<_> = corner().flat_map(steps).collect();
        for (&first, &second) in
            moves.iter().flat_map(|one| moves.iter().map(move |two| (one, two)))
        {
            if first.clashes(second) {
                continue;
            }
            let (mut places, mut expected) = (Bitboard::EMPTY, Bitboard::EMPTY);
            let insert = |set: &mut Bitboard, place: Place| {
                set.0[usize::from(place / 16)] |= 1 << (place % 16)
            };
            for from in
                corner().filter(|&from| from != first.from && from != second.from && rng.bool())
            {
                insert(&mut places, from);
                let allowed =
                    steps(from).filter(|third| !third.clashes(first) && !third.clashes(second));
                allowed.for_each(|third| insert(&mut expected, third.to));
            }
            let next = dispatch!(Level::new(), simd => {
                Bitboard::store(step_beside(simd, &places, [first, second]))
            });
            assert_eq!(next, expected);
        }
    }
}
