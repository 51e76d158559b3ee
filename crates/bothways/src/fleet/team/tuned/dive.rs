//! A quick try for a plan of three agents that meets the lower bound.
//!
//! The lead and its mate follow their table depth first. The third agent commits to nothing: each
//! step carries the board of all the places where it could be.

use fearless_simd::{prelude::*, u16x16};
use fearless_simd_macros::simd;

use super::Cast;
use super::board::{Board, Place, dilate, is_empty};
use super::pair::PairTable;
use super::trail::Trail;
use crate::fleet::team::rule::Move;

/// The dead ends after which a dive gives up. What a few steps back cannot mend, more seldom do.
const PATIENCE: u32 = 24;

#[derive(Default)]
pub struct Dive {
    frames: Vec<Frame>,
    /// The places within 0, 1, 2... steps of the third agent's goal, until they stop growing.
    balls: Vec<Board>,
}

#[derive(Clone, Copy)]
struct Frame {
    thirds: Board,
    pair: [Place; 2],
    /// Bit `8 * i + j` is set if the lead's move `i` with the mate's move `j` is still to try.
    untried: u64,
}

impl Dive {
    /// Whether it finds a plan of `steps`, up to which `table` must be complete.
    #[simd]
    pub fn run<S: Simd>(&mut self, simd: S, cast: Cast<'_>, table: &PairTable, steps: u32) -> bool {
        let Cast { maze, lead, mate, third } = cast;
        self.roll_balls(simd, cast, steps);
        self.frames.clear();
        let (mut pair, mut thirds) =
            ([lead.start, mate.start], Board::only(third.start).load(simd));
        let mut dead_ends = 0;
        loop {
            let left = steps as usize - self.frames.len();
            thirds &= self.balls[left.min(self.balls.len() - 1)].load(simd);
            if is_empty(thirds) {
                dead_ends += 1;
            } else {
                let untried =
                    if left == 0 { 0 } else { open_moves(cast, table, pair, left as u32 - 1) };
                self.frames.push(Frame { thirds: Board::store(thirds), pair, untried });
                if left == 0 {
                    return true;
                }
            }
            while self.frames.pop_if(|frame| frame.untried == 0).is_some() {}
            let Some(frame) = self.frames.last_mut().filter(|_| dead_ends <= PATIENCE) else {
                return false;
            };
            let (bit, from) = (frame.untried.ilog2() as usize, frame.pair);
            frame.untried ^= 1 << bit;
            pair = [maze.moves(from[0])[bit / 8], maze.moves(from[1])[bit % 8]];
            let moves = [Move { from: from[0], to: pair[0] }, Move { from: from[1], to: pair[1] }];
            thirds = step_beside(simd, &frame.thirds, moves);
        }
    }

    /// What the last dive, which must have found a plan, went through.
    pub fn trail(&self) -> Trail {
        let mut trail = Trail::default();
        for (frame, step) in self.frames.iter().zip(0..) {
            trail.begin(step);
            trail.push(frame.pair, frame.thirds);
        }
        trail
    }

    #[inline(always)]
    fn roll_balls<S: Simd>(&mut self, simd: S, Cast { maze, third, .. }: Cast<'_>, steps: u32) {
        let farthest = third.order().last().map_or(0, |&place| third.distance(place));
        let (mut ball, free) = (Board::only(third.goal).load(simd), maze.free.load(simd));
        self.balls.clear();
        for _ in 0..=farthest.min(steps) {
            self.balls.push(Board::store(ball));
            ball = dilate(ball) & free;
        }
    }
}

/// The joint moves from `pair` after which both can be home in `steps`, as in [`Frame::untried`].
#[inline(always)]
fn open_moves(cast: Cast<'_>, table: &PairTable, pair: [Place; 2], steps: u32) -> u64 {
    let (layer, mut open) = (table.layer(steps, cast.lead), 0);
    for (i, &to) in cast.maze.moves(pair[0]).iter().enumerate() {
        let (first, mates) = (Move { from: pair[0], to }, layer.mates(to));
        for (j, &to) in cast.maze.moves(pair[1]).iter().enumerate() {
            let is_open = mates.contains(to) & !first.clashes(Move { from: pair[1], to }, true);
            open |= u64::from(is_open) << (8 * i + j);
        }
    }
    open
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
