//! What every reader returns for bad input.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::Stop;

/// Input that cannot be used. It displays as `FILE, line N: CAUSE`, less the parts not known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputError {
    /// The file at fault.
    pub file: Option<PathBuf>,
    /// The line at fault, counted from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// The limit that ended the reading, if the input itself is not at fault.
    pub stop: Option<Stop>,
    /// A setting that may mend it, for an interface to name in its own words.
    pub remedy: Option<Remedy>,
}

/// What may mend an [`InputError`], other than a change to the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Let agents [vanish](crate::fleet::Rules::vanish).
    Vanish,
    /// Read the file as a plan for an instance, rather than as a result.
    ReadAsPlan,
    /// Give a [cell size](super::floor::CellSize).
    CellSize,
    /// Give a file of agents, or read the file as a [bare floor](crate::files::load_floor).
    Agents,
}

impl InputError {
    /// A fault of the input as a whole.
    pub fn new(cause: impl ToString) -> Self {
        Self { file: None, line: None, cause: cause.to_string(), stop: None, remedy: None }
    }

    /// A fault on one line.
    pub fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub(crate) fn mended_by(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// The same fault of a whole file, as one of the `line` of another that names that file.
    pub(crate) fn seen_from(self, line: usize) -> Self {
        Self { remedy: self.remedy, ..Self::at(line, self) }
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }
}

impl From<Stop> for InputError {
    fn from(stop: Stop) -> Self {
        Self { stop: Some(stop), ..Self::new(format!("{stop} before the file was read")) }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(formatter, "{}, line {line}: ", file.display())?,
            (Some(file), None) => write!(formatter, "{}: ", file.display())?,
            (None, Some(line)) => write!(formatter, "line {line}: ")?,
            (None, None) => {}
        }
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for InputError {}

/// A piece of input fit for a message: quoted, short, and with control characters escaped.
pub(super) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
