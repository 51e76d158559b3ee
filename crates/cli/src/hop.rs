//! `bothways hop`.

use std::path::PathBuf;
use std::time::Instant;

use bothways::Report;
use bothways::files;
use bothways::formats::Origin;
use bothways::hop::{self, Directions, Rules};

use crate::arguments::{Search, one_of};
use crate::exit::{Exit, Failure};
use crate::results::Results;
use crate::watch::watched;

const EXAMPLES: &str = "\
Examples:
  bothways hop puzzle.txt
  bothways hop corner.txt --directions 6 --chains -o plan.gif";

const DIRECTIONS: &[(&str, Directions)] =
    &[("4", Directions::Four), ("6", Directions::Six), ("8", Directions::Eight)];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Two drawings, start then goal, with an empty line between: `.` empty, `o` piece, `#` hole
    file: PathBuf,
    #[command(flatten)]
    rules: HopRules,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    results: Results,
}

#[derive(clap::Args)]
pub struct HopRules {
    /// 6 adds the diagonals (+1,-1) and (-1,+1), as in Chinese Checkers; 8 adds all four
    #[arg(long, default_value = "4", value_parser = one_of(DIRECTIONS), help_heading = "Rules")]
    directions: Directions,
    /// Count any run of jumps by one piece as one move
    #[arg(long, help_heading = "Rules")]
    chains: bool,
}

impl HopRules {
    pub fn rules(&self) -> Rules {
        Rules { directions: self.directions, chains: self.chains }
    }
}

pub fn run(arguments: &Arguments, began: Instant) -> Result<Exit, Failure> {
    let puzzle = files::load_hop(&arguments.file, arguments.rules.rules())?;
    let mut options = arguments.search.options();
    options.stats = arguments.results.stats;
    let outputs = arguments.results.prepare(&[&arguments.file], options.threads)?;
    if let Some(output) = outputs.iter().find(|output| output.format().needs_fleet_plan()) {
        let path = output.path().display();
        let message = format!("{path}: that format is for fleets; use .json, .html, .svg or .gif");
        return Err(Failure::new(Exit::BadInput, message));
    }
    let solution = watched(options, began, |options| hop::solve(&puzzle, options));
    let origin = Origin::of_file(&arguments.file);
    arguments.results.deliver(&Report::Hop(puzzle, solution), &origin, &outputs)
}
