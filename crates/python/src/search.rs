//! The keywords that every search takes, and running one while Python stays responsive.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use bothways::formats::{parse_gap, parse_size};
use bothways::{Cancel, Observer, Options};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::{COUNT, Keywords, NATURAL, Object, read, wrong_type, wrong_value};
use crate::errors::refused;

/// How often the calling thread looks for a Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// What a main thread usually has, so that a search has the room that it has in the command.
const STACK_BYTES: usize = 8 << 20;

/// What a running search knows so far.
#[pyclass(module = "bothways", frozen, get_all)]
pub struct Progress {
    /// No plan costs less than this.
    lower_bound: u32,
    /// The cost of the best plan in hand, if there is one.
    upper_bound: Option<u32>,
    /// Seconds since the search began.
    elapsed: f64,
}

#[pymethods]
impl Progress {
    fn __repr__(&self) -> String {
        let Self { lower_bound: lower, elapsed, .. } = self;
        let upper = self.upper_bound.map_or("None".to_owned(), |bound| bound.to_string());
        format!("Progress(lower_bound={lower}, upper_bound={upper}, elapsed={elapsed:.3})")
    }
}

#[derive(Default)]
pub struct Search {
    options: Options,
    callback: Option<Py<PyAny>>,
}

impl Search {
    pub fn take_seed_and_time(keywords: &mut Keywords<'_>) -> PyResult<Self> {
        let mut options = Options::default();
        options.seed = keywords.take("seed", NATURAL)?.unwrap_or(options.seed);
        if let Some(limit) = keywords.remove("time_limit") {
            options.limits.time = time_limit(&limit)?;
        }
        Ok(Self { options, callback: None })
    }

    pub fn take(keywords: &mut Keywords<'_>) -> PyResult<Self> {
        let mut options = Self::take_seed_and_time(keywords)?.options;
        if let Some(limit) = keywords.remove("memory_limit").filter(|limit| !limit.is_none()) {
            let bytes = parse_size(&limit.to_string()).map_err(refused("memory_limit"))?;
            options.limits.memory = Some(bytes);
        }
        if let Some(engine) = keywords.remove("engine") {
            let name: String = read(&engine, "engine", "a string")?;
            options.engine = name.parse().map_err(refused("engine"))?;
        }
        options.limits.depth = keywords.take("max_steps", NATURAL)?;
        options.stats = true;
        options.threads = keywords.take("threads", COUNT)?;
        let callback = keywords.remove("progress").filter(|callback| !callback.is_none());
        if let Some(callback) = callback.as_ref().filter(|callback| !callback.is_callable()) {
            return Err(wrong_type(callback, "progress", "a function"));
        }
        Ok(Self { options, callback: callback.map(Bound::unbind) })
    }

    /// Adds the keywords that only a fleet's search takes.
    pub fn aimed(mut self, keywords: &mut Keywords<'_>) -> PyResult<Self> {
        if let Some(name) = keywords.take::<String>("objective", "a string")? {
            self.options.objective = name.parse().map_err(refused("objective"))?;
        }
        if let Some(gap) = keywords.take::<f64>("gap", "a percentage")? {
            self.options.gap = parse_gap(&gap.to_string()).map_err(refused("gap"))?;
        }
        self.options.improve = keywords.switch("improve")?;
        Ok(self)
    }

    /// Runs `solve` without the interpreter lock, and on a thread of its own: Python handles
    /// signals only on its main thread, which a parallel search would put to sleep.
    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        solve: impl FnOnce(&Options) -> T + Send,
    ) -> PyResult<T> {
        let Self { mut options, callback } = self;
        let (cancel, (sender, news)) = (Cancel::default(), mpsc::channel());
        options.limits.cancel = Some(cancel.clone());
        options.limits.observer = callback.is_some().then(|| {
            let sender = sender.clone();
            Observer::new(move |progress| {
                sender.send(progress).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            })
        });
        // The channel closes when the search ends, even by a panic.
        let work = move || {
            let (_sender, options) = (sender, options);
            solve(&options)
        };
        py.detach(move || {
            thread::scope(|scope| {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let worker = builder.spawn_scoped(scope, work)?;
                let attended = attend(&news, callback.as_ref()).inspect_err(|_| cancel.cancel());
                let solved = worker.join();
                attended?;
                solved.map_err(|_| PyRuntimeError::new_err("the search failed; this is a bug"))
            })
        })
    }
}

fn time_limit(limit: &Object<'_>) -> PyResult<Option<Duration>> {
    const EXPECTED: &str = "a number of seconds from 0 up, or None";
    let seconds = read::<Option<f64>>(limit, "time_limit", EXPECTED)?.unwrap_or(f64::INFINITY);
    if seconds >= 0.0 {
        return Ok(Duration::try_from_secs_f64(seconds).ok());
    }
    Err(wrong_value(limit, "time_limit", EXPECTED))
}

/// Runs signal handlers and the callback until the search ends, or until one of them raises.
fn attend(news: &mpsc::Receiver<bothways::Progress>, callback: Option<&Py<PyAny>>) -> PyResult<()> {
    loop {
        let progress = match news.recv_timeout(SIGNAL_INTERVAL) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            // A slow callback skips to the latest news.
            first => news.try_iter().last().or(first.ok()),
        };
        Python::attach(|py| {
            py.check_signals()?;
            let Some((callback, progress)) = callback.zip(progress) else { return Ok(()) };
            let bothways::Progress { lower_bound, upper_bound, elapsed } = progress;
            let progress = Progress { lower_bound, upper_bound, elapsed: elapsed.as_secs_f64() };
            callback.call1(py, (progress,)).map(drop)
        })?;
    }
}
