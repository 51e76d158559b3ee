//! The `bothways` command, as a library so that the Python package can offer it too. It parses
//! arguments, prints and handles signals; the `bothways` crate does the work.

mod arguments;
mod check;
mod compare;
mod completions;
mod evidence;
mod exit;
mod generate;
mod hop;
mod judge;
mod results;
mod solve;
mod summary;
mod sweep;
mod view;
mod watch;

use std::ffi::OsString;
use std::time::Instant;

use clap::{Parser, Subcommand};

use exit::{Exit, Failure};

/// An exact planner for pieces on a board: the shortest plan, and a proof that none is shorter
#[derive(Parser)]
#[command(name = "bothways", bin_name = "bothways", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  bothways solve warehouse.map warehouse.scen -n 200 -o plan.json
  bothways check plan.json
  bothways hop puzzle.txt --directions 6 --chains

Exit codes:
  0  a plan was found, or the command did its job
  1  a check failed, or a file could not be written
  2  bad input or usage
  3  proven unsolvable
  4  no plan was found, or a proof was not verified, within the limits";

// Only the command that runs has its arguments built, which shortens start-up.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Plan a fleet: every agent to its goal in the fewest steps
    Solve(solve::Arguments),
    /// Solve a hop puzzle in the fewest moves
    Hop(hop::Arguments),
    /// Answer a programming contest's input file
    Judge(judge::Arguments),
    /// Run every engine on one input, and tabulate what each took
    Compare(compare::Arguments),
    /// Check a saved result, or another tool's plan
    Check(check::Arguments),
    /// Draw a saved result, another tool's plan or an unsolved problem, as a page, a still or an animation
    View(view::Arguments),
    /// Make solvable instances, test files and puzzles
    Generate(generate::Arguments),
    /// Run many scenarios and agent counts into one CSV file
    Sweep(sweep::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
}

/// Runs the command with these arguments, of which the first is the program's name, and returns
/// its exit code. A time limit counts from this call.
///
/// ```
/// assert_eq!(bothways_cli::run(["bothways", "--version"]), 0);
/// ```
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let began = Instant::now();
    let command = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments.command,
        Err(usage) => {
            // There is nowhere left to report a failure to print.
            let _ = usage.print();
            return if usage.use_stderr() { Exit::BadInput } else { Exit::Success } as u8;
        }
    };
    let ended = match command {
        Command::Solve(arguments) => solve::run(&arguments, began),
        Command::Hop(arguments) => hop::run(&arguments, began),
        Command::Judge(arguments) => judge::run(&arguments),
        Command::Compare(arguments) => compare::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::View(arguments) => view::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Sweep(arguments) => sweep::run(&arguments),
        Command::Completions(arguments) => completions::run(&arguments),
    };
    ended.unwrap_or_else(Failure::report) as u8
}
