//! Runs many fleet instances into one CSV file, and resumes where an earlier run ended.
//!
//! ```
//! use bothways::sweep::{Source, Sweep};
//!
//! # let scenario = std::path::absolute("../../examples/warehouse.scen")?;
//! # let scratch = tempfile::tempdir()?;
//! # let csv = scratch.path().join("results.csv");
//! let sources = vec![Source { scenario, map: None }];
//! let sweep = Sweep { sources, counts: vec![5, 10], ..Sweep::default() };
//! assert_eq!(sweep.run(&csv, |_| ())?.proven, 2);
//! assert_eq!(sweep.run(&csv, |_| ())?.resumed, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod row;
mod table;

use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use row::Row;
use table::Table;

use crate::files::{self, Destination, OutputError};
use crate::fleet::{self, Rules};
use crate::formats::InputError;
use crate::{Cancel, Options, Stop};

/// The files of one instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// A MovingAI scenario, or any other file that [`load_fleet`](files::load_fleet) reads alone.
    pub scenario: PathBuf,
    /// The scenario's map, or a folder that holds it; `None` if it lies beside the scenario.
    pub map: Option<PathBuf>,
}

/// Every source with every agent count.
#[derive(Clone, Debug, Default)]
pub struct Sweep {
    /// The instances' files.
    pub sources: Vec<Source>,
    /// The agent counts. With none, each source runs once with all its agents.
    pub counts: Vec<usize>,
    /// How the agents move.
    pub rules: Rules,
    /// The limits hold for each instance. Each runs on one thread, `threads` of them at once.
    pub options: Options,
}

/// How far a sweep has come, in instances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// All that the sweep consists of.
    pub total: usize,
    /// Those that an earlier run had done.
    pub resumed: usize,
    /// Those that this run has done.
    pub done: usize,
    /// Of those done, the ones proven optimal or unsolvable.
    pub proven: usize,
    /// Of those done, the ones with a row of status `error`.
    pub failed: usize,
}

/// Why a sweep as a whole failed. A fault of one instance is a row, not an error.
#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    /// The CSV file holds something other than a sweep.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The CSV file could not be written.
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// One instance of a sweep.
#[derive(Clone, Copy)]
struct Job<'a> {
    source: &'a Source,
    agents: Option<usize>,
}

impl Sweep {
    /// Appends a row to `csv` for each instance that has none with these settings, as soon as it
    /// ends. `progress` is told at the start and after each row. Instances cut short by
    /// [`Limits::cancel`](crate::Limits::cancel) get no row, so the next run does them.
    pub fn run(
        &self,
        csv: impl AsRef<Path>,
        progress: impl Fn(Summary) + Sync,
    ) -> Result<Summary, SweepError> {
        let files = self.sources.iter().flat_map(|it| it.map.iter().chain([&it.scenario]));
        // The table is appended to rather than replaced, but its path must pass the same trial.
        Destination::new(&csv, &Vec::from_iter(files.map(PathBuf::as_path)))?;
        let table = Table::open(csv.as_ref())?;
        let (jobs, resumed) = table.split_done(self, self.jobs());
        let summary = Summary { total: jobs.len() + resumed, resumed, ..Summary::default() };
        progress(summary);

        let (queue, record) = (Mutex::new(jobs.iter()), Mutex::new((table, summary)));
        let next_job = || lock(&queue).next().filter(|_| !self.is_cancelled());
        let work = || -> Result<(), OutputError> {
            while let Some(row) = next_job().and_then(|&job| self.attempt(job)) {
                let (table, summary) = &mut *lock(&record);
                table.append(&row)?;
                summary.done += 1;
                summary.proven += usize::from(row.is_proven());
                summary.failed += usize::from(row.is_failed());
                progress(*summary);
            }
            Ok(())
        };
        let threads = self.options.threads.or_else(|| thread::available_parallelism().ok());
        let threads = threads.map_or(1, usize::from).min(jobs.len());
        thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            let mut ends = workers.into_iter().map(|worker| worker.join());
            ends.try_for_each(|end| end.unwrap_or_else(|panic| panic::resume_unwind(panic)))
        })?;
        let (_, summary) = *lock(&record);
        Ok(summary)
    }

    fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        self.sources.iter().flat_map(|source| {
            let counts = self.counts.iter().copied().map(Some);
            counts
                .chain(self.counts.is_empty().then_some(None))
                .map(move |agents| Job { source, agents })
        })
    }

    fn is_cancelled(&self) -> bool {
        self.options.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// The row of one instance, unless it was cancelled.
    fn attempt(&self, job: Job<'_>) -> Option<Row> {
        match panic::catch_unwind(AssertUnwindSafe(|| self.solve(job))) {
            Ok(Ok(row)) => row,
            Ok(Err(error)) => Some(Row::new(self, job).failed(&error.to_string())),
            Err(_) => Some(Row::new(self, job).failed("the solver crashed")),
        }
    }

    fn solve(&self, job: Job<'_>) -> Result<Option<Row>, InputError> {
        let (file, scenario) = match &job.source.map {
            Some(map) => (map, Some(job.source.scenario.as_path())),
            None => (&job.source.scenario, None),
        };
        let (instance, _) = files::load_fleet(file, scenario, job.agents, self.rules)?;
        let options = Options { threads: Some(NonZeroUsize::MIN), ..self.options.clone() };
        let began = Instant::now();
        let solution = fleet::solve(&instance, &options);
        let (time, is_whole) = (began.elapsed(), solution.outcome.stop() != Some(Stop::Cancelled));
        Ok(is_whole.then(|| Row::new(self, job).solved(&instance, &solution, time)))
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
