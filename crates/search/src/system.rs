//! What the operating system grants: threads and memory.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The system is asked each time that a search's peak passes a multiple of this. Asking takes
/// microseconds and filling so much memory milliseconds, and a small search never asks.
const ASKING_BYTES: usize = 4 << 20;
/// Left for what is not charged, such as the plan and its output. It is above 32 MiB since glibc
/// changes its strategy for good when a smaller block is freed.
const SPARE_BYTES: usize = 40 << 20;

/// A pool of so many `threads`, or with `None` of one per core, and never of more than there are
/// cores. There is none if the system refuses the threads.
pub fn thread_pool(threads: Option<NonZeroUsize>) -> Option<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(thread_count(threads)).build().ok()
}

pub(crate) fn thread_count(wanted: Option<NonZeroUsize>) -> usize {
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    wanted.map_or(cores, |wanted| wanted.min(cores)).get()
}

/// Whether a `table` of so many bytes can be had, which takes a search from its `peak` to `total`.
/// Without asking, a failed allocation would abort the process and a full container would kill it.
pub(crate) fn has_room(table: usize, peak: usize, total: usize) -> bool {
    static CONTAINER: LazyLock<Option<u64>> = LazyLock::new(container_bytes);
    total / ASKING_BYTES <= peak / ASKING_BYTES || (fits(total, *CONTAINER) && can_allocate(table))
}

/// A quarter of a container is left for what is not charged.
fn fits(total: usize, container: Option<u64>) -> bool {
    container.is_none_or(|bytes| total as u64 <= bytes / 4 * 3)
}

/// The block is never touched, so it costs only addresses.
fn can_allocate(bytes: usize) -> bool {
    let mut block = Vec::<u8>::new();
    let is_granted = block.try_reserve_exact(bytes.saturating_add(SPARE_BYTES)).is_ok();
    // The compiler may otherwise take an unused allocation to succeed.
    black_box(block);
    is_granted
}

/// The memory of this process's control group, if that is less than the machine's.
fn container_bytes() -> Option<u64> {
    let (mut system, process) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let only = ProcessesToUpdate::Some(&[process]);
    system.refresh_processes_specifics(only, false, ProcessRefreshKind::nothing().without_tasks());
    system.refresh_memory();
    let bytes = system.process(process)?.cgroup_limits()?.total_memory;
    (bytes < system.total_memory()).then_some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, Stop};

    #[test]
    fn tables_may_fill_three_quarters_of_a_container() {
        assert!(fits(768 << 20, Some(1 << 30)) && fits(usize::MAX, None));
        assert!(!fits(769 << 20, Some(1 << 30)));
    }

    #[test]
    fn a_table_that_cannot_be_allocated_is_refused_and_not_kept_on_the_account() {
        let budget = Budget::unlimited();
        assert_eq!(budget.charge(usize::MAX / 4).err(), Some(Stop::Memory));
        let _small = budget.charge(ASKING_BYTES).unwrap();
        assert_eq!(budget.peak_bytes(), ASKING_BYTES);
    }
}
