//! How a command ends. Each returns `Result<Exit, Failure>`.

use std::io::{self, Write};

use bothways::Status;
use bothways::files::OutputError;
use bothways::formats::{InputError, Remedy};

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// A check failed, or a file could not be written.
    Failed = 1,
    BadInput = 2,
    Unsolvable = 3,
    /// A limit came before any plan, or before a proof was verified.
    Unknown = 4,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Optimal | Status::Feasible => Self::Success,
            Status::Unsolvable => Self::Unsolvable,
            Status::Unknown => Self::Unknown,
        }
    }
}

/// An early end, with a message for standard error.
#[derive(Debug)]
pub struct Failure {
    exit: Exit,
    message: Option<String>,
}

impl Failure {
    pub fn new(exit: Exit, message: impl ToString) -> Self {
        Self { exit, message: Some(message.to_string()) }
    }

    /// Prints the message and returns the exit code.
    pub fn report(self) -> Exit {
        if let Some(message) = self.message {
            note(format!("error: {message}"));
        }
        self.exit
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        let exit = if error.stop.is_some() { Exit::Unknown } else { Exit::BadInput };
        Self::new(exit, with_remedy(&error))
    }
}

fn with_remedy(error: &InputError) -> String {
    let remedy = match error.remedy {
        Some(Remedy::Vanish) => "; for that, add `--vanish`",
        Some(Remedy::ReadAsPlan) => "; for another tool's plan, give the instance and `--plan`",
        Some(Remedy::CellSize) => "; for larger cells, give `--cell-size`",
        _ => "",
    };
    format!("{error}{remedy}")
}

pub fn warn(warning: &InputError) {
    note(format!("warning: {}", with_remedy(warning)));
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        match error {
            OutputError::Refused { .. } => Self::new(Exit::BadInput, error),
            OutputError::Unwritable { .. } => Self::new(Exit::Failed, error),
        }
    }
}

/// A failure to write to standard output. A reader that has seen enough is no fault.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { exit: Exit::Success, message: None },
            _ => Self::new(Exit::Failed, format!("cannot write the output: {error}")),
        }
    }
}

/// Ends with `exit` after printing, so that the code tells the verdict even if nobody read it.
pub fn despite_closed_pipe(printed: io::Result<()>, exit: Exit) -> Result<Exit, Failure> {
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(exit),
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn note(line: String) {
    let _ = io::stderr().write_all((line + "\n").as_bytes());
}
