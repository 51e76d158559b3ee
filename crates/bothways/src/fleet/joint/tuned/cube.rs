//! Complete search for three agents.
//!
//! The cube has a board for each two places of the leader and its mate: where the third agent can be
//! with them at a step. A board is computed only if one next to it has just grown, and if the two can
//! still be home by the horizon. A later horizon adds a *band* of later steps for each two places,
//! and repeats nothing: a move changes their distance by at most one, so a band reads only the last
//! two steps of the band before. One buffer for the even steps and one for the odd hold those.

use bothways_search::{Charge, Pacer, Stop};
use fearless_simd::{prelude::*, u16x16};
use fearless_simd_macros::simd;

use super::bitboard::{AREA, Bitboard, Place, dilate, is_empty, step_aside};
use super::maze::{Maze, Trio, Trip};
use super::pair::PairTable;
use super::trail::Trail;

/// A board of the cube takes about as long as this many rows of a pair table.
const WORK_PER_BOARD: usize = 4;

/// Room for the largest contest mazes, so that one after another can use the same pages.
const USUAL_BOARDS: usize = 128 * 128;

/// The ranks of a place and of its four [sides](Maze::sides).
type Around = [u8; 5];

#[derive(Default)]
pub struct Cube {
    /// By the parity of the step, and then by the leader's rank and the mate's.
    boards: [Vec<Bitboard>; 2],
    /// By the parity of the step, and then by the leader's place: the mates whose board grew in it.
    grown: Vec<[Bitboard; AREA]>,
    /// The mate's ranks around each place.
    arounds: Vec<Around>,
    /// The horizon of the last band.
    horizon: Option<u32>,
    /// Every board that grew, if the plan is wanted.
    pub trail: Option<Trail>,
}

pub enum Band {
    /// All three are home at this step, and at none before.
    Home(u32),
    /// There is no plan within the horizon.
    Short,
    /// There is no plan at all.
    Settled,
}

impl Cube {
    pub fn bytes(&self) -> usize {
        2 * self.boards[0].capacity() * size_of::<Bitboard>()
    }

    /// Starts afresh with step 0.
    pub fn reset(
        &mut self,
        trio: Trio<'_>,
        keeps_trail: bool,
        charge: &mut Charge,
    ) -> Result<(), Stop> {
        let Trio { maze, leader, mate, third } = trio;
        // The spare boards let every leader have a window that any byte can index.
        let size = leader.order().len() * mate.order().len() + AREA;
        for boards in &mut self.boards {
            boards.clear();
            charge.reserve(boards, size.max(USUAL_BOARDS))?;
            boards.resize(size, Bitboard::EMPTY);
        }
        self.arounds.resize(AREA, [0; _]);
        for &place in mate.order() {
            self.arounds[usize::from(place)] = around(maze, mate, place);
        }
        let (pair, thirds) = ([leader.start, mate.start], *Bitboard::only(third.start));
        self.boards[0][slot_of(trio, pair)] = thirds;
        self.grown.clear();
        self.grown.resize(2, [Bitboard::EMPTY; AREA]);
        self.grown[0][usize::from(leader.start)] = *Bitboard::only(mate.start);
        self.horizon = None;
        self.trail = keeps_trail.then(Trail::default);
        if let Some(trail) = &mut self.trail {
            trail.restart(trio);
        }
        Ok(())
    }

    /// Raises the horizon, up to which `table` must be complete. The first must be no less than
    /// the distance of the leader and its mate, and the three must not be home at the start.
    #[simd]
    pub fn add_band<S: Simd>(
        &mut self,
        simd: S,
        trio: Trio<'_>,
        table: &PairTable,
        horizon: u32,
        pacer: &mut Pacer<'_>,
        charge: &mut Charge,
    ) -> Result<Band, Stop> {
        let Trio { maze, leader, mate, third } = trio;
        let (earlier, home) =
            (self.horizon.replace(horizon), slot_of(trio, [leader.goal, mate.goal]));
        let mut growth = u16x16::splat(simd, 0);
        for step in 1..=horizon {
            let (now, before) = (step as usize % 2, 1 - step as usize % 2);
            let in_time = table.layer(horizon - step, leader);
            let left_earlier = earlier.and_then(|earlier| earlier.checked_sub(step));
            let done = left_earlier.map(|left| table.layer(left, leader));
            if let Some(trail) = &mut self.trail {
                trail.begin(step);
            }
            pacer.spend(leader.order().len())?;
            for (place, mates) in in_time.rows() {
                let done = done.map_or(&Bitboard::EMPTY, |done| done.mates(place));
                let due = mates.load(simd) & !done.load(simd);
                // Only a board next to one that has just grown can grow.
                let mut stirred = self.grown[before][usize::from(place)].load(simd);
                for &side in maze.sides(place) {
                    stirred |= self.grown[before][usize::from(side)].load(simd);
                }
                let mates = due & dilate(stirred);
                let mut grown = self.grown[now][usize::from(place)].load(simd) & !due;
                if !is_empty(mates) {
                    let mates = Bitboard::store(mates);
                    let (fresh, count) = self.advance(simd, trio, step, place, mates, charge)?;
                    pacer.spend(count * WORK_PER_BOARD)?;
                    (grown, growth) = (grown | fresh, growth | fresh);
                }
                self.grown[now][usize::from(place)] = Bitboard::store(grown);
            }
            if done.is_none() && self.boards[now][home].contains(third.goal) {
                return Ok(Band::Home(step));
            }
        }
        // The next band would read what this one read, and so would all after it.
        let repeats = earlier.is_some_and(|earlier| horizon - earlier >= 2) && is_empty(growth);
        Ok(if repeats { Band::Settled } else { Band::Short })
    }

