//! Complete search for three agents.
//!
//! The cube has a board for each two places of the lead and its mate: where the third agent can be
//! with them at a step. A board is computed only at the steps at which the two can be there, and can
//! still be home by the horizon. A later horizon adds a *band* of later steps for each two places,
//! and repeats nothing: a move changes their distance by at most one, so a band reads only the last
//! two steps of the band before. One buffer for the even steps and one for the odd hold those.

use bothways_search::Stop;
use fearless_simd::{prelude::*, u16x16};
use fearless_simd_macros::simd;

use super::Cast;
use super::board::{AREA, Board, Place, is_empty, step_aside};
use super::maze::{Maze, Trip};
use super::meter::Meter;
use super::pair::PairTable;
use super::trail::Trail;

/// A board of the cube takes about as long as this many rows of a pair table.
const WORK_PER_BOARD: usize = 4;

/// The ranks of a place and of its four [sides](Maze::sides).
type Around = [u8; 5];

#[derive(Default)]
pub struct Cube {
    /// By the parity of the step, and then by the lead's rank and the mate's.
    boards: [Vec<Board>; 2],
    /// The mate's ranks around each place.
    arounds: Vec<Around>,
    /// The horizon of the last band.
    horizon: Option<u32>,
    /// Every board computed, if the plan is wanted.
    pub trail: Option<Trail>,
}

/// The distances of the lead and its mate, complete up to the horizon.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub to_goals: &'a PairTable,
    pub from_starts: &'a PairTable,
    /// The lead's trip from its goal to its start, by which `from_starts` is ordered.
    pub return_trip: &'a Trip,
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
        2 * self.boards[0].capacity() * size_of::<Board>()
    }

    /// Starts afresh with step 0.
    pub fn reset(
        &mut self,
        cast: Cast<'_>,
        keeps_trail: bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let Cast { maze, lead, mate, third } = cast;
        // The spare boards let every lead have a window that any byte can index.
        let size = lead.order().len() * mate.order().len() + AREA;
        for boards in &mut self.boards {
            boards.clear();
            meter.reserve(boards, size)?;
            boards.resize(size, Board::EMPTY);
        }
        self.arounds.resize(AREA, [0; _]);
        for &place in mate.order() {
            self.arounds[usize::from(place)] = around(maze, mate, place);
        }
        let (pair, thirds) = ([lead.start, mate.start], *Board::only(third.start));
        self.boards[0][slot_of(cast, pair)] = thirds;
        self.horizon = None;
        self.trail = keeps_trail.then(Trail::default);
        if let Some(trail) = &mut self.trail {
            trail.begin(0);
            trail.push(pair, thirds);
        }
        Ok(())
    }

    /// Raises the horizon. The first must be no less than the distance of the lead and its mate, and
    /// the three must not be home at the start.
    #[simd]
    pub fn add_band<S: Simd>(
        &mut self,
        simd: S,
        cast: Cast<'_>,
        tables: Tables<'_>,
        horizon: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Band, Stop> {
        let Cast { lead, mate, third, .. } = cast;
        let (earlier, home) =
            (self.horizon.replace(horizon), slot_of(cast, [lead.goal, mate.goal]));
        let mut changes = u16x16::splat(simd, 0);
        for step in 1..=horizon {
            let reached = tables.from_starts.layer(step, tables.return_trip);
            let in_time = tables.to_goals.layer(horizon - step, lead);
            let left_earlier = earlier.and_then(|earlier| earlier.checked_sub(step));
            let done = left_earlier.map(|left| tables.to_goals.layer(left, lead));
            if let Some(trail) = &mut self.trail {
                trail.begin(step);
            }
            for (place, mates) in in_time.rows() {
                let done = done.map_or(&Board::EMPTY, |done| done.mates(place));
                let mates = mates.load(simd) & reached.mates(place).load(simd) & !done.load(simd);
                if !is_empty(mates) {
                    changes |= self.advance(simd, cast, step, place, Board::store(mates), meter)?;
                }
            }
            if done.is_none() && self.boards[step as usize % 2][home].contains(third.goal) {
                return Ok(Band::Home(step));
            }
        }
        // The next band would read what this one read, and so would all after it.
        let repeats = earlier.is_some_and(|earlier| horizon - earlier >= 2) && is_empty(changes);
        Ok(if repeats { Band::Settled } else { Band::Short })
    }

    /// Computes the boards at `step` of the lead on `place` with each of `mates`. Returns the places
    /// of the third agent that are new in any.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        cast: Cast<'_>,
        step: u32,
        place: Place,
        mates: Board,
        meter: &mut Meter<'_>,
    ) -> Result<u16x16<S>, Stop> {
        let Cast { maze, lead, mate, .. } = cast;
        let [even, odd] = &mut self.boards;
        let (before, after) = if step % 2 == 1 { (&*even, odd) } else { (&*odd, even) };
        let (leads, stride) = (around(maze, lead, place), mate.order().len());
        let window = |at: usize| -> &[Board; AREA] {
            before[usize::from(leads[at]) * stride..].first_chunk().expect("there are spare boards")
        };
        let windows = [window(0), window(1), window(2), window(3), window(4)];
        let after = &mut after[usize::from(leads[0]) * stride..];
        let (free, on_lead) = (maze.free.load(simd), Board::only(place).load(simd));
        let (mut changes, mut count) = (u16x16::splat(simd, 0), 0);
        if let Some(trail) = &mut self.trail {
            trail.reserve(AREA, meter)?;
        }
        for other in mates.places() {
            let ranks = self.arounds[usize::from(other)];
            let mut sources = [[&Board::EMPTY; 5]; 5];
            for (row, window) in sources.iter_mut().zip(windows) {
                for (source, rank) in row.iter_mut().zip(ranks) {
                    *source = &window[usize::from(rank)];
                }
            }
            let entered = [on_lead, Board::only(other).load(simd)];
            let thirds = match maze.side_towards(place, other) {
                None => next_board(sources, entered, free),
                Some(side) => {
                    // The two cannot have swapped.
                    let mut sources = sources;
                    sources[1 + side][1 + (side ^ 1)] = &Board::EMPTY;
                    next_board(sources, entered, free)
                }
            };
            changes |= thirds ^ windows[0][usize::from(ranks[0])].load(simd);
            after[usize::from(ranks[0])] = Board::store(thirds);
            if let Some(trail) = &mut self.trail {
                trail.push([place, other], Board::store(thirds));
            }
            count += 1;
        }
        meter.spend(count * WORK_PER_BOARD)?;
        Ok(changes)
    }
}

