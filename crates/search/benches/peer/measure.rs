//! CPU time and peak heap memory, and a table of them.

use std::alloc::System;
use std::time::Duration;

use cpu_time::ProcessTime;
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};

#[global_allocator]
static HEAP: PeakMemAlloc<System> = PeakMemAlloc::new(System);

/// What some searches took in all.
#[derive(Clone, Copy)]
pub struct Cost {
    pub time: Duration,
    /// The sum of each search's peak.
    pub bytes: usize,
    pub stored: u64,
}

impl Cost {
    /// Runs `search` from each start. The clock is a system call, so it is read around them all.
    pub fn of<T>(starts: &[u64], search: impl Fn(u64) -> T) -> (Self, Vec<T>) {
        let (mut bytes, mut results) = (0, Vec::with_capacity(starts.len()));
        let began = ProcessTime::now();
        for &start in starts {
            HEAP.reset_peak_memory();
            results.push(search(start));
            bytes += HEAP.get_peak_memory();
        }
        (Self { time: began.elapsed(), bytes, stored: 0 }, results)
    }
}

pub fn print_heading() {
    println!("{:<24}{:^24}{:^20}{:^24}", "", "CPU time, ms", "states stored", "peak bytes a state");
    let names = ["ours", "peer", "speed", "ours", "peer", "ours", "peer", "share"];
    let cells =
        names.iter().zip([8, 8, 8, 10, 10, 8, 8, 8]).map(|(name, width)| format!("{name:>width$}"));
    println!("{:<24}{}", "", cells.collect::<String>());
}

pub fn print_row(name: &str, ours: Cost, peer: Cost) {
    let [our_time, peer_time] = [ours, peer].map(|cost| cost.time.as_secs_f64() * 1000.0);
    let [our_bytes, peer_bytes] = [ours, peer].map(|cost| cost.bytes as f64 / cost.stored as f64);
    print!("{name:<24}{our_time:>8.1}{peer_time:>8.1}{:>7.1}x", peer_time / our_time);
    print!("{:>10}{:>10}", ours.stored, peer.stored);
    println!("{our_bytes:>8.1}{peer_bytes:>8.1}{:>8.2}", our_bytes / peer_bytes);
}
