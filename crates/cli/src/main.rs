//! The `bothways` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    bothways_cli::run(std::env::args_os()).into()
}
