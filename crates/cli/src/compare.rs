//! `bothways compare`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use bothways::contest::{Judge, JudgeError, Problem};
use bothways::{Engine, Options, Report, Stats, files, fleet, hop};
use indicatif::HumanCount;

use crate::arguments::{Fleet, seconds};
use crate::exit::{Exit, Failure, despite_closed_pipe};
use crate::hop::HopRules;
use crate::summary::counted;

const EXAMPLES: &str = "\
Examples:
  bothways compare solitaire games.in
  bothways compare fleet maze.txt --time-limit 2
  bothways compare hop puzzle.txt --chains";

const HEADINGS: [&str; 7] = ["engine", "answer", "ms", "MB", "stored", "expanded", "met at"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    input: Input,
    /// Give each engine this long; `inf` for no limit
    #[arg(long, global = true, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
}

#[derive(clap::Subcommand)]
enum Input {
    /// A judge's input for "The Morning after Halloween"
    Halloween { file: PathBuf },
    /// A judge's input for "Solitaire"
    Solitaire { file: PathBuf },
    /// A fleet, as `solve` takes it
    #[command(name = "fleet")]
    Instance {
        file: PathBuf,
        scenario: Option<PathBuf>,
        #[command(flatten)]
        fleet: Fleet,
    },
    /// A hop puzzle
    Hop {
        file: PathBuf,
        #[command(flatten)]
        rules: HopRules,
    },
}

/// What an engine answered, and what that took.
type Run = Result<(String, Option<Stats>), Failure>;

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let mut options = Options::default().with_time(arguments.time_limit).with_threads(1);
    options.stats = true;
    match &arguments.input {
        Input::Halloween { file } => contest(Problem::Halloween, file, &options),
        Input::Solitaire { file } => contest(Problem::Solitaire, file, &options),
        Input::Instance { file, scenario, fleet } => {
            let (instance, _) = fleet.load(file, scenario.as_ref())?;
            table(&options, |it| {
                verdict(&Report::Fleet(instance.clone(), fleet::solve(&instance, &it)))
            })
        }
        Input::Hop { file, rules } => {
            let puzzle = files::load_hop(file, rules.rules())?;
            table(&options, |it| verdict(&Report::Hop(puzzle.clone(), hop::solve(&puzzle, &it))))
        }
    }
}

fn verdict(report: &Report) -> Run {
    let length = report.length().map(|length| format!(" {length}")).unwrap_or_default();
    Ok((format!("{}{length}", report.status()), report.stats().cloned()))
}

fn contest(problem: Problem, file: &Path, options: &Options) -> Result<Exit, Failure> {
    let input = files::read_file(file)?;
    table(options, |options| {
        let (judge, mut out) = (Judge { problem, options, shows_plans: false }, Vec::new());
        let (ending, stats) = judge.answer_with_stats(&input, &mut out);
        let answers = String::from_utf8_lossy(&out);
        let answer = match (ending, answers.lines().count()) {
            (Err(JudgeError::Input(error)), _) => return Err(error.in_file(file).into()),
            (Err(_), done) => format!("stopped in case {}", done + 1),
            (Ok(()), 1) => answers.trim_end().to_owned(),
            (Ok(()), cases) => counted(cases, "case"),
        };
        Ok((answer, Some(stats)))
    })
}

/// Runs each engine in turn, and prints a row for each.
fn table(options: &Options, run: impl Fn(Options) -> Run) -> Result<Exit, Failure> {
    let mut rows = vec![HEADINGS.map(String::from)];
    for engine in Engine::ALL {
        let (answer, stats) = run(options.clone().with_engine(engine))?;
        rows.extend(stats.map(|stats| row(engine, answer, &stats)));
    }
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let print = |row: &[String; 7]| {
        let cells = row.iter().enumerate().map(|(column, cell)| match (column, width(column)) {
            (0 | 1, width) => format!("{cell:<width$}"),
            (_, width) => format!("{cell:>width$}"),
        });
        writeln!(io::stdout(), "{}", Vec::from_iter(cells).join("  "))
    };
    despite_closed_pipe(rows.iter().try_for_each(print), Exit::Success)
}

fn row(engine: Engine, answer: String, stats: &Stats) -> [String; 7] {
    let count = |count: Option<u64>| count.map_or("-".to_owned(), |it| HumanCount(it).to_string());
    [
        engine.name().to_owned(),
        answer,
        format!("{:.2}", stats.seconds * 1e3),
        format!("{:.1}", stats.peak_bytes as f64 / 1e6),
        count(stats.stored),
        count(stats.expanded),
        stats
            .met_at
            .map_or("-".to_owned(), |[forward, backward]| format!("{forward} + {backward}")),
    ]
}
