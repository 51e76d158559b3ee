//! The last touches to a plan, whichever method found it.

use std::time::Duration;

use bothways_search::{Budget, Limits, Stop};

use crate::Options;
use crate::fleet::Instance;
use crate::fleet::assignment::{assigned_by, end_on_first_goals};
use crate::fleet::prioritised::{drop_loops, polish};
use crate::fleet::problem::{Incumbent, Method, Problem};

/// The time for tidying a plan after the time limit has stopped the search, and the most as a part
/// of that limit.
const GRACE: Duration = Duration::from_millis(200);
const GRACE_DIVISOR: u32 = 5;

/// Brings agents home sooner where nothing else has, and drops needless moves.
pub fn tidy(
    instance: &Instance,
    problem: &Problem,
    options: &Options,
    incumbent: &mut Incumbent,
    budget: &Budget,
) {
    let Some(mut paths) = incumbent.take_paths() else { return };
    // To `problem` a list of goals means anywhere, so those agents are held to the ends that they have.
    let assigned = instance.has_lists().then(|| {
        let assigned = assigned_by(instance, &problem.plan(&paths));
        with_grace(options, budget, |budget| Problem::of(&assigned, budget))
    });
    if let Ok(problem) = assigned.as_ref().map_or(Ok(problem), Result::as_ref) {
        // Either step leaves a valid plan when it is cut short.
        if !incumbent.has_used(Method::CheapPass) && !incumbent.has_used(Method::Annealing) {
            let _ = with_grace(options, budget, |budget| polish(problem, &mut paths, budget));
            end_on_first_goals(instance, problem, &mut paths);
        }
        let _ = with_grace(options, budget, |budget| drop_loops(problem, &mut paths, budget));
    }
    incumbent.offer(paths);
}

/// Runs a step of tidying within the budget, or with a little more time if that is up.
pub fn with_grace<T>(options: &Options, budget: &Budget, step: impl FnOnce(&Budget) -> T) -> T {
    let time = budget.time().map(|limit| GRACE.min(limit / GRACE_DIVISOR));
    let limits = Limits { time, observer: None, ..options.limits.clone() };
    if budget.poll() == Err(Stop::Time) { step(&Budget::start(&limits)) } else { step(budget) }
}
