//! The running account of one search against its limits.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use crate::system::{has_room, thread_count, thread_pool};
use crate::{Cancel, Limits, Progress, Statistics, Stop, Work};

/// Often enough for a progress line to look alive, and for an observer to stop a search promptly.
const HEARTBEAT: Duration = Duration::from_millis(100);
/// A [reserved](Charge::reserve) table begins with room for this many items, since pages cost
/// nothing until they are touched.
const LEAST_GROWTH: usize = 4096;

/// [`Limits`] whose clock is running. Threads of one search share it by reference.
#[derive(Debug)]
pub struct Budget {
    account: Arc<Account>,
    depth: Option<u32>,
    /// The polls allowed and used: of this side search, and of each that it is part of.
    allowances: Vec<Arc<(u64, AtomicU64)>>,
    is_side_search: bool,
    threads: Option<NonZeroUsize>,
}

#[derive(Debug)]
struct Account {
    limits: Limits,
    began: Instant,
    polls: AtomicU64,
    bytes: AtomicUsize,
    peak_bytes: AtomicUsize,
    observer_quit: AtomicBool,
    last_report: Mutex<Progress>,
    work: Mutex<Work>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Budget {
    /// Starts the clock.
    pub fn start(limits: &Limits) -> Self {
        let account = Account {
            limits: limits.clone(),
            began: Instant::now(),
            polls: AtomicU64::new(0),
            bytes: AtomicUsize::new(0),
            peak_bytes: AtomicUsize::new(0),
            observer_quit: AtomicBool::new(false),
            last_report: Mutex::default(),
            work: Mutex::default(),
            pool: OnceLock::new(),
        };
        let (account, threads) = (Arc::new(account), Some(NonZeroUsize::MIN));
        Self {
            account,
            depth: limits.depth,
            allowances: Vec::new(),
            is_side_search: false,
            threads,
        }
    }

    /// Lets the breadth-first engines expand large layers on this many threads, or with `None` on
    /// one per core; without it they use the caller's thread alone. There are never more threads
    /// than cores, none starts until a layer is large, and the path found does not depend on them.
    #[must_use]
    pub fn with_threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// A budget that never runs out.
    pub fn unlimited() -> Self {
        Self::start(&Limits::default())
    }

    /// A budget for a side search. It draws on the same time, memory and effort, gives up with
    /// [`Stop::Effort`] after `polls` polls, and has a depth limit of its own. Its bounds are those
    /// of another problem, so they do not reach the observer.
    pub fn share(&self, polls: u64, depth: Option<u32>) -> Self {
        let allowances = [&self.allowances[..], &[Arc::new((polls, AtomicU64::new(0)))]].concat();
        let account = Arc::clone(&self.account);
        Self { account, depth, allowances, is_side_search: true, threads: self.threads }
    }

    /// The longest plan worth finding.
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// The limit on wall time.
    pub fn time(&self) -> Option<Duration> {
        self.account.limits.time
    }

    /// Wall time since the clock started.
    pub fn elapsed(&self) -> Duration {
        self.account.began.elapsed()
    }

    /// The most bytes that were charged at once.
    pub fn peak_bytes(&self) -> usize {
        self.account.peak_bytes.load(Relaxed)
    }

    /// What the searches on this budget and its shares have done so far.
    pub fn work(&self) -> Work {
        self.ledger().clone()
    }

    /// Adds a method to those of its [`work`](Self::work).
    pub fn note(&self, method: &'static str) {
        let methods = &mut self.ledger().methods;
        if !methods.contains(&method) {
            methods.push(method);
        }
    }

    pub(crate) fn count(&self, states: Statistics) {
        let total = &mut self.ledger().states;
        *total = Some(total.unwrap_or_default() + states);
    }

    /// Changes its work, unless this is a side search.
    pub(crate) fn record(&self, change: impl FnOnce(&mut Work)) {
        if !self.is_side_search {
            change(&mut self.ledger());
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Work> {
        self.account.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether the search may go on. It reads the clock, so call it about once per thousand
    /// states generated rather than for each.
    ///
    /// # Errors
    ///
    /// The limit that has been reached.
    pub fn poll(&self) -> Result<(), Stop> {
        let Account { limits, polls, observer_quit, last_report, .. } = &*self.account;
        if limits.observer.is_some()
            && let Ok(mut progress) = last_report.try_lock()
            && self.elapsed() >= progress.elapsed + HEARTBEAT
        {
            self.notify(&mut progress);
        }
        let used_up = |most: u64, used: &AtomicU64| used.fetch_add(1, Relaxed) >= most;
        if observer_quit.load(Relaxed) || limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Stop::Cancelled)
        } else if limits.time.is_some_and(|time| self.elapsed() >= time) {
            Err(Stop::Time)
        } else if limits.polls.is_some_and(|most| used_up(most, polls))
            || self.allowances.iter().any(|allowance| used_up(allowance.0, &allowance.1))
        {
            Err(Stop::Effort)
        } else {
            Ok(())
        }
    }

    /// Says whether the search may go on to plans of `length` moves: a [`poll`](Self::poll) that
    /// also checks the depth limit.
    pub fn allow(&self, length: u32) -> Result<(), Stop> {
        if self.depth.is_some_and(|depth| length > depth) { Err(Stop::Depth) } else { self.poll() }
    }

    /// Reserves `bytes` until the charge is dropped. Call it before allocating.
    ///
    /// # Errors
    ///
    /// [`Stop::Memory`], if that would pass [`Limits::memory`] or what the system grants.
    pub fn charge(&self, bytes: usize) -> Result<Charge, Stop> {
        let mut charge = self.empty_charge();
        charge.resize(bytes)?;
        Ok(charge)
    }

    /// Tells the observer of the bounds, if either has changed.
    pub fn report(&self, lower_bound: u32, upper_bound: Option<u32>) {
        if self.is_side_search || self.account.limits.observer.is_none() {
            return;
        }
        let mut progress = self.account.last_report.lock().unwrap_or_else(PoisonError::into_inner);
        let bounds = Progress { lower_bound, upper_bound, ..*progress };
        if bounds != *progress {
            *progress = bounds;
            self.notify(&mut progress);
        }
    }

    pub(crate) fn empty_charge(&self) -> Charge {
        Charge { account: Arc::clone(&self.account), bytes: 0 }
    }

    /// The worker threads, if more than one is allowed and the system grants them. They start at
    /// the first call.
    pub fn pool(&self) -> Option<&ThreadPool> {
        if self.threads == Some(NonZeroUsize::MIN) {
            return None;
        }
        let start = || (thread_count(self.threads) > 1).then(|| thread_pool(self.threads))?;
        self.account.pool.get_or_init(start).as_ref()
    }

    fn notify(&self, progress: &mut Progress) {
        progress.elapsed = self.elapsed();
        let Account { limits, observer_quit, .. } = &*self.account;
        if let Some(observer) = &limits.observer
            && !observer_quit.load(Relaxed)
            && (observer.0)(*progress).is_break()
        {
            observer_quit.store(true, Relaxed);
        }
    }
}

/// Polls a budget once for every so much work.
#[derive(Debug)]
pub struct Pacer<'a> {
    budget: &'a Budget,
    interval: usize,
    spent: usize,
}

impl<'a> Pacer<'a> {
    /// A pacer that polls after every `interval` units of work.
    pub fn new(budget: &'a Budget, interval: usize) -> Self {
        Self { budget, interval, spent: 0 }
    }

