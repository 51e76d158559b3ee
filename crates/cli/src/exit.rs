//! How a command ends. Each returns `Result<Exit, Failure>`.

use std::io::{self, Write};

use bothways::Status;
use bothways::formats::InputError;

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// A check failed, or a file could not be written.
    Failed = 1,
    BadInput = 2,
    Unsolvable = 3,
    /// A limit came before any plan.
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
            // Unlike `eprintln!`, this does not panic when standard error is closed.
            let _ = writeln!(io::stderr(), "error: {message}");
        }
        self.exit
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::new(Exit::BadInput, error)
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
