//! "The Morning after Halloween": mazes in, step counts out.

use std::io::{self, Write};

use bothways_search::Budget;

use super::{Judge, JudgeError};
use crate::fleet::joint::{self, Tuned, is_tuned_for};
use crate::fleet::{self, Rules};
use crate::formats::{Lines, boards, maze};
use crate::{Engine, Status};

pub fn answer(
    judge: &Judge,
    input: &str,
    budget: &Budget,
    out: &mut impl Write,
) -> Result<(), JudgeError> {
    let engine = judge.options.engine;
    let (mut tuned, mut lines) = (Tuned::default(), Lines::new(input));
    for case in 1.. {
        let Some(instance) = maze::next_case(&mut lines, Rules::default())? else { break };
        let stopped = |stop| JudgeError::Stopped { case, stop };
        let is_tuned = engine == Engine::Auto && is_tuned_for(&instance);
        if is_tuned && !judge.shows_plans {
            let steps = tuned.fewest_steps(&instance, budget).map_err(Some).map_err(stopped)?;
            write_answer(steps, out)?;
            continue;
        }
        out.flush()?;
        let outcome = match engine {
            _ if is_tuned => tuned.solve(&instance, budget),
            Engine::Auto => fleet::solve_within(&instance, &judge.options, budget).outcome,
            plain => joint::solve(&instance, plain, budget),
        };
        if !matches!(outcome.status(), Status::Optimal | Status::Unsolvable) {
            return Err(stopped(outcome.stop()));
        }
        outcome
            .plan()
            .inspect(|plan| fleet::check_plan(&instance, plan).expect("a solver's plan is valid"));
        write_answer(outcome.lower_bound(), out)?;
        if let Some(plan) = outcome.plan().filter(|_| judge.shows_plans) {
            boards::write_fleet(&instance, plan, &mut *out)?;
            writeln!(out)?;
        }
    }
    Ok(())
}

fn write_answer(steps: Option<u32>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", steps.map_or(-1, i64::from))
}
