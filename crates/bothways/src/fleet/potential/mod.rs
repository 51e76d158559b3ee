//! Short plans for packed boards, by descent of a potential: the sum of the squares of the agents'
//! distances to their goals. The square lets far agents push near ones aside, so all arrive together.
//!
//! | Moves | Far from the goals | Near them |
//! | --- | --- | --- |
//! | Chains and rotations, where the rules allow them | [`auction`] | [`windows`] |
//! | Slides into blanks, for the rest | [`sliding`], under [`pressure`] | [`sliding`], from the rim in |
//!
//! One descent is a [`Run`]. Where it gets stuck, as in dead ends, push and swap does the rest. Each run
//! after the first keeps a random part of the best one and ends it anew, with wider beams as slices grow.
//! It covers the fleets of [`solvability::is_pebble_motion`] in which only one connected part of the board
//! has work to do.

mod auction;
mod beam;
mod board;
mod pressure;
mod run;
mod sliding;
#[cfg(test)]
mod tests;
mod windows;

use std::ops::RangeInclusive;

use bothways_search::{Budget, Charge, Stop};
use fastrand::Rng;

use self::board::Board;
use self::run::{Halt, Run};
use self::windows::Windows;
use super::graph::{Bfs, Vertex};
use super::problem::{Incumbent, Method, Problem, makespan};
use super::solvability::{self, PebbleMove};

/// With more room than this, negotiation finds the shorter plans.
const PACKED_PERCENT: usize = 67;
/// The table of distances grows with the square of this, to 32 MB.
const MOST_PLACES: usize = 4096;
/// Its slices for each of the planner's while its plan is the best, and its part of one otherwise.
const LEADING_SLICES: u64 = 2;
const TRAILING_DIVISOR: u64 = 4;
/// Narrower beams get stuck, and wider ones gain less than more runs do.
const WIDTHS: RangeInclusive<u64> = 16..=1024;
/// A run searches about this many layers of beams for each step of the agents' trips.
const LAYERS_PER_STEP: u64 = 6;
/// A run leaves the rest to push and swap once it has spent this many times the work saved up for it.
const OVERDRAFT: u64 = 4;
/// One run in this many keeps nothing of the best, whose start may be a poor one.
const FRESH_ODDS: u32 = 4;
/// The auction goes on while a step takes this part off the potential. No one value suits all boards.
const GAIN_DIVISORS: RangeInclusive<i64> = 16..=64;
/// The work of repeating and scheduling a move, and of a move by push and swap.
const MOVE_WORK: i64 = 15;
const PUSH_WORK: i64 = 40;

pub struct Descent<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    rng: Rng,
    vertices: Vec<Vertex>,
    /// The work of a run, for each unit of its beams' width.
    work_per_width: u64,
    /// Work that earlier slices left over, or overdrew.
    credit: i64,
    /// Made for the first run.
    tables: Option<(Board, Windows)>,
    best: Option<Best>,
}

struct Best {
    log: Vec<PebbleMove>,
    makespan: u32,
    _memory: Charge,
}

impl<'a> Descent<'a> {
    /// `None` for a problem that it does not cover, or that has room enough for other methods.
    pub fn new(problem: &'a Problem, rng: &mut Rng, budget: &'a Budget) -> Option<Self> {
        let is_small = problem.graph.vertices().nth(MOST_PLACES).is_none();
        let vertices =
            (is_small && solvability::is_pebble_motion(problem)).then(|| busy_part(problem))??;
        let places = vertices.len();
        let inside = problem.jobs.iter().filter(|job| vertices.binary_search(&job.start).is_ok());
        (inside.count() * 100 >= places * PACKED_PERCENT).then(|| Self {
            problem,
            budget,
            rng: rng.fork(),
            vertices,
            work_per_width: 1 + problem.total_length() * LAYERS_PER_STEP * beam::node_work(places),
            credit: 0,
            tables: None,
            best: None,
        })
    }

