//! `bothways solve`.

use std::path::PathBuf;
use std::time::Instant;

use bothways::{Report, fleet};

use crate::arguments::{Fleet, Search};
use crate::exit::{Exit, Failure};
use crate::results::Results;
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
    results: Results,
}

pub fn run(arguments: &Arguments, began: Instant) -> Result<Exit, Failure> {
    let (Arguments { file, scenario, fleet, .. }, options) =
        (arguments, arguments.search.options());
    // Until the search begins there is nothing to save, so a signal simply ends the process.
    let loaded = fleet.load_within(file, scenario.as_ref(), &options.limits);
    let (instance, mut origin) = loaded.map_err(|error| {
        Failure::new(if error.stop.is_some() { Exit::Unknown } else { Exit::BadInput }, error)
    })?;
    let outputs = arguments.results.prepare(&origin.files(), options.threads)?;
    let solution = watched(options, began, |options| fleet::solve(&instance, options));
    origin.runtime = began.elapsed();
    arguments.results.deliver(&Report::Fleet(instance, solution), &origin, &outputs)
}
