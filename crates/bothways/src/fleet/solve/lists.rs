//! Fleets in which some agents have lists of goals. The [`assignment`] layer turns them into fleets
//! without, which come back to the same solver.

use bothways_search::{Budget, Stop};

use super::{prove_distances, search_jointly, solve_within};
use crate::fleet::assignment;
use crate::fleet::graph::Bfs;
use crate::fleet::problem::{Incumbent, Problem};
use crate::fleet::{Instance, Objective};
use crate::{Engine, Options};

pub fn search(
    instance: &Instance,
    options: &Options,
    measured: &mut Option<Problem>,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let problem = &*measured.insert(Problem::of(instance, budget)?);
    prove_distances(problem, incumbent);
    match options.engine {
        _ if !incumbent.is_open() => Ok(()),
        Engine::Auto => assign(instance, problem, options, u32::MAX, incumbent, budget),
        engine => search_jointly(instance, problem, engine, incumbent, budget),
    }
}

/// Whether no plan within the budget's steps has a sum of costs below `bound`.
pub fn repeat_cost_search(instance: &Instance, bound: u32, budget: &Budget) -> Result<bool, Stop> {
    let (problem, mut costs) =
        (Problem::of(instance, budget)?, Incumbent::new(budget, Objective::SumOfCosts, 0.0));
    if problem.longest_length() == Bfs::FAR {
        return Ok(true);
    }
    match assign(instance, &problem, &Options::default(), bound, &mut costs, budget) {
        Err(Stop::Depth) => Ok(true),
        ending => ending.map(|()| costs.lower() >= bound),
    }
}

/// Solves one assignment after another, until the bound is `enough` or meets the plan.
pub fn assign(
    instance: &Instance,
    problem: &Problem,
    options: &Options,
    enough: u32,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let options = Options { objective: incumbent.objective(), improve: false, ..options.clone() };
    let solver = |assigned: &Instance, budget: &Budget| solve_within(assigned, &options, budget);
    assignment::search(instance, problem, &solver, enough, incumbent, budget)
}
