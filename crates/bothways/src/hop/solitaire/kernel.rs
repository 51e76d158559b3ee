//! All 16 moves of a position and the pairing bound after each, in a block of 16 bytes; four
//! positions to a vector.
//!
//! A piece needs at least `ceil(|dx| / 2) + ceil(|dy| / 2)` moves to reach a target, and the bound is
//! the least sum over the 24 pairings. A move changes the costs of one piece only. So the least cost
//! of the other three is found once for each piece and target, and serves all four of its moves.

use fearless_simd::{prelude::*, u8x16, u8x64, u32x4};

use super::position::Position;

/// Builds a table of 16 lanes, whose lane `4 * high + low` is the expression.
macro_rules! lanes {
    (|$high:pat_param, $low:pat_param| $value:expr) => {{
        let (mut lanes, mut lane) = ([0_u8; 16], 0);
        while lane < 16 {
            let ($high, $low) = (lane / 4, lane % 4);
            lanes[lane] = $value as u8;
            lane += 1;
        }
        lanes
    }};
}

/// The positions in a vector.
pub const GROUP: usize = 4;
/// The moves of a position, and the lanes of a block.
pub const BLOCK: usize = 16;

/// What a step in each direction adds to a square.
const STEPS: [u8; 16] = lanes!(|_, direction| [1_i8, -1, 16, -16][direction]);
/// The moves needed along one axis, by 8 + the difference in coordinates.
const HALVES: [u8; 16] = lanes!(|high, low| (4 * high + low).abs_diff(8_usize).div_ceil(2));
/// The six pairs of targets. Those at `n` and `5 - n` have none in common.
const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];

/// Lane `8 * half + pair` picks the cost of piece `2 * half + piece` to one `end` of that pair.
const fn pair_cost(piece: usize, end: usize) -> [u8; 16] {
    lanes!(|high, low| 4 * (high / 2 * 2 + piece) + PAIRS[(high % 2 * 4 + low) % 6][end])
}

/// With a piece on a target, the other piece of its half takes the target `^ turn`. The first table
/// picks that cost, and the second the cost of the other half on the two targets left.
const fn remainder(turn: usize) -> [[u8; 16]; 2] {
    /// The index in [`PAIRS`] of the two targets that are neither of these.
    const fn pair_left(one: usize, other: usize) -> usize {
        5 - (one + other - (one == 0 || other == 0) as usize)
    }
    [
        lanes!(|piece, target| 4 * (piece ^ 1) + (target ^ turn)),
        lanes!(|piece, target| 8 * (1 - piece / 2) + pair_left(target, target ^ turn)),
    ]
}

/// The moves of a group of positions: lane `16 * position + 4 * piece + direction`.
pub struct Branches<S: Simd> {
    pub landings: u8x64<S>,
    /// The bound after each move; 255 where there is no such move.
    pub bounds: u8x64<S>,
}

/// A goal, ready for measuring.
#[derive(Clone, Copy)]
pub struct Targets<S: Simd> {
    /// 8 less the column and the row of target `lane % 4`.
    offsets: [u8x64<S>; 2],
}

impl<S: Simd> Targets<S> {
    #[inline(always)]
    pub fn new(simd: S, goal: Position) -> Self {
        let [columns, rows] = coordinates(in_each_block(simd, [goal; GROUP]));
        let eight = u8x64::splat(simd, 8);
        Self { offsets: [eight - columns, eight - rows] }
    }

    #[inline(always)]
    pub fn branches(self, positions: [Position; GROUP]) -> Branches<S> {
        let simd = self.offsets[0].token();
        let spread = u8x64::from_fn(simd, |lane| lane as u8 / 4);
        let pieces = in_each_block(simd, positions).swizzle_dyn_within_blocks(spread);
        let others = others(cost(coordinates(pieces), self.offsets));
        let steps = table(simd, STEPS);
        let next = pieces + steps;
        let landings = is_taken(next, pieces).select(next + steps, next);
        let barred = is_taken(landings, pieces) | (landings & 0x88).simd_ne(0);
        let at = coordinates(landings);
        let bounds = self.bound_by::<0>(at, others).min(self.bound_by::<1>(at, others));
        let bounds = bounds.min(self.bound_by::<2>(at, others).min(self.bound_by::<3>(at, others)));
        Branches { landings, bounds: barred.select(u8x64::splat(simd, u8::MAX), bounds) }
    }

    /// The bound after each move if the piece moved is paired with `TARGET`.
    #[inline(always)]
    fn bound_by<const TARGET: usize>(self, at: [u8x64<S>; 2], others: u8x64<S>) -> u8x64<S> {
        let column = const { lanes!(|piece, _| 4 * piece + TARGET) };
        cost(at, [pick(self.offsets[0], column), pick(self.offsets[1], column)])
            + pick(others, column)
    }
}

