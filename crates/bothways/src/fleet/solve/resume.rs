//! Takes up a search from a plan that it did not find.

use std::cmp::Reverse;

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::{makespan, or_skip, search, sum_of_costs};
use crate::fleet::annealing::refine;
use crate::fleet::graph::Bfs;
use crate::fleet::prioritised::PartialPlan;
use crate::fleet::problem::{Incumbent, Problem};
use crate::fleet::{Instance, Objective, Proof};
use crate::{Engine, Options};

/// Proves what the lengths of a measured problem's jobs do.
pub fn prove_distances(problem: &Problem, incumbent: &mut Incumbent) {
    let lengths = problem.jobs.iter().map(|job| job.length).enumerate();
    let Some((agent, steps)) = lengths.min_by_key(|&(_, steps)| Reverse(steps)) else { return };
    incumbent.prove(match incumbent.objective() {
        _ if steps == Bfs::FAR => Proof::CutOff { agent },
        Objective::Makespan => Proof::Distance { agent, steps },
        Objective::SumOfCosts => {
            Proof::Distances { steps: problem.total_length().try_into().unwrap_or(u32::MAX - 1) }
        }
    });
}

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
        makespan::alternate(instance, problem, whole, (options.seed, u64::MAX), incumbent, budget)?;
    }
    if options.improve {
        sum_of_costs::improve(instance, problem, options, incumbent, budget);
    }
    Ok(())
}
