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

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use bothways_search::thread_pool;
use row::Row;
use table::SweepFile;

use crate::files::{Destination, Loader, OutputError};
use crate::fleet::{self, Rules};
use crate::formats::InputError;
use crate::formats::floor::CellSize;
use crate::{Cancel, Options, Stop};

/// The files of one instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// A MovingAI scenario, or any other file that [`load_fleet`](crate::files::load_fleet) reads alone.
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
    /// The side of a cell, for floors whose pixels are finer.
    pub cell_size: Option<CellSize>,
    /// The limits hold for each instance. Each runs on one thread, `threads` of them at once.
    pub options: Options,
}

/// How far a sweep has come, in instances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// All that the sweep consists of.
    pub total: usize,
    /// Those that an earlier run had done.
    pub resumed: usize,
    /// Of those resumed, the ones with a row of status `error`.
    pub failed_before: usize,
    /// Those that this run has done.
    pub done: usize,
    /// Of those done, the ones proven optimal or unsolvable.
    pub proven: usize,
    /// Of those done, the ones with a row of status `error`.
    pub failed: usize,
    /// The rows that the file holds for other limits, rules or objectives. They are no part of this
    /// sweep.
    pub other_settings: usize,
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
struct Trial<'a> {
    source: &'a Source,
    agents: Option<usize>,
}

impl Sweep {
    /// Appends a row to `csv` for each instance that has none with these settings, as soon as it
    /// ends. `progress` is told at the start and after each row. Instances cut short by
    /// [`Limits::cancel`](crate::Limits::cancel) get no row, so the next run does them.
    ///
    /// # Errors
    ///
    /// If `csv` cannot be written, has the extension of another format, or holds something else.
    pub fn run(
        &self,
        csv: impl AsRef<Path>,
        progress: impl Fn(Summary) + Sync,
    ) -> Result<Summary, SweepError> {
        let files = self.sources.iter().flat_map(|it| it.map.iter().chain([&it.scenario]));
        // The table is appended to rather than replaced, but its path must pass the same checks.
        Destination::for_text(&csv, &Vec::from_iter(files.map(PathBuf::as_path)), &["csv"])?;
        let table = SweepFile::open(csv.as_ref())?;
        let (trials, summary) = table.split_done(self, self.trials());
        progress(summary);

        let (queue, record) = (Mutex::new(trials.iter()), Mutex::new((table, summary)));
        let next_trial = || lock(&queue).next().filter(|_| !self.is_cancelled());
        let work = || -> Result<(), OutputError> {
            while let Some(row) = next_trial().and_then(|&trial| self.attempt(trial)) {
                let (table, summary) = &mut *lock(&record);
                table.append(&row)?;
                summary.done += 1;
                summary.proven += usize::from(row.is_proven());
                summary.failed += usize::from(row.is_failed());
                progress(*summary);
            }
            Ok(())
        };
        match thread_pool(self.options.threads) {
            Some(pool) => pool.broadcast(|_| work()).into_iter().collect(),
            None => work(),
        }?;
        let (_, summary) = *lock(&record);
        Ok(summary)
    }

    fn trials(&self) -> impl Iterator<Item = Trial<'_>> {
        self.sources.iter().flat_map(|source| {
            let counts = self.counts.iter().copied().map(Some);
            counts
                .chain(self.counts.is_empty().then_some(None))
                .map(move |agents| Trial { source, agents })
        })
    }

    fn is_cancelled(&self) -> bool {
        self.options.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// The row of one instance, unless it was cancelled.
    fn attempt(&self, trial: Trial<'_>) -> Option<Row> {
        match panic::catch_unwind(AssertUnwindSafe(|| self.solve(trial))) {
            Ok(Ok(row)) => row,
            Ok(Err(error)) if error.stop == Some(Stop::Cancelled) => None,
            Ok(Err(error)) => Some(Row::new(self, trial).failed(&error.to_string())),
            Err(_) => Some(Row::new(self, trial).failed("the solver crashed")),
        }
    }

    fn solve(&self, trial: Trial<'_>) -> Result<Option<Row>, InputError> {
        let (file, scenario) = match &trial.source.map {
            Some(map) => (map, Some(trial.source.scenario.as_path())),
            None => (&trial.source.scenario, None),
        };
        let (limits, opened) = (&self.options.limits, Instant::now());
        let &Self { rules, cell_size, .. } = self;
        let loader = Loader { agents: trial.agents, rules, cell_size, limits: limits.clone() };
        let (instance, origin) = loader.load(file, scenario)?;
        let time_left = limits.time.map(|time| time.saturating_sub(opened.elapsed()));
        let options = self.options.clone().with_threads(1).with_time(time_left);
        let began = Instant::now();
        let solution = fleet::solve(&instance, &options);
        let (time, is_whole) = (began.elapsed(), solution.outcome.stop() != Some(Stop::Cancelled));
        Ok(is_whole.then(|| Row::new(self, trial).solved(&instance, &origin, &solution, time)))
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
