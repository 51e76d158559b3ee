//! `bothways completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::exit::{Exit, Failure};

const EXAMPLES: &str = "\
Examples:
  bothways completions bash > ~/.local/share/bash-completion/completions/bothways
  bothways completions fish > ~/.config/fish/completions/bothways.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell to write for
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    // The generator panics when a write fails, so it gets a buffer rather than a pipe.
    let mut script = Vec::new();
    let mut command = crate::Arguments::command();
    clap_complete::generate(arguments.shell, &mut command, "bothways", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}
