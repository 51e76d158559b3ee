//! One descent: where the agents are, the moves that took them there, and the work that it has cost.

use std::collections::BTreeMap;

use bothways_search::{Budget, Charge, Pacer, Stop};
use fastrand::Rng;

use super::board::{BLANK, Board, Token};
use crate::fleet::problem::Problem;
use crate::fleet::solvability::{BYTES_PER_MOVE, PebbleMove};

/// About a millisecond.
const WORK_PER_POLL: usize = 100_000;

/// Why a run ends early.
pub enum Halt {
    /// It sees no way on, or has used up its allowance of work.
    Stuck,
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub struct Run<'a> {
    pub board: &'a Board,
    pub budget: &'a Budget,
    pub rng: Rng,
    /// By place.
    pub tokens: Vec<Token>,
    /// The step of the last slide into or out of each place, were each made as early as it can be.
    pub clocks: Vec<u32>,
    log: Vec<PebbleMove>,
    moves: usize,
    memory: Charge,
    work: u64,
    allowance: u64,
    pacer: Pacer<'a>,
}

impl<'a> Run<'a> {
    pub fn new(
        problem: &Problem,
        board: &'a Board,
        rng: Rng,
        allowance: u64,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let mut tokens = vec![BLANK; board.len()];
        for job in problem.jobs.iter().filter(|job| board.contains(job.start)) {
            tokens[board.place(job.start)] = board.place(job.goal) as Token;
        }
        let (clocks, log) = (vec![0; board.len()], Vec::new());
        let (memory, pacer) = (budget.charge(0)?, Pacer::new(budget, WORK_PER_POLL));
        Ok(Self {
            board,
            budget,
            rng,
            tokens,
            clocks,
            log,
            moves: 0,
            memory,
            work: 0,
            allowance,
            pacer,
        })
    }

    /// The moves, the work done and the memory of the moves.
    pub fn end(self) -> (Vec<PebbleMove>, u64, Charge) {
        (self.log, self.work, self.memory)
    }

    /// Counts work, and charges the moves made so far.
    pub fn spend(&mut self, work: usize) -> Result<(), Halt> {
        self.work += work as u64;
        self.pacer.spend(work)?;
        if self.moves > 0 {
            self.memory.grow(std::mem::take(&mut self.moves) * BYTES_PER_MOVE)?;
        }
        if self.work > self.allowance { Err(Halt::Stuck) } else { Ok(()) }
    }

    pub fn potential(&self) -> i64 {
        let of = |(place, &token)| i64::from(self.board.potential(token, place));
        self.tokens.iter().enumerate().map(of).sum()
    }

    /// What it adds to the potential if the token on `from` goes to `to`.
    #[inline]
    pub fn rise(&self, from: usize, to: usize) -> i32 {
        self.board.rise(self.tokens[from], from, to)
    }

    pub fn blanks(&self) -> impl Iterator<Item = usize> {
        (0..self.board.len()).filter(|&place| self.tokens[place] == BLANK)
    }

    /// Slides the token on `from` into the blank beside it. If that is a blank too, only time passes.
    pub fn slide(&mut self, from: usize, to: usize) {
        let step = self.clocks[from].max(self.clocks[to]) + 1;
        (self.clocks[from], self.clocks[to]) = (step, step);
        if self.tokens[from] != BLANK {
            self.tokens.swap(from, to);
            self.log.push(PebbleMove::Step([from, to].map(|place| self.board.vertices[place])));
            self.moves += 1;
        }
    }

    /// Makes `moves` at once, which fall into chains that end on blanks, and rings.
    pub fn step(&mut self, moves: impl IntoIterator<Item = [usize; 2]>) {
        let real = moves.into_iter().filter(|&[from, to]| from != to && self.tokens[from] != BLANK);
        let mut sources: BTreeMap<_, _> = real.map(|[from, to]| (to, from)).collect();
        for mut to in Vec::from_iter(sources.keys().copied().filter(|&to| self.tokens[to] == BLANK))
        {
            while let Some(from) = sources.remove(&to) {
                self.slide(from, to);
                to = from;
            }
        }
        while let Some((&first, _)) = sources.first_key_value() {
            let backwards = std::iter::successors(sources.remove(&first), |to| sources.remove(to));
            let mut ring: Box<[_]> = backwards.map(|place| self.board.vertices[place]).collect();
            ring.reverse();
            self.repeat(&PebbleMove::Rotation(ring));
        }
    }

    /// Makes a move as a log states it.
    pub fn repeat(&mut self, change: &PebbleMove) {
        let board = self.board;
        match change {
            &PebbleMove::Step([from, to]) => self.slide(board.place(from), board.place(to)),
            PebbleMove::Rotation(ring) => {
                for &vertex in &ring[1..] {
                    self.tokens.swap(board.place(ring[0]), board.place(vertex));
                }
                self.log.push(change.clone());
                self.moves += ring.len();
            }
        }
    }
}
