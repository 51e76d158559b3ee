//! Two programming-contest problems, from the judges' input to their answers: "The Morning after
//! Halloween" (ICPC Asia Tokyo 2007) and "Solitaire" (CEPC 2002).
//!
//! ```
//! use bothways::Options;
//! use bothways::contest::{Judge, Problem};
//!
//! let options = Options::default();
//! let judge = Judge { problem: Problem::Halloween, options, shows_plans: false };
//! let mut answers = Vec::new();
//! judge.answer("5 2 2\nab.BA\n##.##\n0 0 0\n", &mut answers)?;
//! assert_eq!(answers, b"4\n");
//! # Ok::<(), bothways::contest::JudgeError>(())
//! ```

mod halloween;
pub(crate) mod solitaire;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use crate::formats::InputError;
use crate::{Options, Stats, Stop};

/// A contest problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The fewest steps for the agents of each maze, or -1 if there is no plan.
    Halloween,
    /// Whether four pieces can go from one position to another in 8 moves: `YES` or `NO`.
    Solitaire,
}

/// Answers the cases of a contest's input file.
#[derive(Clone, Debug)]
pub struct Judge {
    /// The problem that the input is for.
    pub problem: Problem,
    /// How to search. The limits hold for the input as a whole, and the limit on depth is ignored.
    pub options: Options,
    /// Whether each answer is followed by a shortest plan, drawn as boards.
    pub shows_plans: bool,
}

/// Why a case was not answered.
#[derive(Debug, thiserror::Error)]
pub enum JudgeError {
    /// The case is malformed.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A limit was reached.
    #[error("case {case} has no answer{}", stop.map(|stop| format!(": {stop}")).unwrap_or_default())]
    Stopped {
        /// Which case, counted from 1.
        case: usize,
        /// Which limit, where that is known.
        stop: Option<Stop>,
    },
    /// The answers could not be written.
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl Judge {
    /// Writes a line for each case of `input` as it is solved, so those before a faulty case are
    /// answered. `out` should be buffered: it is flushed before each search that may take long, and
    /// at the end.
    ///
    /// # Errors
    ///
    /// At the first case that is malformed or meets a limit, or if `out` fails.
    pub fn answer(&self, input: &str, out: impl Write) -> Result<(), JudgeError> {
        self.answer_with_stats(input, out).0
    }

    /// Like [`answer`](Self::answer), with what all the cases took together, however it ended.
    pub fn answer_with_stats(
        &self,
        input: &str,
        mut out: impl Write,
    ) -> (Result<(), JudgeError>, Stats) {
        let mut options = self.options.clone();
        options.limits.depth = (self.problem == Problem::Solitaire).then_some(solitaire::MOVES);
        let budget = &options.budget();
        let answered = match self.problem {
            Problem::Halloween => halloween::answer(self, input, budget, &mut out),
            Problem::Solitaire => solitaire::answer(self, input, budget, &mut out),
        };
        let flushed = out.flush();
        (answered.and(flushed.map_err(JudgeError::from)), Stats::of(budget))
    }
}
