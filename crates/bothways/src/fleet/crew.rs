//! The threads of one solve. Results come back in the order of the jobs, whichever thread ran them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bothways_search::Stop;
use rayon::prelude::*;

#[derive(Clone, Copy)]
pub struct Crew {
    threads: usize,
}

impl Crew {
    pub const ALONE: Self = Self { threads: 1 };

    /// Runs `work` with a crew of `threads`, or alone if the system grants none.
    pub fn assemble<R: Send>(threads: usize, work: impl FnOnce(Self) -> R + Send) -> R {
        let pool =
            (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        match pool {
            Some(Ok(pool)) => pool.install(|| work(Self { threads })),
            _ => work(Self::ALONE),
        }
    }

    pub fn threads(self) -> usize {
        self.threads
    }

    /// Gives each thread a tool of its own, such as a search's scratch space.
    pub fn equip<T>(self, make: impl Fn() -> T) -> Tools<T> {
        Tools((0..self.threads).map(|_| Apart(Mutex::new(make()))).collect())
    }
}

pub struct Tools<T>(Vec<Apart<Mutex<T>>>);

/// Keeps two threads' tools off one cache line.
#[repr(align(128))]
struct Apart<T>(T);

impl<T: Send> Tools<T> {
    /// Does every job, or stops at the first that is refused.
    pub fn map<J: Sync, R: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&mut T, &J) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        if self.0.len() == 1 {
            return jobs.iter().map(|job| work(&mut self.mine(), job)).collect();
        }
        jobs.par_iter().with_max_len(1).map(|job| work(&mut self.mine(), job)).collect()
    }

    /// The tool of the calling thread.
    fn mine(&self) -> MutexGuard<'_, T> {
        let thread = rayon::current_thread_index().unwrap_or(0);
        self.0[thread % self.0.len()].0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
