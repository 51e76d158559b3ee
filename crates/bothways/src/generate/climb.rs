//! Local search for a puzzle. Random ones are nearly all easy, so one is changed a little at a time,
//! and a change is kept unless it leads away from what is wanted.

use bothways_search::Budget;
use fastrand::Rng;

use super::GenerateError;
use crate::{Limits, Options, Stop};

/// The changes in a row that bring no gain before a climb ends.
const PATIENCE: u32 = 400;
/// The climbs from fresh puzzles before giving up.
const CLIMBS: u32 = 60;

/// How a solvable puzzle compares with what is wanted.
#[derive(Clone, Copy)]
pub struct Rating {
    /// The length of its shortest plan.
    pub optimum: u32,
    /// A higher score is nearer.
    pub score: i64,
    pub fit: Fit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Amiss,
    /// It meets the request, but a higher score would be better still.
    Acceptable,
    /// It meets the request, and the search need not go on.
    Final,
}

/// A kind of puzzle, and what is wanted of it.
pub trait Landscape {
    type Puzzle;

    /// A random puzzle, or `None` after bad luck.
    fn fresh(&self, rng: &mut Rng) -> Option<Self::Puzzle>;
    /// A puzzle much like `puzzle`, or `None` after bad luck.
    fn changed(&self, puzzle: &Self::Puzzle, rng: &mut Rng) -> Option<Self::Puzzle>;
    /// `None` unless the puzzle is proven to have a plan, and its optimum is known.
    fn rate(&mut self, puzzle: &Self::Puzzle) -> Option<Rating>;
}

/// A puzzle that meets the request, with its optimum.
pub fn climb<L: Landscape>(
    landscape: &mut L,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<(L::Puzzle, u32), GenerateError> {
    for _ in 0..CLIMBS {
        if let Some((puzzle, rating)) = ascend(landscape, rng, budget)?
            && rating.fit != Fit::Amiss
        {
            return Ok((puzzle, rating.optimum));
        }
    }
    Err(GenerateError::NotFound)
}

/// The puzzle on which one climb ends, if it met any that could be rated.
fn ascend<L: Landscape>(
    landscape: &mut L,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<(L::Puzzle, Rating)>, Stop> {
    let (mut best, mut to_beat, mut fruitless) = (None, i64::MIN, 0);
    while fruitless < PATIENCE {
        fruitless += 1;
        let candidate = match &best {
            Some((puzzle, _)) => landscape.changed(puzzle, rng),
            None => landscape.fresh(rng),
        };
        let rating = candidate.as_ref().and_then(|puzzle| landscape.rate(puzzle));
        // A rating that was cancelled must not count, so this comes after it.
        budget.poll()?;
        let Some(rating) = rating.filter(|rating| rating.score >= to_beat) else { continue };
        if rating.score > to_beat {
            fruitless = 0;
        }
        (best, to_beat) = (candidate.zip(Some(rating)), rating.score);
        if rating.fit == Fit::Final {
            break;
        }
    }
    Ok(best)
}

/// Options for solving one candidate. It is given up after so many `polls` on one thread, which
/// unlike a time is the same in every run.
pub fn candidate_options(options: &Options, polls: u64) -> Options {
    let limits = Limits {
        polls: Some(polls),
        cancel: options.limits.cancel.clone(),
        memory: Some(Options::DEFAULT_MEMORY),
        ..Limits::default()
    };
    Options { limits, threads: Some(std::num::NonZeroUsize::MIN), ..Options::default() }
}
