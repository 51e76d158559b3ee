//! Chooses the method for a fleet instance.

use bothways_search::{Budget, Outcome, Stop};

use super::board::{Flood, Graph, Problem};
use super::crew::Crew;
use super::plans::priority;
use super::{Instance, Plan, Proof, Solution, check_plan};
use crate::Options;

/// Finds a plan with the least makespan, or as short a plan and as high a bound as the limits allow.
pub fn solve(instance: &Instance, options: &Options) -> Solution {
    let budget = Budget::start(&options.limits);
    let mut proof = Proof::Trivial;
    let cheap = Crew::assemble(1, |crew| cheap_pass(instance, &mut proof, crew, &budget));
    let outcome = match proof.lower_bound() {
        None => Outcome::Unsolvable,
        Some(bound) => Outcome::from_bounds(cheap.clone().ok().flatten(), bound, cheap.err()),
    };
    if let Some(plan) = outcome.plan() {
        check_plan(instance, plan).expect("a solver's plan is valid");
    }
    Solution { outcome, proof }
}

fn cheap_pass(
    instance: &Instance,
    proof: &mut Proof,
    crew: Crew,
    budget: &Budget,
) -> Result<Option<Plan>, Stop> {
    let graph = Graph::new(instance.grid());
    let problem = Problem::new(instance, &graph, crew, budget)?;
    let order = priority::longest_first(&problem);
    let Some(&agent) = order.first() else { return Ok(Some(Plan::new(Vec::new()))) };
    let steps = problem.trips[agent].length;
    *proof = if steps == Flood::FAR {
        Proof::CutOff { agent }
    } else {
        Proof::Distance { agent, steps }
    };
    if steps == Flood::FAR || budget.depth().is_some_and(|depth| depth < steps) {
        return Ok(None);
    }
    let paths = priority::route_in_order(&problem, &order, steps, crew, budget)?;
    Ok(paths.iter().all(|path| !path.is_empty()).then(|| problem.plan(&paths)))
}
