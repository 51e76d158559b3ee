//! How a solver is to run.

use std::num::NonZeroUsize;
use std::time::Duration;

use bothways_search::{Budget, Limits};

use crate::Stats;
use crate::fleet::Objective;

/// The search method. All give plans of the same length; they differ in speed and reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest method for the instance.
    #[default]
    Auto,
    /// Breadth-first search from the start.
    Bfs,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// A* search.
    Astar,
    /// Depth-first search to an ever deeper bound.
    Deepening,
}

impl Engine {
    /// Every engine.
    pub const ALL: [Self; 5] =
        [Self::Auto, Self::Bfs, Self::Bidirectional, Self::Astar, Self::Deepening];

    /// Its name in lower case, which [`str::parse`] reads back.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::Bidirectional => "bidirectional",
            Self::Astar => "astar",
            Self::Deepening => "deepening",
        }
    }
}

/// The settings of one call to a solver. Start from the default, and set fields or chain methods.
///
/// ```
/// use std::time::Duration;
///
/// let mut options = bothways::Options::default().with_time(Duration::from_secs(5)).with_seed(7);
/// options.limits.depth = Some(100);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The search method.
    pub engine: Engine,
    /// Limits on time, memory and plan length; cancellation; progress.
    pub limits: Limits,
    /// How many threads to use; `None` for one per core.
    pub threads: Option<NonZeroUsize>,
    /// The seed of every random choice.
    pub seed: u64,
    /// What a fleet's plan minimises.
    pub objective: Objective,
    /// A fleet's search stops once its plan is proven within this percentage of the optimum.
    pub gap: f64,
    /// Whether a fleet whose makespan is settled spends the rest of the time on its sum of costs.
    pub improve: bool,
    /// Whether the solution carries the [`Stats`](crate::Stats) of its search.
    pub stats: bool,
}

impl Options {
    /// The time limit unless another is set.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(30);
    /// The memory limit in bytes unless another is set.
    pub const DEFAULT_MEMORY: usize = 4 << 30;

    /// Sets the search method.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the time limit; `None` for no limit.
    #[must_use]
    pub fn with_time(mut self, time: impl Into<Option<Duration>>) -> Self {
        self.limits.time = time.into();
        self
    }

    /// Sets the number of threads; 0 for one per core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Sets the seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets what a fleet's plan minimises.
    #[must_use]
    pub fn with_objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Sets the percentage above the optimum that is good enough.
    #[must_use]
    pub fn with_gap(self, gap: f64) -> Self {
        Self { gap, ..self }
    }

    /// Starts the clock of a call.
    pub(crate) fn budget(&self) -> Budget {
        Budget::start(&self.limits).with_threads(self.threads)
    }

    /// What a call has taken, if that is asked for.
    pub(crate) fn stats_of(&self, budget: &Budget) -> Option<Stats> {
        self.stats.then(|| Stats::of(budget))
    }
}

impl Default for Options {
    fn default() -> Self {
        let (time, memory) = (Some(Self::DEFAULT_TIME), Some(Self::DEFAULT_MEMORY));
        let limits = Limits { time, memory, ..Limits::default() };
        Self {
            engine: Engine::Auto,
            limits,
            threads: None,
            seed: 0,
            objective: Objective::Makespan,
            gap: 0.0,
            improve: false,
            stats: false,
        }
    }
}
