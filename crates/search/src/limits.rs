//! What a caller sets to bound a search and to watch it.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The limits of one search. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// Wall time from the start of the search.
    pub time: Option<Duration>,
    /// Bytes that the search's tables may hold at once. Whatever this says, they keep to what can
    /// be allocated, and to three quarters of a container's memory.
    pub memory: Option<usize>,
    /// The longest plan worth finding.
    pub depth: Option<u32>,
    /// How often the search may poll its budget: a limit on effort that needs no clock, so it
    /// stops a single-threaded search at the same point in every run.
    pub polls: Option<u64>,
    /// A handle that stops the search from another thread.
    pub cancel: Option<Cancel>,
    /// Told of the bounds when they change, and ten times a second in between.
    pub observer: Option<Observer>,
}

/// Why a search ended before its bounds met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// [`Limits::time`] ran out.
    Time,
    /// A table would have passed [`Limits::memory`], or what the system grants.
    Memory,
    /// No plan is as short as [`Limits::depth`].
    Depth,
    /// [`Limits::polls`] ran out.
    Effort,
    /// A [`Cancel`] handle or an [`Observer`] asked for it.
    Cancelled,
}

impl fmt::Display for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Depth => "the step limit was reached",
            Self::Effort => "the effort limit was reached",
            Self::Cancelled => "the search was cancelled",
        })
    }
}

impl std::error::Error for Stop {}

/// Stops every search that holds a clone of it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

/// A handle that is cancelled when the flag is set, as by a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

impl Cancel {
    /// Asks the searches to stop at their next poll.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// What a running search knows so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// No plan is shorter than this.
    pub lower_bound: u32,
    /// The length of the best plan in hand.
    pub upper_bound: Option<u32>,
    /// Wall time since the search began.
    pub elapsed: Duration,
}

/// A progress callback. It may be called from any of the search's threads, one at a time.
#[derive(Clone)]
pub struct Observer(pub(crate) Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>);

impl Observer {
    /// Wraps `callback`, which cancels the search by returning [`ControlFlow::Break`].
    pub fn new(callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self(Arc::new(callback))
    }
}

impl fmt::Debug for Observer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Observer")
    }
}
