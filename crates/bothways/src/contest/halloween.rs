//! "The Morning after Halloween": mazes in, step counts out.

use std::io::Write;

use super::{Judge, JudgeError};
use crate::fleet::team::{self, Tuned, is_tuned_for};
use crate::fleet::{self, Rules};
use crate::formats::{Lines, boards, maze};
use crate::{Engine, Outcome};

pub fn answer(judge: &Judge, input: &str, out: &mut impl Write) -> Result<(), JudgeError> {
    let (budget, mut tuned, mut lines) = (judge.start(), Tuned::default(), Lines::new(input));
    for case in 1.. {
        let Some(instance) = maze::next_case(&mut lines, Rules::default())? else { break };
        let outcome = if judge.options.engine == Engine::Auto && is_tuned_for(&instance) {
            tuned.solve(&instance, &budget)
        } else {
            out.flush()?;
            match judge.options.engine {
                Engine::Auto => {
                    fleet::solve(&instance, &judge.options_within(&budget, None)).outcome
                }
                plain => team::solve(&instance, plain, &budget),
            }
        };
        match outcome {
            Outcome::Optimal { plan, .. } => {
                fleet::check_plan(&instance, &plan).expect("a solver's plan is valid");
                writeln!(out, "{}", plan.makespan())?;
                if judge.shows_plans {
                    boards::write_fleet(&instance, &plan, &mut *out)?;
                    writeln!(out)?;
                }
            }
            Outcome::Unsolvable => writeln!(out, "-1")?,
            unsettled => return Err(JudgeError::Stopped { case, stop: unsettled.stop() }),
        }
    }
    Ok(())
}
