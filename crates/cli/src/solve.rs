//! `bothways solve`.

use std::path::PathBuf;
use std::time::Instant;

use bothways::{Report, fleet};

use crate::arguments::{Fleet, Outputs, Search};
use crate::exit::{Exit, Failure};
use crate::watch::watched;

const EXAMPLES: &str = "\
Examples:
  bothways solve maze.txt
  bothways solve warehouse.map warehouse.scen -n 200 --time-limit 10
  bothways solve robots.yaml --no-following -o plan.json -o plan.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A MovingAI map; or alone, a drawn maze, a libMultiRobotPlanning YAML file, or a scenario
    /// with its map beside it
    file: PathBuf,
    /// The MovingAI scenario for the map
    scenario: Option<PathBuf>,
    #[command(flatten)]
    fleet: Fleet,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(arguments: &Arguments, began: Instant) -> Result<Exit, Failure> {
    let (instance, _) = arguments.fleet.load(&arguments.file, arguments.scenario.as_ref())?;
    let options = arguments.search.options();
    let solution = watched(options, began, |options| fleet::solve(&instance, options));
    let report = Report::Fleet(instance, solution);
    bothways::formats::json::write(&report, std::io::stdout().lock())?;
    Ok(report.status().into())
}
