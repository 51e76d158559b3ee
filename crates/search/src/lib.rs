#![doc = include_str!("../README.md")]

mod budget;
mod buffer;
mod engine;
mod from_fn;
mod layers;
mod limits;
mod outcome;
mod report;
mod space;
mod system;
mod table;
mod work;

pub use budget::{Budget, Charge, Pacer};
pub use engine::{
    Census, Frontiers, Side, astar, bfs, bidirectional, census, deepening, meet, ranked,
};
pub use from_fn::{FromFn, from_fn};
pub use layers::Layers;
pub use limits::{Cancel, Limits, Observer, Progress, Stop};
pub use outcome::{Length, Outcome, Status};
pub use report::{Path, Search, Statistics};
pub use space::{Backward, DEAD_END, Heuristic, Ranked, Space};
pub use system::thread_pool;
pub use work::Work;