    /// Computes the boards at `step` of the leader on `place` with each of `mates`. Returns the mates
    /// whose board grew, and the number of boards computed.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        trio: Trio<'_>,
        step: u32,
        place: Place,
        mates: Bitboard,
        charge: &mut Charge,
    ) -> Result<(u16x16<S>, usize), Stop> {
        let Trio { maze, leader, mate, .. } = trio;
        let [even, odd] = &mut self.boards;
        let (before, after) = if step % 2 == 1 { (&*even, odd) } else { (&*odd, even) };
        let (leader_ranks, stride) = (around(maze, leader, place), mate.order().len());
        let window = |at: usize| -> &[Bitboard; AREA] {
            before[usize::from(leader_ranks[at]) * stride..]
                .first_chunk()
                .expect("there are spare boards")
        };
        let windows = [window(0), window(1), window(2), window(3), window(4)];
        let after = &mut after[usize::from(leader_ranks[0]) * stride..];
        let (free, on_leader) = (maze.free.load(simd), Bitboard::only(place).load(simd));
        let beside_leader = Bitboard::store(dilate(on_leader));
        let (mut grown, mut count) = (u16x16::splat(simd, 0), 0);
        if let Some(trail) = &mut self.trail {
            trail.reserve(AREA, charge)?;
        }
        for other in mates.places() {
            let ranks = self.arounds[usize::from(other)];
            let on_mate = Bitboard::only(other).load(simd);
            let entered = [on_leader, on_mate];
            let thirds = if beside_leader.contains(other) {
                // The two cannot have swapped.
                let side = maze.sides(place).iter().position(|&side| side == other).unwrap_or(0);
                next_board(windows, ranks, Some([1 + side, 1 + (side ^ 1)]), entered, free)
            } else {
                next_board(windows, ranks, None, entered, free)
            };
            let has_grown = !is_empty(thirds ^ windows[0][usize::from(ranks[0])].load(simd));
            grown |= on_mate & u16::from(has_grown).wrapping_neg();
            after[usize::from(ranks[0])] = Bitboard::store(thirds);
            if let Some(trail) = &mut self.trail
                && has_grown
            {
                trail.push([place, other], Bitboard::store(thirds));
            }
            count += 1;
        }
        Ok((grown, count))
    }
}

#[inline(always)]
fn slot_of(Trio { leader, mate, .. }: Trio<'_>, pair: [Place; 2]) -> usize {
    leader.rank(pair[0]) * mate.order().len() + mate.rank(pair[1])
}

#[inline(always)]
fn around(maze: &Maze, trip: &Trip, place: Place) -> Around {
    let &[west, east, north, south] = maze.sides(place);
    let rank = |place| trip.rank(place) as u8;
    [rank(place), rank(west), rank(east), rank(north), rank(south)]
}

/// Where the third agent can be once the leader and its mate have `entered` their places. It was on
/// `windows[i][ranks[j]]` if the leader came from `i` and the mate from `j`, numbered as in [`Around`],
/// and `[i, j]` is not `barred`.
#[inline(always)]
fn next_board<S: Simd>(
    windows: [&[Bitboard; AREA]; 5],
    ranks: Around,
    barred: Option<[usize; 2]>,
    entered: [u16x16<S>; 2],
    free: u16x16<S>,
) -> u16x16<S> {
    let none = u16x16::splat(free.token(), 0);
    let (mut by_leader, mut by_mate) = ([none; 5], [none; 5]);
    for j in 0..5 {
        for i in 0..5 {
            if barred != Some([i, j]) {
                let source = windows[i][usize::from(ranks[j])].load(free.token());
                by_leader[i] |= source;
                by_mate[j] |= source;
            }
        }
    }
    let (mut anywhere, mut pushed) = (by_leader[0], [none; 4]);
    for (side, pushed) in pushed.iter_mut().enumerate() {
        anywhere |= by_leader[1 + side];
        *pushed = (by_leader[1 + side] & entered[0]) | (by_mate[1 + side] & entered[1]);
    }
    step_aside(anywhere, pushed, free & !(entered[0] | entered[1]))
}
