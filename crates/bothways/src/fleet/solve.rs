//! Chooses the method for a fleet instance.

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use bothways_search::{Budget, Stop};

use super::board::{Flood, Graph, Problem};
use super::crew::Crew;
use super::plans::Draft;
use super::standing::Standing;
use super::{Agent, Instance, Proof, Solution, campaign, check_plan};
use crate::{Engine, Options};

/// Below this many agents times cells, starting threads takes longer than they save.
const SMALL_JOB: usize = 1 << 22;
/// How much farther from its goal than at the start the cheap pass lets an agent go.
const MARGIN: u32 = 12;

/// Finds a plan with the least makespan, or as short a plan and as high a bound as the limits allow.
///
/// A run that no limit cuts short gives the same plan again for the same seed and thread count.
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
    let budget = Budget::start(&options.limits);
    let is_small = instance.agents().len() * instance.grid().area() < SMALL_JOB;
    let cores = || std::thread::available_parallelism().ok();
    let threads =
        if is_small { 1 } else { options.threads.or_else(cores).map_or(1, NonZeroUsize::get) };
    let mut standing = Standing::new(&budget);
    let ending =
        Crew::assemble(threads, |crew| search(instance, options, &mut standing, crew, &budget));
    let solution = standing.conclude(ending.err());
    if let Some(plan) = solution.outcome.plan() {
        check_plan(instance, plan).expect("a solver's plan is valid");
    }
    solution
}

fn search(
    instance: &Instance,
    options: &Options,
    standing: &mut Standing,
    crew: Crew,
    budget: &Budget,
) -> Result<(), Stop> {
    // As the crow flies is a bound that costs nothing, should a limit come at once.
    let span =
        |agent: &Agent| agent.start.x.abs_diff(agent.goal.x) + agent.start.y.abs_diff(agent.goal.y);
    prove_longest(instance.agents().iter().map(span), standing);
    let graph = Graph::new(instance.grid());
    let problem = Problem::new(instance, &graph, MARGIN, crew, budget)?;
    prove_longest(problem.trips.iter().map(|trip| trip.length), standing);
    if !standing.is_open() {
        return Ok(());
    }
    if options.engine != Engine::Auto {
        drop(problem);
        return standing.search_whole(instance, options.engine);
    }
    let draft = Draft::cheap(&problem, standing.lower(), crew, budget)?;
    if draft.unrouted() == 0 {
        standing.offer(problem.plan(&draft.paths));
        return Ok(());
    }
    drop(problem);
    let problem = Problem::new(instance, &graph, Flood::FAR, crew, budget)?;
    campaign::run(instance, &problem, draft, options.seed, standing, crew, budget)
}

fn prove_longest(trips: impl Iterator<Item = u32>, standing: &mut Standing) {
    match trips.enumerate().min_by_key(|&(_, length)| Reverse(length)) {
        Some((agent, Flood::FAR)) => standing.prove(Proof::CutOff { agent }),
        Some((agent, steps)) => standing.prove(Proof::Distance { agent, steps }),
        None => {}
    }
}
