//! Chooses the method for a fleet instance.

use std::cmp::Reverse;

use bothways_search::{Budget, Stop};

use super::board::{Atlas, Compass, Flood, Problem};
use super::plans::Pass;
use super::standing::Standing;
use super::{Instance, Proof, Solution, campaign, check_plan};
use crate::geometry::steps_apart;
use crate::{Engine, Options};

/// The detour that the cheap pass allows.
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
    let mut standing = Standing::new(&budget);
    let ending = search(instance, options, &mut standing, &budget);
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
    budget: &Budget,
) -> Result<(), Stop> {
    standing.prove(as_the_crow_flies(instance));
    let atlas = Atlas::new(instance, budget)?;
    let wants_pass = options.engine == Engine::Auto && standing.is_open();
    let mut pass = wants_pass.then(|| Pass::cheap(&atlas, budget)).transpose()?;
    let problem = Problem::measure(&atlas, CHEAP_MARGIN, budget, |agent, compass| {
        standing.prove(by_distance(agent, compass));
        match &mut pass {
            Some(pass) if standing.is_open() => pass.route(agent, compass),
            _ => Ok(()),
        }
    })?;
    match pass.map(Pass::finish) {
        _ if !standing.is_open() => Ok(()),
        None => standing.search_whole(instance, options.engine),
        Some(draft) if draft.unrouted() == 0 => {
            standing.offer(problem.plan(&draft.paths));
            Ok(())
        }
        Some(draft) => campaign::run(instance, &problem, draft, options.seed, standing, budget),
    }
}

/// A bound that costs nothing, should a limit come at once.
fn as_the_crow_flies(instance: &Instance) -> Proof {
    let spans = instance.agents().iter().map(|agent| steps_apart(agent.start, agent.goal));
    let longest = spans.enumerate().min_by_key(|&(_, steps)| Reverse(steps));
    longest.map_or(Proof::Trivial, |(agent, steps)| Proof::Distance { agent, steps })
}

fn by_distance(agent: usize, compass: &Compass) -> Proof {
    match compass.length {
        Flood::FAR => Proof::CutOff { agent },
        steps => Proof::Distance { agent, steps },
    }
}
