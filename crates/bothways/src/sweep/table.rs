//! The CSV file of a sweep. A row is one line, appended in one write, so a run that is killed
//! leaves at most the last line unfinished.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::row::{FIRST_COLUMNS, HEADER, Request, Row, settings};
use super::{Summary, Sweep, SweepError, Trial};
use crate::files::OutputError;
use crate::formats::InputError;
use crate::formats::spreadsheet::csv_error;

pub(super) struct SweepFile {
    path: PathBuf,
    file: File,
    /// Whether each row that the file held at first is that of a failure.
    done: HashMap<Request, bool>,
    has_later_columns: bool,
}

impl SweepFile {
    /// Opens or starts the file, locks it against a second sweep, and drops an unfinished last line.
    pub fn open(path: &Path) -> Result<Self, SweepError> {
        let unwritable = OutputError::unwritable(path);
        let (mut file, bytes) = lock_and_read(path).map_err(&unwritable)?;
        let finished = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        // A run may have been killed before it had written its whole header.
        let (done, has_later_columns) = if HEADER.as_bytes().starts_with(&bytes) {
            (HashMap::default(), true)
        } else {
            requests(&bytes[..finished]).map_err(|error| error.in_file(path))?
        };
        if finished < bytes.len() {
            // Not every system lets a file that is open for appending be cut short.
            let reopened = File::options().write(true).open(path);
            reopened.and_then(|file| file.set_len(finished as u64)).map_err(&unwritable)?;
        }
        if finished == 0 {
            file.write_all(format!("{HEADER}\n").as_bytes()).map_err(&unwritable)?;
        }
        Ok(Self { path: path.to_owned(), file, done, has_later_columns })
    }

    /// The trials that have no row, each once, and the count of all.
    pub fn split_done<'a>(
        &self,
        sweep: &Sweep,
        trials: impl Iterator<Item = Trial<'a>>,
    ) -> (Vec<Trial<'a>>, Summary) {
        let (mut seen, mut summary) = (HashSet::default(), Summary::default());
        let settings = settings(sweep);
        summary.other_settings = self.done.keys().filter(|(.., used)| *used != settings).count();
        let is_to_do = |&trial: &Trial<'_>| {
            let request = Row::new(sweep, trial).into_request();
            let has_failed = self.done.get(&request).copied();
            if !seen.insert(request) {
                return false;
            }
            summary.total += 1;
            summary.resumed += usize::from(has_failed.is_some());
            summary.failed_before += usize::from(has_failed == Some(true));
            has_failed.is_none()
        };
        (trials.filter(is_to_do).collect(), summary)
    }

    pub fn append(&mut self, row: &Row) -> Result<(), OutputError> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(&mut self.file);
        let written = match self.has_later_columns {
            true => writer.serialize((row, &row.later)),
            false => writer.serialize(row),
        };
        let written = written.map_err(io::Error::from).and_then(|()| writer.flush());
        written.map_err(OutputError::unwritable(&self.path))
    }
}

fn lock_and_read(path: &Path) -> io::Result<(File, Vec<u8>)> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let mut bytes = Vec::new();
    // A pipe or a terminal has no earlier rows.
    if file.metadata()?.is_file() {
        // Some network drives cannot lock, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another sweep is writing it"));
        }
        file.read_to_end(&mut bytes)?;
    }
    Ok((file, bytes))
}

/// Also tells whether the file has the later columns.
fn requests(bytes: &[u8]) -> Result<(HashMap<Request, bool>, bool), InputError> {
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::Headers).from_reader(bytes);
    let titles = reader.headers().cloned().unwrap_or_default();
    let has_later_columns = titles.iter().eq(HEADER.split(','));
    if !has_later_columns && !titles.iter().eq(HEADER.split(',').take(FIRST_COLUMNS)) {
        let cause = "this is not the header that a sweep writes, so the file was left alone";
        return Err(InputError::at(1, cause));
    }
    let entry = |row: Row| {
        let has_failed = row.is_failed();
        (row.into_request(), has_failed)
    };
    let done = reader.deserialize().map(|row| row.map(entry).map_err(csv_error));
    Ok((done.collect::<Result<_, _>>()?, has_later_columns))
}
