//! The YAML of libMultiRobotPlanning, with added keys for lanes and jobs. Its plans, which it calls
//! schedules, are read by [`plan`](super::plan) and written by
//! [`Format::Yaml`](crate::files::Format::Yaml).
//!
//! ```
//! use bothways::{fleet::Rules, formats::yaml};
//!
//! let text = "map: {dimensions: [3, 2]}\nagents: [{name: picker, start: [0, 0], goal: [2, 1]}]";
//! assert_eq!(yaml::parse_instance(text, Rules::default())?.name(0), "picker");
//! # Ok::<(), bothways::formats::InputError>(())
//! ```

mod coordinates;
mod instance;
mod keys;
mod map;
mod ros;
mod schedule;
mod syntax;
mod write;

pub(crate) use instance::draft;
pub use instance::parse_instance;
pub(crate) use ros::RosMap;
pub(crate) use schedule::{has_schedule, parse_initial, parse_schedule, write_schedule};
pub use write::write_instance;
