//! `bothways judge`.

use std::io::{self, BufWriter};
use std::path::PathBuf;

use bothways::contest::{Judge, JudgeError, Problem};
use bothways::files;

use crate::arguments::{Method, one_of};
use crate::exit::{Exit, Failure, note};

const EXAMPLES: &str = "\
Examples:
  bothways judge halloween < mazes.in
  bothways judge solitaire games.in --show
  bothways judge halloween mazes.in --engine bidirectional";

const PROBLEMS: &[(&str, Problem)] =
    &[("halloween", Problem::Halloween), ("solitaire", Problem::Solitaire)];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// "The Morning after Halloween" (UVa 1601) or "Solitaire" (POJ 1198)
    #[arg(value_parser = one_of(PROBLEMS))]
    problem: Problem,
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
    /// After each answer, draw a shortest plan step by step
    #[arg(long)]
    show: bool,
    /// Print the time and the states of all cases together, on standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    method: Method,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let file = arguments.file.as_ref().filter(|file| file.as_os_str() != "-");
    let input = match file {
        Some(file) => files::read_file(file)?,
        None => files::read_stream(io::stdin().lock())?,
    };
    let judge = Judge {
        problem: arguments.problem,
        options: arguments.method.options(),
        shows_plans: arguments.show,
    };
    let (ending, stats) = judge.answer_with_stats(&input, BufWriter::new(io::stdout().lock()));
    if arguments.stats {
        note(stats.to_string());
    }
    match (ending, file) {
        (Ok(()), _) => Ok(Exit::Success),
        (Err(JudgeError::Input(error)), Some(file)) => Err(error.in_file(file).into()),
        (Err(JudgeError::Input(error)), None) => Err(error.into()),
        (Err(JudgeError::Output(error)), _) => Err(error.into()),
        (Err(stopped @ JudgeError::Stopped { .. }), _) => Err(Failure::new(Exit::Unknown, stopped)),
    }
}
