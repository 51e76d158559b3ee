//! Runs many fleet instances into one CSV file, and resumes where an earlier run ended.

mod table;

use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use table::{Row, Table};

use crate::fleet::{self, Rules};
use crate::formats::{self, Destination, InputError, OutputError};
use crate::{Cancel, Options, Report, Status, Stop};

/// The files of one instance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// A MovingAI scenario, or any other file that [`load_fleet`](formats::load_fleet) reads alone.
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
        csv: &Path,
        progress: impl Fn(Summary) + Sync,
    ) -> Result<Summary, SweepError> {
        let inputs =
            self.sources.iter().flat_map(|source| source.map.iter().chain([&source.scenario]));
        Destination::new(csv, &inputs.collect::<Vec<_>>())?;
        let table = Table::open(csv)?;
        let (jobs, resumed) = table.split_done(self, self.jobs());
        let summary = Summary { total: jobs.len() + resumed, resumed, ..Summary::default() };
        progress(summary);

        let threads = self.options.threads.or_else(|| thread::available_parallelism().ok());
        let threads = threads.map_or(1, usize::from).min(jobs.len());
        let shared = Mutex::new((jobs.into_iter(), table, summary));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let next_job = || lock().0.next().filter(|_| !self.is_cancelled());
        let work = || -> Result<(), OutputError> {
            while let Some((row, status)) = next_job().and_then(|job| self.attempt(job)) {
                let (_, table, summary) = &mut *lock();
                table.append(&row)?;
                summary.done += 1;
                summary.proven +=
                    usize::from(matches!(status, Some(Status::Optimal | Status::Unsolvable)));
                summary.failed += usize::from(status.is_none());
                progress(*summary);
            }
            Ok(())
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            let mut ends = workers.into_iter().map(|worker| worker.join());
            ends.try_for_each(|end| end.unwrap_or_else(|panic| panic::resume_unwind(panic)))
        })?;
        Ok(lock().2)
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

    /// The row of one instance and its status, unless it was cancelled.
    fn attempt(&self, job: Job<'_>) -> Option<(Row, Option<Status>)> {
        let solved = panic::catch_unwind(AssertUnwindSafe(|| self.solve(job)));
        let row = Row::new(self, job);
        match solved {
            Ok(Ok((report, _))) if report.stop() == Some(Stop::Cancelled) => None,
            Ok(Ok((report, time))) => Some((row.solved(&report, time), Some(report.status()))),
            Ok(Err(error)) => Some((row.failed(&error.to_string()), None)),
            Err(_) => Some((row.failed("the solver crashed"), None)),
        }
    }

    fn solve(&self, Job { source, agents }: Job<'_>) -> Result<(Report, Duration), InputError> {
        let (file, scenario) = match &source.map {
            Some(map) => (map, Some(source.scenario.as_path())),
            None => (&source.scenario, None),
        };
        let (instance, _) = formats::load_fleet(file, scenario, agents, self.rules)?;
        let options = Options { threads: Some(NonZeroUsize::MIN), ..self.options.clone() };
        let began = Instant::now();
        let solution = fleet::solve(&instance, &options);
        Ok((Report::Fleet(instance, solution), began.elapsed()))
    }
}
