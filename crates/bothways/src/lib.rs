//! An exact planner for pieces on a board: the shortest plan, and a proof that none is shorter.
//! This crate does all that the `bothways` command does.
//!
//! | Module | For |
//! | --- | --- |
//! | [`fleet`] | Agents that all move at once, each to its own goal |
//! | [`hop`] | Identical pieces that step and jump |
//! | [`files`], [`formats`], [`render`] | Reading and writing files, and drawing plans |
//! | [`contest`], [`generate`], [`sweep`] | Contest input, new instances, and many runs into one table |
//!
//! # Solving
//!
//! [`fleet::solve`] and [`hop::solve`] return an [`Outcome`] with its proof. When one of the
//! [`Limits`] comes first, the outcome has the best plan and lower bound so far.
//!
//! ```
//! use std::time::Duration;
//!
//! use bothways::fleet::{self, Agent, Instance, Rules};
//! use bothways::{Grid, Options, Outcome};
//!
//! // Cells are (x, y): column, then row, from 0 at the top left.
//! let grid = "....\n.#..".parse::<Grid>()?;
//! let agents = vec![Agent::new((0, 0), (3, 1)), Agent::new((3, 0), (2, 1))];
//! let instance = Instance::new(grid, agents, Rules::default())?;
//!
//! let options = Options::default().with_time(Duration::from_secs(10));
//! let solution = fleet::solve(&instance, &options);
//!
//! let Outcome::Optimal { plan, .. } = &solution.outcome else { panic!("a limit came first") };
//! assert_eq!(plan.makespan(), 4);
//! assert_eq!(solution.proof.explain(&instance), "agent 0 needs 4 steps alone");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Loading, saving and checking
//!
//! A [`Report`] pairs a problem with its solution, to be saved or drawn. A saved one comes back as
//! a [`Claim`], and another tool's plan as a bare [`fleet::Plan`]; each becomes a report only by
//! passing a check.
//!
//! ```
//! use bothways::{Options, Report, files, fleet};
//!
//! # let scenario = std::path::absolute("../../examples/warehouse.scen")?;
//! # let scratch = tempfile::tempdir()?;
//! # let folder = scratch.path();
//! let (instance, origin) = files::load_fleet(scenario, None, Some(16), fleet::Rules::default())?;
//! let solution = fleet::solve(&instance, &Options::default());
//! let report = Report::Fleet(instance.clone(), solution);
//!
//! // The extension picks the format.
//! for name in ["plan.json", "plan.html", "plan.paths"] {
//!     report.save(folder.join(name))?;
//! }
//!
//! let (saved, _) = files::load_result(folder.join("plan.json"))?.check()?;
//! assert_eq!(saved.length(), Some(30));
//!
//! let plan = files::load_plan(folder.join("plan.paths"), &instance, &origin)?;
//! assert_eq!(Report::of_plan(instance, plan)?.reason(), "agent 5 needs 30 steps alone");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claim;
pub mod contest;
pub mod files;
pub mod fleet;
pub mod formats;
pub mod generate;
mod geometry;
mod grid;
pub mod hop;
mod lane;
mod options;
pub mod render;
mod report;
mod stats;
pub mod sweep;

pub use bothways_search::{Cancel, Limits, Observer, Outcome, Progress, Status, Stop};
pub use claim::{Claim, Rejection};
pub use grid::{Cell, Grid, GridError};
pub use lane::Lane;
pub use options::{Engine, Options};
pub use report::Report;
pub use stats::Stats;
