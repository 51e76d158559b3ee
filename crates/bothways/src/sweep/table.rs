//! The CSV file of a sweep. A row is one line, appended in one write, so a run that is killed
//! leaves at most the last line unfinished.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::{Job, Sweep, SweepError};
use crate::formats::spreadsheet::{as_text, csv_error};
use crate::formats::{InputError, OutputError};
use crate::{Engine, Options, Report, fleet};

const HEADER: &str =
    "scenario,map,n,settings,agents,status,makespan,lower_bound,sum_of_costs,seconds,reason";

/// The first four fields say what was asked for, and the rest what came of it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Row {
    scenario: String,
    map: String,
    n: String,
    settings: String,
    agents: Option<usize>,
    status: String,
    makespan: Option<u32>,
    lower_bound: Option<u32>,
    sum_of_costs: Option<u64>,
    seconds: String,
    reason: String,
}

impl Row {
    pub fn new(sweep: &Sweep, job: Job<'_>) -> Self {
        let name = |path: &PathBuf| as_text(&path.to_string_lossy());
        Self {
            scenario: name(&job.source.scenario),
            map: job.source.map.as_ref().map(name).unwrap_or_default(),
            n: job.agents.map_or("all".to_owned(), |agents| agents.to_string()),
            settings: settings(sweep),
            ..Self::default()
        }
    }

    pub fn solved(self, report: &Report, time: Duration) -> Self {
        let agents = match report {
            Report::Fleet(instance, _) => Some(instance.agents().len()),
            Report::Hop(..) => None,
        };
        Self {
            agents,
            status: report.status().to_string(),
            makespan: report.length(),
            lower_bound: report.lower_bound(),
            sum_of_costs: report.fleet_plan().map(|(_, plan)| plan.sum_of_costs()),
            seconds: format!("{:.6}", time.as_secs_f64()),
            reason: as_text(&report.reason()),
            ..self
        }
    }

    pub fn failed(self, cause: &str) -> Self {
        Self { status: "error".to_owned(), reason: as_text(cause), ..self }
    }

    fn into_key(self) -> Key {
        // `a.scen` and `./a.scen` are one file.
        let file = |name: String| Path::new(&name).canonicalize().unwrap_or_else(|_| name.into());
        (file(self.scenario), file(self.map), self.n, self.settings)
    }
}

type Key = (PathBuf, PathBuf, String, String);

/// The time limit and whatever is not at its default, as in `time-limit=10 vanish`.
fn settings(sweep: &Sweep) -> String {
    let (fleet::Rules { following, vanish }, options) = (sweep.rules, &sweep.options);
    let Options { engine, limits, seed, .. } = options;
    let memory = limits.memory.filter(|&bytes| bytes != Options::DEFAULT_MEMORY);
    let words = [
        Some(format!(
            "time-limit={}",
            limits.time.map_or(f64::INFINITY, |time| time.as_secs_f64())
        )),
        memory.map(|bytes| format!("memory-limit={bytes}")),
        limits.depth.map(|steps| format!("max-steps={steps}")),
        (*engine != Engine::Auto).then(|| format!("engine={engine:?}").to_lowercase()),
        (*seed != 0).then(|| format!("seed={seed}")),
        (!following).then(|| "no-following".to_owned()),
        vanish.then(|| "vanish".to_owned()),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(super) struct Table {
    path: PathBuf,
    file: File,
    done: HashSet<Key>,
}

impl Table {
    /// Opens or starts the file, locks it against a second sweep, and drops an unfinished last line.
    pub fn open(path: &Path) -> Result<Self, SweepError> {
        let unwritable = OutputError::unwritable(path);
        let (mut file, bytes) = lock_and_read(path).map_err(&unwritable)?;
        let finished = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let done = if HEADER.as_bytes().starts_with(&bytes) {
            HashSet::default()
        } else {
            keys(&bytes[..finished]).map_err(|error| error.in_file(path))?
        };
        if finished < bytes.len() {
            let reopened = File::options().write(true).open(path);
            reopened.and_then(|file| file.set_len(finished as u64)).map_err(&unwritable)?;
        }
        if finished == 0 {
            file.write_all(format!("{HEADER}\n").as_bytes()).map_err(&unwritable)?;
        }
        Ok(Self { path: path.to_owned(), file, done })
    }

    /// The jobs that have no row, each once, and the number of those that have.
    pub fn split_done<'a>(
        &self,
        sweep: &Sweep,
        jobs: impl Iterator<Item = Job<'a>>,
    ) -> (Vec<Job<'a>>, usize) {
        let mut seen = HashSet::default();
        let is_new = |&job: &Job<'_>| {
            let key = Row::new(sweep, job).into_key();
            !self.done.contains(&key) & seen.insert(key)
        };
        let to_do: Vec<_> = jobs.filter(is_new).collect();
        let resumed = seen.len() - to_do.len();
        (to_do, resumed)
    }

    pub fn append(&mut self, row: &Row) -> Result<(), OutputError> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(&mut self.file);
        let written = writer.serialize(row).map_err(io::Error::from).and_then(|()| writer.flush());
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

fn keys(bytes: &[u8]) -> Result<HashSet<Key>, InputError> {
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::Headers).from_reader(bytes);
    if !reader
        .byte_headers()
        .is_ok_and(|titles| titles.iter().eq(HEADER.split(',').map(str::as_bytes)))
    {
        let cause = "this is not the header that a sweep writes, so the file was left alone";
        return Err(InputError::at(1, cause));
    }
    reader.deserialize().map(|row| row.map(Row::into_key).map_err(csv_error)).collect()
}