    /// Counts `work`, and fails if that brings a poll which fails.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.spent += work;
        if self.spent < self.interval {
            return Ok(());
        }
        self.spent = 0;
        self.budget.poll()
    }
}

/// Memory reserved from a [`Budget`], and given back on drop.
#[derive(Debug)]
#[must_use = "the memory is given back as soon as the charge is dropped"]
pub struct Charge {
    account: Arc<Account>,
    bytes: usize,
}

impl Charge {
    /// Changes the reservation to `bytes`. A refusal leaves it as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let limit = self.account.limits.memory.unwrap_or(isize::MAX.unsigned_abs());
        let total = |before: usize| (before - self.bytes).checked_add(bytes);
        let peak = self.account.peak_bytes.load(Relaxed);
        let is_granted = |&after: &usize| after <= limit && has_room(bytes, peak, after);
        let update = |before| total(before).filter(is_granted);
        let before = self.account.bytes.fetch_update(Relaxed, Relaxed, update);
        let after = before.ok().and_then(total).ok_or(Stop::Memory)?;
        self.account.peak_bytes.fetch_max(after, Relaxed);
        self.bytes = bytes;
        Ok(())
    }

    /// Reserves `bytes` more.
    pub fn grow(&mut self, bytes: usize) -> Result<(), Stop> {
        self.resize(self.bytes.saturating_add(bytes))
    }

    /// Makes room in `items` for `more`, and charges it first.
    ///
    /// # Errors
    ///
    /// As for [`Budget::charge`].
    #[inline(always)]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if items.capacity() - items.len() >= more {
            return Ok(());
        }
        let growth = items.capacity().max(more).max(LEAST_GROWTH);
        self.grow(growth.saturating_mul(size_of::<T>()))?;
        items.try_reserve_exact(items.capacity() + growth - items.len()).map_err(|_| Stop::Memory)
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.account.bytes.fetch_sub(self.bytes, Relaxed);
    }
}
