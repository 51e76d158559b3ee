//! Takes up a search from a plan that it did not find.

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::{makespan, or_skip, search, sum_of_costs};
use crate::fleet::annealing::refine;
use crate::fleet::prioritised::PartialPlan;
use crate::fleet::problem::{Incumbent, Problem};
use crate::fleet::{Instance, Objective};
use crate::{Engine, Options};

/// Improves on the incumbent's plan and bound. Methods that cannot start from a plan start afresh.
pub fn resume(
    instance: &Instance,
    problem: &Problem,
    options: &Options,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let Some(paths) =
        incumbent.paths().filter(|_| options.engine == Engine::Auto && !instance.has_lists())
    else {
        return search(instance, options, &mut None, incumbent, budget);
    };
    if options.objective == Objective::SumOfCosts {
        or_skip(refine(problem, Rng::with_seed(options.seed), incumbent, budget))?;
        return sum_of_costs::lower(instance, problem, options.seed, incumbent, budget);
    }
    if incumbent.is_open() {
        let whole = PartialPlan::whole(problem, paths.to_vec());
        makespan::alternate(instance, problem, whole, (options, u64::MAX), incumbent, budget)?;
    }
    if options.improve {
        sum_of_costs::improve(instance, problem, options, incumbent, budget);
    }
    Ok(())
}
