//! One instance of a sweep, as a line of its CSV file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Sweep, Trial};
use crate::fleet::{Instance, Objective, Plan, Solution};
use crate::formats::Origin;
use crate::formats::spreadsheet::as_text;
use crate::{Engine, Options, Status};

/// The names of the fields of a [`Row`].
pub const HEADER: &str = "scenario,map,n,settings,agents,status,makespan,lower_bound,sum_of_costs,\
                          seconds,reason,objective,sum_of_distances,sum_of_moves";

/// How many of those a file begun by the first release has. It is continued with only these.
pub const FIRST_COLUMNS: usize = 11;

/// The status of an instance that could not be run.
const FAILED: &str = "error";

/// The first four fields say what was asked for, and the rest what came of it.
#[derive(Default, Serialize, Deserialize)]
pub struct Row {
    scenario: String,
    map: String,
    n: String,
    settings: String,
    agents: Option<usize>,
    status: String,
    makespan: Option<u32>,
    lower_bound: Option<u32>,
    sum_of_costs: Option<u64>,
    seconds: String,
    reason: String,
    #[serde(skip)]
    pub later: LaterColumns,
}

/// Those after the [first](FIRST_COLUMNS).
#[derive(Default, Serialize)]
pub struct LaterColumns {
    objective: Objective,
    sum_of_distances: Option<u64>,
    sum_of_moves: Option<u64>,
}

/// What was asked for, in a form that is the same for `a.scen` and `./a.scen`.
pub type Request = (PathBuf, PathBuf, String, String);

impl Row {
    pub(super) fn new(sweep: &Sweep, trial: Trial<'_>) -> Self {
        let name = |path: &PathBuf| as_text(&path.to_string_lossy());
        Self {
            scenario: name(&trial.source.scenario),
            map: trial.source.map.as_ref().map(name).unwrap_or_default(),
            n: trial.agents.map_or("all".to_owned(), |agents| agents.to_string()),
            settings: settings(sweep),
            later: LaterColumns { objective: sweep.options.objective, ..LaterColumns::default() },
            ..Self::default()
        }
    }

    pub fn solved(
        self,
        instance: &Instance,
        origin: &Origin,
        solution: &Solution,
        time: Duration,
    ) -> Self {
        let &Solution { objective, ref outcome, ref proof, sum_of_distances, .. } = solution;
        let sum_of_moves = outcome.plan().map(Plan::sum_of_moves);
        let warn = |reason, warning| format!("{reason}; warning: {warning}");
        Self {
            agents: Some(instance.agents().len()),
            status: outcome.status().to_string(),
            makespan: outcome.plan().map(Plan::makespan),
            lower_bound: outcome.lower_bound(),
            sum_of_costs: outcome.plan().map(Plan::sum_of_costs),
            seconds: format!("{:.6}", time.as_secs_f64()),
            reason: as_text(&origin.warnings.iter().fold(proof.explain(instance), warn)),
            later: LaterColumns { objective, sum_of_distances, sum_of_moves },
            ..self
        }
    }

    pub fn failed(self, cause: &str) -> Self {
        Self { status: FAILED.to_owned(), reason: as_text(cause), ..self }
    }

    pub fn is_proven(&self) -> bool {
        [Status::Optimal, Status::Unsolvable].map(|it| it.to_string()).contains(&self.status)
    }

    pub fn is_failed(&self) -> bool {
        self.status == FAILED
    }

    pub fn into_request(self) -> Request {
        let file = |name: String| Path::new(&name).canonicalize().unwrap_or_else(|_| name.into());
        (file(self.scenario), file(self.map), self.n, self.settings)
    }
}

/// The time limit and whatever is not at its default, as in `time-limit=10 vanish`.
pub fn settings(Sweep { rules, options, cell_size, .. }: &Sweep) -> String {
    let Options { engine, limits, seed, objective, gap, improve, .. } = options;
    let seconds = limits.time.map_or(f64::INFINITY, |time| time.as_secs_f64());
    let memory = limits.memory.filter(|&bytes| bytes != Options::DEFAULT_MEMORY);
    let words = [
        Some(format!("time-limit={seconds}")),
        memory.map(|bytes| format!("memory-limit={bytes}")),
        limits.depth.map(|steps| format!("max-steps={steps}")),
        (*engine != Engine::Auto).then(|| format!("engine={}", engine.name())),
        (*seed != 0).then(|| format!("seed={seed}")),
        (!rules.following).then(|| "no-following".to_owned()),
        rules.vanish.then(|| "vanish".to_owned()),
        (!rules.rotations).then(|| "no-rotations".to_owned()),
        (*objective != Objective::Makespan).then(|| format!("objective={}", objective.name())),
        (*gap > 0.0).then(|| format!("gap={gap}")),
        improve.then(|| "improve".to_owned()),
        cell_size.map(|size| format!("cell-size={size}")),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
