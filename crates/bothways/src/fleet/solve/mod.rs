//! Chooses the method for a fleet instance.

#[cfg(test)]
mod corpus;
mod planner;
mod portfolio;
mod prover;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use bothways_search::{Budget, Stop};

use super::graph::{Bfs, DistanceTable};
use super::prioritised::Pass;
use super::problem::{Incumbent, Method, Problem};
use super::{Instance, Proof, Solution, check_plan};
use crate::geometry::steps_apart;
use crate::{Engine, Options};

/// The detour that the cheap pass allows. A wider one costs more in distance tables than it saves.
const CHEAP_MARGIN: u32 = 12;

/// Finds a plan with the least makespan, or as short a plan and as high a bound as the limits allow.
///
/// A run that no limit cuts short gives the same plan again for the same seed, on any number of
/// threads.
///
/// ```
/// use bothways::fleet::{self, Agent, Instance, Rules};
/// use bothways::{Cell, Grid, Options, Status};
///
/// // Two agents trade places in a corridor with one alcove.
/// let grid = Grid::from_fn(3, 2, |cell| cell.y == 0 || cell == Cell::new(1, 1))?;
/// let agents = vec![Agent::new((0, 0), (2, 0)), Agent::new((2, 0), (0, 0))];
/// let instance = Instance::new(grid, agents, Rules::default())?;
///
/// let solution = fleet::solve(&instance, &Options::default());
/// assert_eq!(solution.outcome.status(), Status::Optimal);
/// assert_eq!(solution.outcome.lower_bound(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(instance: &Instance, options: &Options) -> Solution {
    let budget = Budget::start(&options.limits).with_threads(options.threads);
    let (mut incumbent, mut problem) = (Incumbent::new(&budget), None);
    let ending = search(instance, options, &mut problem, &mut incumbent, &budget);
    let solution = incumbent.conclude(problem.as_ref(), ending.err());
    if let Some(plan) = solution.outcome.plan() {
        check_plan(instance, plan).expect("a solver's plan is valid");
    }
    solution
}

/// Leaves the problem in `measured`, since the incumbent's paths mean nothing without it.
fn search(
    instance: &Instance,
    options: &Options,
    measured: &mut Option<Problem>,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    incumbent.prove(as_the_crow_flies(instance));
    let problem = Problem::new(instance, budget)?;
    let wants_pass = options.engine == Engine::Auto && incumbent.is_open();
    let mut pass = wants_pass.then(|| Pass::cheap(&problem, budget)).transpose()?;
    let lengths = problem.measure(CHEAP_MARGIN, budget, |agent, table| {
        incumbent.prove(by_distance(agent, table));
        match &mut pass {
            Some(pass) if incumbent.is_open() => pass.route(agent, table),
            _ => Ok(()),
        }
    })?;
    let partial = pass.map(Pass::finish);
    let problem = measured.insert(problem.measured(&lengths));
    match partial {
        _ if !incumbent.is_open() => Ok(()),
        None => portfolio::search_jointly(instance, problem, options.engine, incumbent, budget),
        Some(partial) if partial.unrouted() == 0 => {
            incumbent.note(Method::CheapPass);
            incumbent.offer(partial.paths);
            Ok(())
        }
        Some(partial) => portfolio::run(instance, problem, partial, options, incumbent, budget),
    }
}

/// A method that does not fit in memory is left out; the others may still fit.
fn or_skip<T: Default>(result: Result<T, Stop>) -> Result<T, Stop> {
    result.or_else(|stop| if stop == Stop::Memory { Ok(T::default()) } else { Err(stop) })
}

/// A bound that costs nothing, should a limit come at once.
fn as_the_crow_flies(instance: &Instance) -> Proof {
    let spans = instance.agents().iter().map(|agent| steps_apart(agent.start, agent.destination()));
    let longest = spans.enumerate().min_by_key(|&(_, steps)| Reverse(steps));
    longest.map_or(Proof::Trivial, |(agent, steps)| Proof::Distance { agent, steps })
}

fn by_distance(agent: usize, table: &DistanceTable) -> Proof {
    match table.length {
        Bfs::FAR => Proof::CutOff { agent },
        steps => Proof::Distance { agent, steps },
    }
}
