//! The YAML of libMultiRobotPlanning. Its plans, which it calls schedules, are read by
//! [`plan`](super::plan) and written by [`Format::Yaml`](crate::files::Format::Yaml).
//!
//! ```
//! use bothways::{fleet::Rules, formats::yaml};
//!
//! let text = "map: {dimensions: [3, 2]}\nagents: [{name: picker, start: [0, 0], goal: [2, 1]}]";
//! assert_eq!(yaml::parse_instance(text, Rules::default())?.name(0), "picker");
//! # Ok::<(), bothways::formats::InputError>(())
//! ```

mod instance;
mod keys;
mod schedule;
mod syntax;

pub(crate) use instance::draft;
pub use instance::{parse_instance, write_instance};
pub(crate) use schedule::{has_schedule, parse_schedule, write_schedule};
