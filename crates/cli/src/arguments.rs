//! Arguments that several commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bothways::files::Loader;
use bothways::fleet::{Instance, Objective, Rules};
use bothways::formats::floor::CellSize;
use bothways::formats::{InputError, Origin, parse_gap, parse_size};
use bothways::{Engine, Limits, Options};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::exit::warn;

// Which agents of a file to take, and how they move.
#[derive(Args)]
pub struct Fleet {
    /// Take only the first N agents [default: all]
    #[arg(short = 'n', long, value_name = "N", value_parser = count)]
    pub agents: Option<NonZeroUsize>,
    #[command(flatten)]
    pub scale: Scale,
    #[command(flatten)]
    rules: RuleSwitches,
}

#[derive(Args)]
pub struct Scale {
    /// The side of a cell where pixels are finer, such as 0.5m or 10px. A bare number is metres on a
    /// ROS map, and pixels on any other floor [default: one pixel]
    #[arg(long, value_name = "SIZE")]
    pub cell_size: Option<CellSize>,
}

impl Fleet {
    pub fn load(
        &self,
        file: &Path,
        scenario: Option<&PathBuf>,
    ) -> Result<(Instance, Origin), InputError> {
        self.load_within(file, scenario, &Limits::default())
    }

    /// Prints any warnings.
    pub fn load_within(
        &self,
        file: &Path,
        scenario: Option<&PathBuf>,
        limits: &Limits,
    ) -> Result<(Instance, Origin), InputError> {
        let mut loader = self.loader();
        loader.limits = limits.clone();
        let (instance, origin) = loader.load(file, scenario.map(PathBuf::as_path))?;
        origin.warnings.iter().for_each(warn);
        Ok((instance, origin))
    }

    pub fn loader(&self) -> Loader {
        let mut loader = Loader::default();
        (loader.agents, loader.rules) = (self.agents.map(usize::from), self.rules.rules());
        loader.cell_size = self.scale.cell_size;
        loader
    }
}

// What `check` and `view` look at.
#[derive(Args)]
pub struct Subject {
    /// A saved JSON result; or with --plan, an instance as `solve` takes it
    pub file: PathBuf,
    /// The agents on that floor: a MovingAI scenario, or a CSV file with a header
    #[arg(requires = "plan")]
    pub scenario: Option<PathBuf>,
    /// A plan from LaCAM, CBSH2-RTC, libMultiRobotPlanning, the MAPF tracker or Bothways; its
    /// format is recognised by its content
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    #[command(flatten)]
    pub fleet: Fleet,
}

impl Subject {
    /// The file of another tool's plan, or `None` for a saved result.
    pub fn other_plan(&self) -> Result<Option<&Path>, InputError> {
        let Fleet { agents, scale, rules } = &self.fleet;
        let is_set =
            agents.is_some() || scale.cell_size.is_some() || rules.rules() != Rules::default();
        if self.plan.is_none() && is_set {
            return Err(InputError::new(
                "a saved result has its own agents and rules; to try its plan under others, \
                 give the instance, and the result as --plan",
            ));
        }
        Ok(self.plan.as_deref())
    }
}

#[derive(Args)]
pub struct RuleSwitches {
    /// An agent may enter only a cell that was empty before the step
    #[arg(long, help_heading = "Rules")]
    no_following: bool,
    /// An agent leaves the board once it reaches its goal, so goals may be shared
    #[arg(long, help_heading = "Rules")]
    vanish: bool,
    /// A ring of agents may not all move at once, each into the next one's cell
    #[arg(long, help_heading = "Rules")]
    no_rotations: bool,
}

impl RuleSwitches {
    pub fn rules(&self) -> Rules {
        let rules = Rules::default().with_following(!self.no_following);
        rules.with_vanish(self.vanish).with_rotations(!self.no_rotations)
    }
}

// What a fleet's plan is to achieve.
#[derive(Args)]
pub struct Aim {
    /// What is minimised and proven. An agent's cost is the step of its last move, and the makespan
    /// is the greatest of those
    #[arg(long, default_value = "makespan", value_parser = objective(), help_heading = "Objective")]
    objective: Objective,
    /// Stop once the plan is proven to be within this much of the optimum
    #[arg(long, value_name = "PERCENT", value_parser = parse_gap, help_heading = "Objective")]
    gap: Option<f64>,
    /// With the makespan settled, spend the rest of the time limit on the sum of costs
    #[arg(long, help_heading = "Objective")]
    improve: bool,
}

impl Aim {
    pub fn options(&self, search: &Search) -> Options {
        let mut options = search.options().with_objective(self.objective);
        (options.gap, options.improve) = (self.gap.unwrap_or(0.0), self.improve);
        options
    }
}

// The settings of a search, less its time limit.
#[derive(Args)]
pub struct Method {
    /// The search method; all find plans of the same length
    #[arg(long, default_value = "auto", value_parser = engine(), help_heading = "Search")]
    engine: Engine,
    /// Stop before the search's tables pass this size, such as 500M or 8G [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, help_heading = "Search")]
    memory_limit: Option<usize>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = count, help_heading = "Search")]
    threads: Option<NonZeroUsize>,
}

impl Method {
    /// Options with no time limit.
    pub fn options(&self) -> Options {
        let mut options = Options::default().with_engine(self.engine).with_time(None);
        options.limits.memory = self.memory_limit.or(options.limits.memory);
        options.threads = self.threads;
        options
    }
}

#[derive(Args)]
pub struct Search {
    /// Stop with the best plan and bound so far after this long; `inf` for never [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    time_limit: Option<Duration>,
    /// Look only for plans of at most N steps
    #[arg(long, value_name = "N", help_heading = "Search")]
    max_steps: Option<u32>,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Search")]
    seed: u64,
    #[command(flatten)]
    method: Method,
}

impl Search {
    pub fn options(&self) -> Options {
        let mut options = self.method.options().with_seed(self.seed);
        let time = self.time_limit.unwrap_or(Options::DEFAULT_TIME);
        options.limits.time = Some(time).filter(|&time| time != Duration::MAX);
        options.limits.depth = self.max_steps;
        options
    }
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.map(Engine::name)).try_map(|name| name.parse())
}

fn objective() -> impl TypedValueParser<Value = Objective> {
    PossibleValuesParser::new(Objective::ALL.map(Objective::name)).try_map(|name| name.parse())
}

/// A parser of the names in `choices`, which help and completions then list.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name)).try_map(|given| {
        let found = choices.iter().find(|(name, _)| *name == given);
        found.map(|&(_, value)| value).ok_or("not one of the possible values")
    })
}

fn count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 1 up")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds, such as 10 or 0.5"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seconds_may_be_fractions_or_endless() {
        assert_eq!(seconds("0.5"), Ok(Duration::from_millis(500)));
        assert_eq!(seconds("inf"), Ok(Duration::MAX));
        assert!(seconds("-1").is_err() && seconds("nan").is_err());
    }
}
