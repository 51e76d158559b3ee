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

/// Where no puzzle is perfect, the best of so many is taken, since some climbs end on a low hill.
const FINALISTS: usize = 4;

/// How a solvable puzzle compares with what is wanted.
#[derive(Clone, Copy)]
pub struct Rating {
    /// A higher score is nearer.
    pub score: i64,
    pub is_acceptable: bool,
    /// Whether nothing would be better.
    pub is_perfect: bool,
}

/// A kind of puzzle, and what is wanted of it.
pub trait Landscape {
    type Puzzle;

    /// A random puzzle, or `None` after bad luck.
    fn fresh(&self, rng: &mut Rng) -> Option<Self::Puzzle>;
    /// A puzzle much like `puzzle`, or `None` after bad luck.
    fn changed(&self, puzzle: &Self::Puzzle, rng: &mut Rng) -> Option<Self::Puzzle>;
    /// `None` unless the puzzle is proven to have a plan, and its optimum is known.
    fn rate(&mut self, puzzle: &mut Self::Puzzle) -> Option<Rating>;
}

/// A perfect puzzle, or else the best of a few acceptable ones.
pub fn climb<L: Landscape>(
    landscape: &mut L,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<L::Puzzle, GenerateError> {
    let mut finalists = Vec::new();
    for _ in 0..CLIMBS {
        match ascend(landscape, rng, budget)? {
            Some((puzzle, rating)) if rating.is_perfect => return Ok(puzzle),
            summit => finalists.extend(summit.filter(|(_, rating)| rating.is_acceptable)),
        }
        if finalists.len() == FINALISTS {
            break;
        }
    }
    let best = finalists.into_iter().max_by_key(|(_, rating)| rating.score);
    best.map(|(puzzle, _)| puzzle).ok_or(GenerateError::NotFound)
}

/// The puzzle on which one climb ends, if it met any that could be rated.
fn ascend<L: Landscape>(
    landscape: &mut L,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<(L::Puzzle, Rating)>, Stop> {
    let (mut best, mut fruitless): (Option<(L::Puzzle, Rating)>, _) = (None, 0);
    while fruitless < PATIENCE && !best.as_ref().is_some_and(|(_, rating)| rating.is_perfect) {
        fruitless += 1;
        let candidate = match &best {
            Some((puzzle, _)) => landscape.changed(puzzle, rng),
            None => landscape.fresh(rng),
        };
        let rated = candidate
            .and_then(|mut puzzle| landscape.rate(&mut puzzle).map(|rating| (puzzle, rating)));
        // A rating that was cancelled must not count, so this comes after it.
        budget.poll()?;
        let Some((puzzle, rating)) = rated else { continue };
        let to_beat = best.as_ref().map_or(i64::MIN, |(_, rating)| rating.score);
        if rating.score > to_beat {
            fruitless = 0;
        }
        if rating.score >= to_beat {
            best = Some((puzzle, rating));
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
