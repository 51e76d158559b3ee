//! `bothways sweep`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use bothways::fleet::Instance;
use bothways::sweep::{Source, Summary, Sweep, SweepError};
use indicatif::ProgressBar;

use crate::arguments::{Aim, RuleSwitches, Scale, Search};
use crate::exit::{Exit, Failure, despite_closed_pipe, note};
use crate::summary::counted;
use crate::watch::{on_interrupt, style};

const EXAMPLES: &str = "\
The limits hold for each instance. Each runs on one thread, --threads of them at once.
Run the same command again to resume: rows that are in the file are not repeated.

Examples:
  bothways sweep warehouse.map even-*.scen -n 50,100,200 -o results.csv
  bothways sweep scenarios/*.scen --map maps -n 100..1000:100 --time-limit 10 -o results.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Scenarios, tables of robots, mazes or YAML files. A .map among them is the map of the scenarios after it
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The scenarios' floor, or a folder of their maps [default: beside each scenario]
    #[arg(long, value_name = "PATH")]
    map: Option<PathBuf>,
    /// Agent counts, as a list of N or FIRST..LAST:STEP [default: all of each file]
    #[arg(short = 'n', long, value_name = "COUNTS", value_delimiter = ',', value_parser = counts)]
    agents: Vec<Counts>,
    /// The CSV file to start or continue
    #[arg(short, long, value_name = "CSV")]
    output: PathBuf,
    #[command(flatten)]
    scale: Scale,
    #[command(flatten)]
    rules: RuleSwitches,
    #[command(flatten)]
    aim: Aim,
    #[command(flatten)]
    search: Search,
}

#[derive(Clone, Debug, PartialEq)]
struct Counts(Vec<usize>);

impl From<SweepError> for Failure {
    fn from(error: SweepError) -> Self {
        match error {
            SweepError::Input(error) => error.into(),
            SweepError::Output(error) => error.into(),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let mut sweep = Sweep {
        sources: sources(arguments)?,
        counts: arguments.agents.iter().flat_map(|counts| &counts.0).copied().collect(),
        rules: arguments.rules.rules(),
        cell_size: arguments.scale.cell_size,
        options: arguments.aim.options(&arguments.search),
    };
    sweep.options.limits.cancel = Some(on_interrupt());
    // The bar hides itself when standard error is not a terminal.
    let bar = ProgressBar::no_length().with_style(style("{wide_bar} {pos}/{len}, {msg}"));
    let ended = sweep.run(&arguments.output, |summary| {
        bar.set_length(summary.total as u64);
        bar.set_position((summary.resumed + summary.done) as u64);
        bar.set_message(format!("{} proven, {} failed", summary.proven, summary.failed));
    });
    bar.finish_and_clear();
    let Summary { total, resumed, done, proven, failed, failed_before, other_settings, .. } =
        ended?;
    let mut text = format!("{} added: {proven} proven, {failed} failed", counted(done, "row"));
    if resumed > 0 {
        text += &format!("; {resumed} done before");
    }
    if other_settings > 0 {
        let rows = counted(other_settings, "row");
        note(format!("the file also has {rows} with other settings; see the `settings` column"));
    }
    let all_failed = failed + failed_before == total;
    if failed > 0 || all_failed {
        note("the `reason` column says why an instance failed; delete its row to try again".into());
    }
    let left = total - resumed - done;
    if left > 0 {
        text += &format!("; {left} left, which the same command will resume");
    }
    let exit = match left {
        0 if all_failed => Exit::BadInput,
        0 => Exit::Success,
        _ => Exit::Unknown,
    };
    despite_closed_pipe(writeln!(io::stdout(), "{text}"), exit)
}

fn sources(arguments: &Arguments) -> Result<Vec<Source>, Failure> {
    let (mut sources, mut map) = (Vec::new(), arguments.map.as_ref());
    for file in &arguments.files {
        if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("map")) {
            map = Some(file);
        } else {
            sources.push(Source { scenario: file.clone(), map: map.cloned() });
        }
    }
    if sources.is_empty() {
        return Err(Failure::new(Exit::BadInput, "a map holds no agents; give scenarios after it"));
    }
    Ok(sources)
}

fn counts(text: &str) -> Result<Counts, String> {
    let (range, step) = text.split_once(':').unwrap_or((text, "1"));
    let (first, last) = range.split_once("..").unwrap_or((range, range));
    let numbers = [first, last, step].map(|number| number.trim().parse().map(NonZeroUsize::get));
    match numbers {
        [_, Ok(last), _] if last > Instance::MAX_AGENTS => {
            Err(format!("the limit is {} agents", Instance::MAX_AGENTS))
        }
        [Ok(first), Ok(last), Ok(step)] if first <= last => {
            Ok(Counts((first..=last).step_by(step).collect()))
        }
        _ => Err("expected counts from 1 up, such as 50,100 or 100..1000:100".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_include_their_last_count() {
        assert_eq!(counts("7"), Ok(Counts(vec![7])));
        assert_eq!(counts("2..4"), Ok(Counts(vec![2, 3, 4])));
        assert_eq!(counts("10..30:10"), Ok(Counts(vec![10, 20, 30])));
        for bad in ["", "0", "5..2", "1..9:0", "ten", "1..99999999"] {
            assert!(counts(bad).is_err(), "{bad}");
        }
    }
}
