//! The portfolio for the sum of costs. The search for the makespan gives a first plan, or shows that
//! there is none. [`Annealing`] then lowers the cost while the [`CostProver`] raises the bound, side by
//! side if there are two threads. Neither sees what the other does within a slice, so the result does
//! not depend on the threads.

use bothways_search::{Budget, Stop};
use fastrand::Rng;

use super::cost_prover::CostProver;
use super::{if_it_fits, lists, makespan, prove_distances, search_jointly};
use crate::fleet::annealing::Annealing;
use crate::fleet::problem::{Incumbent, Method, Problem};
use crate::fleet::{Instance, Objective};
use crate::{Engine, Options};

/// A first plan is good enough once its makespan is within this percentage of the bound, or after a
/// slice of this much work for each step of the trips. Annealing falls back on it in a jammed maze.
const FIRST_GAP: f64 = 100.0;
const FIRST_PATIENCE: u64 = 1000;
/// Slices grow to about a tenth of a second, which is how late one side may learn of the other's end.
const SLICES: [u64; 2] = [200_000, 10_000_000];

pub fn search(
    instance: &Instance,
    options: &Options,
    measured: &mut Option<Problem>,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let quiet = &budget.share(u64::MAX, budget.depth());
    let mut first = Incumbent::new(quiet, Objective::Makespan, FIRST_GAP);
    let auto = options.clone().with_engine(Engine::Auto);
    let ending = makespan::search(instance, &auto, FIRST_PATIENCE, measured, &mut first, quiet);
    measured.iter().for_each(|problem| prove_distances(problem, incumbent));
    incumbent.inherit(first);
    ending?;
    match (measured, options.engine) {
        (Some(problem), Engine::Auto) => lower(instance, problem, options.seed, incumbent, budget),
        (Some(problem), engine) if incumbent.paths().is_some() => {
            search_jointly(instance, problem, engine, incumbent, budget)
        }
        _ => Ok(()),
    }
}

/// Lowers the sum of costs of a plan whose makespan is settled, until that is least or a limit comes.
pub fn improve(
    instance: &Instance,
    problem: &Problem,
    options: &Options,
    settled: &mut Incumbent,
    budget: &Budget,
) {
    let Some(paths) = settled.paths() else { return };
    let within = &budget.share(u64::MAX, settled.upper());
    let mut costs = Incumbent::new(within, Objective::SumOfCosts, 0.0);
    costs.offer(paths.to_vec());
    // The status speaks of the makespan, so a limit changes nothing.
    let _ = if instance.has_lists() {
        let options = &Options::default().with_seed(options.seed);
        lists::assign(instance, problem, options, u32::MAX, &mut costs, within)
    } else {
        lower(instance, problem, options.seed, &mut costs, within)
    };
    if costs.has_used(Method::Annealing) {
        settled.note(Method::Annealing);
    }
    costs.take_paths().into_iter().for_each(|paths| settled.offer(paths));
}

pub fn lower(
    instance: &Instance,
    problem: &Problem,
    seed: u64,
    incumbent: &mut Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let Some(plan) = incumbent.paths().filter(|_| incumbent.is_open()) else { return Ok(()) };
    let mut annealing = if_it_fits(Annealing::new(problem, plan, Rng::with_seed(seed), budget))?;
    let mut prover = CostProver::new(instance, problem, budget)?;
    let mut effort = SLICES[0];
    while let Some(upper) = incumbent.upper().filter(|_| incumbent.is_open()) {
        if annealing.is_none() && !prover.is_open() {
            return Err(Stop::Memory);
        }
        let for_bounds = effort * prover.percent(upper) / 100;
        let mut plan =
            || annealing.as_mut().map_or(Ok(()), |it| it.advance(effort - for_bounds, incumbent));
        let mut prove = || prover.advance(for_bounds, upper);
        let (planned, proven) = match (effort > SLICES[0] * 4).then(|| budget.pool()).flatten() {
            Some(pool) => pool.join(plan, prove),
            None => (plan(), prove()),
        };
        prover.hand_in(incumbent);
        if if_it_fits(planned)?.is_none() {
            annealing = None;
        }
        // Without annealing, it is memory that kept the plan from improving.
        proven.map_err(|stop| {
            if stop == Stop::Time && annealing.is_none() { Stop::Memory } else { stop }
        })?;
        effort = SLICES[1].min(effort + effort / 2);
    }
    Ok(())
}
