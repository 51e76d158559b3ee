//! Lists of goals.

mod bottleneck;
mod market;

pub use market::to_serve;