    pub fn advance(&mut self, effort: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let is_best = |best: &Best| incumbent.upper().is_none_or(|upper| best.makespan <= upper);
        let leads = self.best.as_ref().is_none_or(is_best);
        self.credit +=
            if leads { effort * LEADING_SLICES } else { effort / TRAILING_DIVISOR } as i64;
        while incumbent.is_open() && self.affordable_width() >= *WIDTHS.start() {
            let doublings = self.affordable_width().min(*WIDTHS.end()).ilog2();
            let width = 1 << self.rng.u32(WIDTHS.start().ilog2()..=doublings);
            self.run(width, incumbent)?;
        }
        Ok(())
    }

    fn affordable_width(&self) -> u64 {
        self.credit.max(0) as u64 / self.work_per_width
    }

    fn run(&mut self, width: usize, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let Self { problem, budget, .. } = *self;
        let (opening, mut memory) = self.descend(width)?;
        let opened = opening.len();
        self.credit -= (opened + self.vertices.len()) as i64 * MOVE_WORK;
        let Some(log) = solvability::complete(problem, opening, budget)? else { return Ok(()) };
        self.credit -= (log.len() - opened) as i64 * PUSH_WORK;
        memory.grow((log.len() - opened) * solvability::BYTES_PER_MOVE)?;
        let paths = solvability::schedule(problem, log.clone(), budget)?;
        let makespan = makespan(&paths);
        if self.best.as_ref().is_none_or(|best| makespan <= best.makespan) {
            self.best = Some(Best { log, makespan, _memory: memory });
        }
        incumbent.note(Method::Descent);
        incumbent.offer(paths);
        Ok(())
    }

    /// Moves that bring most agents home, or all, with their memory.
    fn descend(&mut self, width: usize) -> Result<(Vec<PebbleMove>, Charge), Stop> {
        let Self { problem, budget, .. } = *self;
        let (board, windows) = match &mut self.tables {
            Some(tables) => tables,
            none => none.insert((
                Board::new(&problem.graph, &self.vertices, budget)?,
                Windows::new(budget)?,
            )),
        };
        let allowance = self.credit as u64 * OVERDRAFT;
        let mut run = Run::new(problem, board, self.rng.fork(), allowance, budget)?;
        if let Some(best) = self.best.as_ref().filter(|_| self.rng.u32(..FRESH_ODDS) > 0) {
            best.log[..self.rng.usize(..=best.log.len())].iter().for_each(|kept| run.repeat(kept));
        }
        let mut ending = Ok(());
        let rotates = problem.rules.lets_rings_turn();
        if rotates {
            ending = rotate(&mut run, windows);
        }
        // What rotations leave among walls is at times mended sooner by push and swap alone.
        if ending.is_ok() && (!rotates || self.rng.bool()) {
            ending = sliding::finish(&mut run, width);
        }
        if let Err(Halt::Stopped(stop)) = ending {
            return Err(stop);
        }
        let (log, work, memory) = run.end();
        self.credit -= work as i64;
        Ok((log, memory))
    }
}

/// The vertices, in order, of the one connected part in which agents have to move.
fn busy_part(problem: &Problem) -> Option<Vec<Vertex>> {
    let mut starts = problem.jobs.iter().filter(|job| job.length > 0).map(|job| job.start);
    let mut part = Vec::new();
    Bfs::new(&problem.graph).each(starts.next()?, Bfs::FAR, |vertex, _| part.push(vertex));
    part.sort_unstable();
    starts.all(|start| part.binary_search(&start).is_ok()).then_some(part)
}

/// Lowers the potential by chains and rotations, for as long as they can.
fn rotate(run: &mut Run, windows: &mut Windows) -> Result<(), Halt> {
    let divisor = run.rng.i64(GAIN_DIVISORS);
    while let potential @ 1.. = run.potential() {
        let moves = auction::best_step(run)?;
        let gain: i64 = moves.iter().map(|&[from, to]| -i64::from(run.rise(from, to))).sum();
        if gain * divisor <= potential && windows.improve(run)? {
            continue;
        }
        if gain <= 0 {
            break;
        }
        run.step(moves);
    }
    Ok(())
}
