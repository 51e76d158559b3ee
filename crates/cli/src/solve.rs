//! `bothways solve`.

use std::path::PathBuf;
use std::time::Instant;

use bothways::formats::InputError;
use bothways::{Report, files, fleet};

use crate::arguments::{Aim, Fleet, Search};
use crate::exit::{Exit, Failure};
use crate::results::Results;
use crate::watch::watched;

const EXAMPLES: &str = "\
Examples:
  bothways solve maze.txt
  bothways solve warehouse.map warehouse.scen -n 200 --time-limit 10
  bothways solve warehouse.scen --objective sum-of-costs --gap 2
  bothways solve robots.yaml --no-following -o plan.json -o plan.html
  bothways solve later.yaml --initial plan.json -o plan.json -o plan.deps.json
  bothways solve ros-map.yaml robots.csv --cell-size 0.5m -o plan.metres.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A floor: a MovingAI map, a ROS map, an image or a spreadsheet's grid. Or alone, a YAML
    /// instance, a drawn maze, or a scenario with its map beside it
    file: PathBuf,
    /// The agents on that floor: a MovingAI scenario, or a CSV file with a header
    scenario: Option<PathBuf>,
    /// Start from an earlier plan, in any plan format, and change its paths only to repair or to gain
    #[arg(long, value_name = "PLAN")]
    initial: Option<PathBuf>,
    #[command(flatten)]
    fleet: Fleet,
    #[command(flatten)]
    aim: Aim,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    results: Results,
}

pub fn run(arguments: &Arguments, began: Instant) -> Result<Exit, Failure> {
    let (Arguments { file, scenario, fleet, .. }, mut options) =
        (arguments, arguments.aim.options(&arguments.search));
    options.stats = arguments.results.stats;
    // Until the search begins there is nothing to save, so a signal simply ends the process.
    let (instance, mut origin) = fleet.load_within(file, scenario.as_ref(), &options.limits)?;
    let outputs = arguments.results.prepare(&origin.files(), options.threads)?;
    outputs.iter().try_for_each(|output| output.admit(&instance, &origin))?;
    let solution = match &arguments.initial {
        None => watched(options, began, |options| fleet::solve(&instance, options)),
        Some(plan) => {
            let initial = files::load_initial(plan, &instance, &origin)?;
            let solution = watched(options, began, |it| fleet::replan(&instance, &initial, it));
            solution.map_err(|error| InputError::new(error.to_string()).in_file(plan))?
        }
    };
    origin.runtime = began.elapsed();
    arguments.results.deliver(&Report::Fleet(instance, solution), &origin, &outputs)
}
