//! What `check` and `view` share: loading another tool's plan, and the limits on verifying a proof.

use std::path::Path;
use std::time::Duration;

use bothways::fleet::{Instance, Plan};
use bothways::formats::{InputError, Origin};
use bothways::{Options, files};

use crate::arguments::{Method, Subject, seconds};
use crate::exit::note;

#[derive(clap::Args)]
pub struct Verification {
    /// Leave a saved result's proof unverified after this long; `inf` for never [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    time_limit: Option<Duration>,
    #[command(flatten)]
    method: Method,
}

impl Verification {
    pub fn options(&self) -> Options {
        let mut options = self.method.options();
        options.limits.time = Some(self.time_limit.unwrap_or(Options::DEFAULT_TIME));
        options
    }
}

/// Without `-n`, a plan for fewer agents than a scenario has is for its first ones, as is the custom
/// in benchmarks. Any other file is one instance, of which no agent may be missing.
pub fn load_plan(subject: &Subject, file: &Path) -> Result<(Instance, Origin, Plan), InputError> {
    let (instance, origin) = subject.fleet.load(&subject.file, subject.scenario.as_ref())?;
    let plan = files::load_plan(file, &instance, &origin)?;
    // A format that names its agents has empty paths for those that it leaves out.
    let planned = plan.paths().iter().rposition(|path| !path.is_empty()).map_or(0, |last| last + 1);
    let listed = instance.agents().len();
    if !origin.is_benchmark || subject.fleet.agents.is_some() || !(1..listed).contains(&planned) {
        return Ok((instance, origin, plan));
    }
    note(format!("the plan is for the first {planned} of the scenario's {listed} agents"));
    let mut loader = subject.fleet.loader();
    loader.agents = Some(planned);
    let (instance, _) = loader.load(&subject.file, subject.scenario.as_deref())?;
    Ok((instance, origin, Plan::new(plan.paths()[..planned].to_vec())))
}
