//! Mends what no single step improves, such as two neighbours that must change places.
//!
//! A table lists every way to rearrange a window of 3 x 3 cells in a few steps. Each window looks up the
//! one that lowers the potential most, and the best of those that do not overlap are all carried out.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use bothways_search::{Budget, Charge, Stop};
use foldhash::{HashMap, HashSet};

use super::run::{Halt, Run};
use crate::Cell;

const SIDE: usize = 3;
const AREA: usize = SIDE * SIDE;
/// A swap takes three steps, and an open window has 8,843 such rearrangements. A fourth step makes
/// them ten times as many, and plans no shorter.
const STEPS: usize = 3;
/// Gains are raised by up to this percentage at random, so that runs differ.
const NOISE_PERCENT: i64 = 30;
/// The work of setting up a window, and of listing one rearrangement.
const WINDOW_WORK: usize = 40;
const LISTING_WORK: usize = 10;

/// Where the token on each cell of a window goes.
type Permutation = [u8; AREA];
const IDENTITY: Permutation = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/// The place of each cell of a window, unless it is a wall.
type Window = [Option<usize>; AREA];
/// Which cells of a window are free.
type Shape = [bool; AREA];

struct Rearrangement {
    whole: Permutation,
    last_step: Permutation,
    /// The index of the rearrangement before the last step.
    before: u32,
}

pub struct Windows {
    /// Each with the fewest steps first, from the identity on.
    tables: HashMap<Shape, Vec<Rearrangement>>,
    memory: Charge,
}

impl Windows {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { tables: HashMap::default(), memory: budget.charge(0)? })
    }

    /// Whether any window could lower the potential.
    pub fn improve(&mut self, run: &mut Run) -> Result<bool, Halt> {
        let mut offers = Vec::new();
        for window in windows(run) {
            run.spend(WINDOW_WORK)?;
            if let Some((gain, steps)) = self.best_steps(run, &window)? {
                offers.push((i64::from(gain) * (100 + run.rng.i64(0..=NOISE_PERCENT)), steps));
            }
        }
        offers.sort_by_key(|&(gain, _)| Reverse(gain));
        let mut is_taken = vec![false; run.board.len()];
        for (_, steps) in &offers {
            let touched = || steps.iter().flatten().map(|&[from, _]| from);
            if touched().all(|place| !is_taken[place]) {
                touched().for_each(|place| is_taken[place] = true);
                steps.iter().for_each(|moves| run.step(moves.iter().copied()));
            }
        }
        Ok(!offers.is_empty())
    }

    /// The greatest gain that a window offers, with the moves of each of its steps.
    fn best_steps(&mut self, run: &mut Run, window: &Window) -> Result<Option<(i32, Steps)>, Halt> {
        let is_astray = |&place: &usize| run.board.potential(run.tokens[place], place) > 0;
        if !window.iter().flatten().any(is_astray) {
            return Ok(None);
        }
        let table = match self.tables.entry(window.map(|place| place.is_some())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let table = rearrangements(new.key());
                self.memory.grow(size_of_val(&table[..]))?;
                run.spend(table.len() * LISTING_WORK)?;
                new.insert(table)
            }
        };
        run.spend(table.len() / 2)?;
        let rises = window
            .map(|from| window.map(|to| from.zip(to).map_or(0, |(from, to)| run.rise(from, to))));
        let total = |entry: &Rearrangement| -> i32 {
            rises.iter().zip(entry.whole).map(|(row, to)| row[usize::from(to)]).sum()
        };
        let totals = table.iter().map(total).enumerate();
        let (mut index, least) = totals.min_by_key(|&(_, total)| total).unwrap_or_default();
        let mut steps = Vec::new();
        while index > 0 {
            let ends = window.iter().zip(table[index].last_step);
            let moves = ends.filter_map(|(&from, to)| Some([from?, window[usize::from(to)]?]));
            steps.insert(0, moves.filter(|[from, to]| from != to).collect());
            index = table[index].before as usize;
        }
        Ok((least < 0).then_some((-least, steps)))
    }
}

type Steps = Vec<Vec<[usize; 2]>>;

/// The window around each place.
fn windows(run: &Run) -> Vec<Window> {
    let places: HashMap<_, _> = run.board.cells.iter().copied().zip(0..).collect();
    let around = |centre: &Cell| {
        std::array::from_fn(|index| {
            let x = (centre.x + (index % SIDE) as u32).checked_sub(1)?;
            let y = (centre.y + (index / SIDE) as u32).checked_sub(1)?;
            places.get(&Cell::new(x, y)).copied()
        })
    };
    run.board.cells.iter().map(around).collect()
}

/// By breadth-first search.
fn rearrangements(shape: &Shape) -> Vec<Rearrangement> {
    let steps = single_steps(shape);
    let mut table = vec![Rearrangement { whole: IDENTITY, last_step: IDENTITY, before: 0 }];
    let (mut seen, mut layer) = (HashSet::from_iter([IDENTITY]), 0..1);
    for _ in 0..STEPS {
        for before in layer.clone() {
            for &last_step in &steps {
                let whole = table[before].whole.map(|cell| last_step[usize::from(cell)]);
                if seen.insert(whole) {
                    table.push(Rearrangement { whole, last_step, before: before as u32 });
                }
            }
        }
        layer = layer.end..table.len();
    }
    table
}

/// All that a full window can do in one step, with the fewest moves first.
fn single_steps(shape: &Shape) -> Vec<Permutation> {
    let mut steps = vec![IDENTITY];
    for from in (0..AREA).filter(|&cell| shape[cell]) {
        let apart =
            |to: usize| (from % SIDE).abs_diff(to % SIDE) + (from / SIDE).abs_diff(to / SIDE);
        let extend = |step: Permutation| {
            let is_open = move |&to: &usize| {
                let swaps = to < from && usize::from(step[to]) == from;
                shape[to] && apart(to) <= 1 && !swaps && !step[..from].contains(&(to as u8))
            };
            (0..AREA).filter(is_open).map(move |to| {
                let mut step = step;
                step[from] = to as u8;
                step
            })
        };
        steps = steps.into_iter().flat_map(extend).collect();
    }
    steps.sort_by_key(|step| step.iter().zip(IDENTITY).filter(|&(&to, from)| to != from).count());
    steps
}
