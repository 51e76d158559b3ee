//! Fleets in which some agents have lists of goals. The [`assignment`] layer turns them into fleets
//! without, which come back to the same solver.

use bothways_search::{Budget, Stop};

use super::{search_jointly, solve_within};
use crate::fleet::assignment;
use crate::fleet::graph::Bfs;
use crate::fleet::problem::{Incumbent, Problem};
use crate::fleet::{Instance, Objective, Proof};
use crate::{Engine, Options};

pub fn search(
    instance: &Instance,
    options: &Options,
    measured: &mut Option<Problem>,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let problem = &*measured.insert(Problem::of(instance, budget)?);
    let agent = problem.longest_first()[0];
    incumbent.prove(match problem.jobs[agent].length {
        Bfs::FAR => Proof::CutOff { agent },
        steps => Proof::Distance { agent, steps },
    });
    match options.engine {
        _ if !incumbent.is_open() => return Ok(()),
        Engine::Auto => assign(instance, problem, options, u32::MAX, incumbent, budget)?,
        engine => search_jointly(instance, problem, engine, incumbent, budget)?,
    }
    if let Some(paths) =
        incumbent.paths().filter(|_| options.improve && options.objective == Objective::Makespan)
    {
        let within = &budget.share(u64::MAX, incumbent.upper());
        let mut costs = Incumbent::new(within, Objective::SumOfCosts, 0.0);
        costs.offer(paths.to_vec());
        // The status speaks of the makespan, so a limit changes nothing.
        let _ = assign(
            instance,
            problem,
            &Options::default().with_seed(options.seed),
            u32::MAX,
            &mut costs,
            within,
        );
        costs.take_paths().into_iter().for_each(|paths| incumbent.offer(paths));
    }
    Ok(())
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

fn assign(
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
