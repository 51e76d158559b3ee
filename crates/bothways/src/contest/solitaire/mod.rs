//! "Solitaire": pairs of positions in, `YES` or `NO` out.

mod cases;

use std::io::Write;

use bothways_search::Budget;

use self::cases::Cases;
use super::{Judge, JudgeError};
use crate::formats::boards;
use crate::hop::solitaire::{METHOD, Solitaire, puzzle_of};
use crate::{Engine, hop};

/// The most moves that still make a `YES`.
pub const MOVES: u32 = 8;

pub fn answer(
    judge: &Judge,
    input: &str,
    budget: &Budget,
    out: &mut impl Write,
) -> Result<(), JudgeError> {
    let (mut solver, mut cases) = (Solitaire::default(), Cases::new(input)?);
    let is_tuned = judge.options.engine == Engine::Auto && !judge.shows_plans;
    if is_tuned {
        budget.note(METHOD);
    }
    while let Some(ends) = cases.read()? {
        let stopped = |stop| JudgeError::Stopped { case: cases.count, stop };
        if is_tuned {
            let is_within = solver.is_within(ends, MOVES, budget).map_err(Some).map_err(stopped)?;
            out.write_all(verdict(is_within).as_bytes())?;
            continue;
        }
        let puzzle = puzzle_of(ends);
        let outcome = hop::solve_within(&puzzle, &judge.options, budget).outcome;
        if outcome.plan().is_none() && outcome.lower_bound().is_some_and(|bound| bound <= MOVES) {
            return Err(stopped(outcome.stop()));
        }
        out.write_all(verdict(outcome.plan().is_some()).as_bytes())?;
        if let Some(plan) = outcome.plan().filter(|_| judge.shows_plans) {
            boards::write_hop(&puzzle, plan, &mut *out)?;
            writeln!(out)?;
        }
    }
    Ok(())
}

/// The line that answers a case.
pub fn verdict(is_within: bool) -> &'static str {
    if is_within { "YES\n" } else { "NO\n" }
}