#[inline(always)]
fn slot_of(Cast { lead, mate, .. }: Cast<'_>, pair: [Place; 2]) -> usize {
    lead.rank(pair[0]) * mate.order().len() + mate.rank(pair[1])
}

#[inline(always)]
fn around(maze: &Maze, trip: &Trip, place: Place) -> Around {
    let &[west, east, north, south] = maze.sides(place);
    let rank = |place| trip.rank(place) as u8;
    [rank(place), rank(west), rank(east), rank(north), rank(south)]
}

/// Where the third agent can be once the lead and its mate have `entered` their places. It was on
/// `sources[i][j]` if the lead came from `i` and the mate from `j`, numbered as in [`Around`].
#[inline(always)]
fn next_board<S: Simd>(
    sources: [[&Board; 5]; 5],
    entered: [u16x16<S>; 2],
    free: u16x16<S>,
) -> u16x16<S> {
    let none = u16x16::splat(free.token(), 0);
    let (mut by_lead, mut by_mate) = ([none; 5], [none; 5]);
    for (by_lead, sources) in by_lead.iter_mut().zip(sources) {
        for (by_mate, source) in by_mate.iter_mut().zip(sources) {
            *by_lead |= source.load(free.token());
            *by_mate |= source.load(free.token());
        }
    }
    let (mut anywhere, mut pushed) = (by_lead[0], [none; 4]);
    for (side, pushed) in pushed.iter_mut().enumerate() {
        anywhere |= by_lead[1 + side];
        *pushed = (by_lead[1 + side] & entered[0]) | (by_mate[1 + side] & entered[1]);
    }
    step_aside(anywhere, pushed, free & !(entered[0] | entered[1]))
}