#[inline(always)]
fn table<S: Simd>(simd: S, lanes: [u8; BLOCK]) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array(simd, lanes))
}

#[inline(always)]
fn pick<S: Simd>(from: u8x64<S>, lanes: [u8; BLOCK]) -> u8x64<S> {
    from.swizzle_dyn_within_blocks(table(from.token(), lanes))
}

#[inline(always)]
fn in_each_block<S: Simd>(simd: S, positions: [Position; GROUP]) -> u8x64<S> {
    u8x64::block_splat(u32x4::from_fn(simd, |at| positions[at].0.to_le()).bitcast())
}

#[inline(always)]
fn coordinates<S: Simd>(squares: u8x64<S>) -> [u8x64<S>; 2] {
    [squares & 7, (squares >> 4) & 7]
}

#[inline(always)]
fn cost<S: Simd>([columns, rows]: [u8x64<S>; 2], offsets: [u8x64<S>; 2]) -> u8x64<S> {
    let halves = table(columns.token(), HALVES);
    halves.swizzle_dyn_within_blocks(columns + offsets[0])
        + halves.swizzle_dyn_within_blocks(rows + offsets[1])
}

/// Whether another piece than the lane's own stands on each of `squares`.
#[inline(always)]
fn is_taken<S: Simd>(squares: u8x64<S>, pieces: u8x64<S>) -> <u8x64<S> as SimdBase<S>>::Mask {
    squares.simd_eq(pieces.slide_within_blocks::<4>(pieces))
        | squares.simd_eq(pieces.slide_within_blocks::<8>(pieces))
        | squares.simd_eq(pieces.slide_within_blocks::<12>(pieces))
}

/// From the `costs` in lanes `4 * piece + target`, the least cost of pairing all the others.
#[inline(always)]
fn others<S: Simd>(costs: u8x64<S>) -> u8x64<S> {
    let straight = pick(costs, const { pair_cost(0, 0) }) + pick(costs, const { pair_cost(1, 1) });
    let crossed = pick(costs, const { pair_cost(0, 1) }) + pick(costs, const { pair_cost(1, 0) });
    let halves = straight.min(crossed);
    let mut least = u8x64::splat(costs.token(), u8::MAX);
    for [partner, rest] in const { [remainder(1), remainder(2), remainder(3)] } {
        least = least.min(pick(costs, partner) + pick(halves, rest));
    }
    least
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::Cell;
    use crate::generate::random_position;
    use crate::geometry::shifted;

    fn plain_bound(pieces: &[Cell], targets: &[Cell]) -> u8 {
        let Some((piece, rest)) = pieces.split_first() else { return 0 };
        let with = |chosen: usize| {
            let mut left = targets.to_vec();
            let target = left.remove(chosen);
            let cost =
                piece.x.abs_diff(target.x).div_ceil(2) + piece.y.abs_diff(target.y).div_ceil(2);
            cost as u8 + plain_bound(rest, &left)
        };
        (0..targets.len()).map(with).min().unwrap()
    }

    fn plain_move(mut pieces: [Cell; 4], piece: usize, side: (i32, i32)) -> Option<[Cell; 4]> {
        let next = shifted(pieces[piece], side);
        let landing = if pieces.contains(&next) { shifted(next, side) } else { next };
        let is_open = landing.x < 8 && landing.y < 8 && !pieces.contains(&landing);
        pieces[piece] = landing;
        is_open.then_some(pieces)
    }

    #[test]
    fn moves_and_bounds_match_plain_ones() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for level in [Level::new(), Level::baseline()].repeat(100) {
            let (positions, goal) =
                ([(); GROUP].map(|()| random_position(rng)), random_position(rng));
            let (landings, bounds) = dispatch!(level, simd => {
                let branches = Targets::new(simd, goal).branches(positions);
                (branches.landings.to_array(), branches.bounds.to_array())
            });
            for lane in 0..GROUP * BLOCK {
                let (position, piece) = (positions[lane / BLOCK], lane / 4 % 4);
                let after = plain_move(
                    position.cells(),
                    piece,
                    [(1, 0), (-1, 0), (0, 1), (0, -1)][lane % 4],
                );
                assert_eq!(
                    bounds[lane],
                    after.map_or(u8::MAX, |after| plain_bound(&after, &goal.cells()))
                );
                assert!(
                    after.is_none_or(|after| position.with(piece, landings[lane]).cells() == after)
                );
            }
        }
    }
}
