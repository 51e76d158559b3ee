//! One step of the cheapest-path recurrence for a whole tile.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use crate::fleet::graph::Direction::{East, North, South, West};
use crate::fleet::graph::TILE;
use crate::fleet::negotiation::prices::{CROWD, Prices};
use crate::fleet::negotiation::slots::{Slot, USERS_SHIFT, exit_bit};

/// The least cost of being on each cell of a tile at one step. Sums saturate at [`UNREACHED`].
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Costs(pub [u16; TILE]);

impl Costs {
    pub const NONE: Self = Self([UNREACHED; TILE]);

    /// 0 on the `open` cells of a tile, and [`UNREACHED`] on the others.
    pub fn barring_all_but(open: u64) -> Self {
        Self(std::array::from_fn(|cell| if open >> cell & 1 == 0 { UNREACHED } else { 0 }))
    }
}

/// The cells of a tile that cannot be entered: at all, and from each side where there are lanes.
#[derive(Clone, Copy)]
pub struct Barriers<'a> {
    pub walls: &'a Costs,
    pub lanes: Option<&'a [Costs; 4]>,
}

pub const UNREACHED: u16 = u16::MAX;

type Half<S> = u16x32<S>;

#[inline(always)]
fn halves<S: Simd>(simd: S, cells: &[u16; TILE]) -> [Half<S>; 2] {
    [Half::from_slice(simd, &cells[..TILE / 2]), Half::from_slice(simd, &cells[TILE / 2..])]
}

/// The price of each slot of half a tile, and the cost of a meeting there.
#[inline(always)]
fn slot_prices<S: Simd>(prices: Prices, slots: Half<S>) -> (Half<S>, Half<S>) {
    let history = (slots >> prices.history_shift) & prices.history_mask;
    let meeting = history * prices.history_per_meeting + prices.meeting;
    ((slots >> USERS_SHIFT).min(CROWD) * meeting + history * prices.history_per_slot, meeting)
}

/// The costs of a tile, from those of the step before: its own, and its neighbours' by direction.
#[inline(always)]
pub fn advance<S: Simd>(
    simd: S,
    prices: Prices,
    own: &Costs,
    [east, west, south, north]: [&Costs; 4],
    Barriers { walls, lanes }: Barriers,
    slots: &[Slot; TILE],
    earlier: Option<&[Slot; TILE]>,
) -> Costs {
    let (own, east, west) = (halves(simd, &own.0), halves(simd, &east.0), halves(simd, &west.0));
    let (above, below) = ([halves(simd, &north.0)[1], own[0]], [own[1], halves(simd, &south.0)[0]]);
    let mut next = Costs([0; TILE]);
    for half in 0..2 {
        // A row is one 128-bit block, so sideways is a shift within blocks.
        let arrivals = [
            (East, west[half].slide_within_blocks::<7>(own[half])),
            (West, own[half].slide_within_blocks::<1>(east[half])),
            (South, above[half].slide::<24>(own[half])),
            (North, own[half].slide::<8>(below[half])),
        ];
        let slots = halves(simd, slots)[half];
        let (price, meeting) = slot_prices(prices, slots);
        let mut entering = Half::splat(simd, UNREACHED);
        for (direction, mut cost) in arrivals {
            if let Some(lanes) = lanes {
                cost |= halves(simd, &lanes[direction.opposite() as usize].0)[half];
            }
            let clear = (slots & exit_bit(direction.opposite())).simd_eq(0);
            entering = entering.min(clear.select(cost, cost.saturating_add(meeting)));
        }
        if let Some(earlier) = earlier {
            entering = entering.saturating_add(slot_prices(prices, halves(simd, earlier)[half]).0);
        }
        let cost = own[half].min(entering.saturating_add(prices.motion)).saturating_add(price);
        (cost | halves(simd, &walls.0)[half])
            .store_slice(&mut next.0[half * TILE / 2..][..TILE / 2]);
    }
    next
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::fleet::graph::Direction;

    fn plain(
        prices: Prices,
        own: &Costs,
        around: [&Costs; 4],
        Barriers { walls, lanes }: Barriers,
        slots: &[Slot; TILE],
        earlier: Option<&[Slot; TILE]>,
    ) -> [u16; TILE] {
        let before = |x: isize, y: isize| {
            let beyond = [x > 7, x < 0, y > 7, y < 0].iter().position(|&is_beyond| is_beyond);
            beyond.map_or(own, |way| around[way]).0[((y & 7) * 8 + (x & 7)) as usize]
        };
        std::array::from_fn(|cell| {
            let (x, y, slot) = (cell as isize % 8, cell as isize / 8, slots[cell]);
            let sources =
                [(East, x - 1, y), (West, x + 1, y), (South, x, y - 1), (North, x, y + 1)];
            let fee = |direction: Direction| {
                prices.entry_fee(slot, earlier.map(|earlier| earlier[cell]), direction)
                    | lanes.map_or(0, |lanes| lanes[direction.opposite() as usize].0[cell])
            };
            let entering =
                sources.map(|(direction, x, y)| before(x, y).saturating_add(fee(direction)));
            entering.into_iter().fold(own.0[cell], u16::min).saturating_add(prices.price(slot))
                | walls.0[cell]
        })
    }

    #[test]
    fn the_kernel_matches_its_plain_twin() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..400 {
            let is_following = round % 2 == 0;
            let prices = [Prices::OPEN, Prices::MAZE, Prices::fixed(1)][round % 3];
            let mut random = |mask: u16| Costs(std::array::from_fn(|_| rng.u16(..) & mask));
            let [own, east, west, south, north] = [(); 5].map(|()| random(u16::MAX >> (round % 7)));
            // Agents leave no exit bits when they may not follow.
            let [slots, earlier] =
                [(); 2].map(|()| random(if is_following { 0xffff } else { 0xfff0 }).0);
            let [walls, lanes @ ..] =
                [(); 5].map(|()| Costs::barring_all_but(rng.u64(..) | rng.u64(..)));
            let barriers = Barriers { walls: &walls, lanes: (round % 5 == 0).then_some(&lanes) };
            let (around, earlier) =
                ([&east, &west, &south, &north], (!is_following).then_some(&earlier));
            for level in [Level::new(), Level::baseline()] {
                let costs = dispatch!(level, simd => advance(simd, prices, &own, around, barriers, &slots, earlier));
                assert_eq!(costs.0, plain(prices, &own, around, barriers, &slots, earlier));
            }
        }
    }
}
