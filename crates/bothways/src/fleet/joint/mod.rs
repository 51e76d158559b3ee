//! Exact search over the joint states of a few agents.
//!
//! Any map, rules and number of agents are taken, but the work grows exponentially with the agents.
//! The makespan of plain jobs has a [`space`] of its own, which can be searched from both ends. All
//! else is [`decomposed`].

mod decomposed;
mod member;
mod region;
mod space;
mod state;
#[cfg(test)]
mod tests;
mod tuned;

use bothways_search::{Budget, DEAD_END, Outcome, Search, Stop};
use bothways_search::{astar, bfs, bidirectional, deepening, ranked};

use self::region::{Region, Spot};
use self::space::{Joint, spot_bits};
use self::state::Packed;
pub(crate) use self::tuned::{Tuned, is_tuned_for};
use super::{Instance, Objective, Plan, Rules};
use crate::Engine;
use crate::fleet::graph::Graph;

/// States of up to this many bits are marked in a table of bits, of 2 MB at most.
const RANKED_BITS: usize = 24;
/// With fewer cells than this for each agent, the distances say little and A* is not worth its cost.
const CROWDED: usize = 4;
/// A grid has no triangles.
const SMALLEST_RING: usize = 4;
/// With more joint states than this, a complete search is out of reach.
const FEW_STATES: f64 = 1e9;
/// The work between two polls.
pub(super) const POLL_WORK: u64 = 1500;

/// Whether it is worth searching the whole fleet.
pub(super) fn has_few_states(instance: &Instance) -> bool {
    instance.placements() < FEW_STATES
}

/// Finds a plan with the least makespan. With a depth limit, only the cells that lie on a short
/// enough way of some agent are looked at.
pub(crate) fn solve(instance: &Instance, engine: Engine, budget: &Budget) -> Outcome<Plan> {
    let everyone = Vec::from_iter(0..instance.agents().len());
    solve_group(instance, &Graph::of(instance), &everyone, Objective::Makespan, engine, budget)
}

/// Like [`solve`], under any `objective`, for a `group` of the agents with the others removed. Fixed
/// agents stay, as the walls of `graph`. The budget's depth limits the steps, whatever the objective.
pub(super) fn solve_group(
    instance: &Instance,
    graph: &Graph,
    group: &[usize],
    objective: Objective,
    engine: Engine,
    budget: &Budget,
) -> Outcome<Plan> {
    let agents: Vec<_> = group.iter().map(|&agent| &instance.agents()[agent]).collect();
    let may_form_ring = instance.rules().tests_rings() && group.len() >= SMALLEST_RING;
    let is_plain =
        !graph.has_lanes() && !may_form_ring && agents.iter().all(|agent| agent.is_plain());
    if objective != Objective::Makespan || !is_plain {
        let outcome = decomposed::solve(&instance.only(group), graph, objective, engine, budget);
        return outcome.unwrap_or_else(|stop| Outcome::from_bounds(None, 0, Some(stop)));
    }
    if agents.iter().all(|agent| agent.start == agent.destination()) {
        let plan = Plan::new(agents.iter().map(|agent| vec![agent.start]).collect());
        return Outcome::from_bounds(Some(plan), 0, None);
    }
    if engine == Engine::Auto && tuned::fits(instance, group.len()) {
        return Tuned::default().solve(&instance.only(group), budget);
    }
    let region = match Region::survey(graph, &agents, budget) {
        Ok(region) => region,
        Err(stop) => return Outcome::from_bounds(None, 1, Some(stop)),
    };
    let longest_trip = region.longest_trip();
    let outcome = match longest_trip {
        DEAD_END => Outcome::Unsolvable,
        _ => search(&region, instance.rules(), engine, budget),
    };
    // A plan that is longer than the depth may need the cells that were left out.
    let most_provable = match budget.depth() {
        Some(depth) if region.is_clipped => depth + 1,
        _ => u32::MAX,
    };
    match outcome {
        Outcome::Unsolvable if region.is_clipped => {
            Outcome::from_bounds(None, most_provable, Some(Stop::Depth))
        }
        Outcome::Unknown { lower_bound, stop } => {
            Outcome::from_bounds(None, lower_bound.max(longest_trip).min(most_provable), stop)
        }
        settled => settled,
    }
}

/// Picks the engine, and the narrowest form of the states.
fn search(region: &Region, rules: Rules, engine: Engine, budget: &Budget) -> Outcome<Plan> {
    let engine = match engine {
        Engine::Auto if region.size() < CROWDED * region.agents() => Engine::Bidirectional,
        Engine::Auto => Engine::Astar,
        chosen => chosen,
    };
    let bits = spot_bits(region, rules) as usize * region.agents();
    if bits <= RANKED_BITS && matches!(engine, Engine::Bfs | Engine::Bidirectional) {
        let space = Joint::<u32>::new(region, rules, false);
        let (start, goal) = (space.start(), space.goal());
        let Search { outcome, .. } = match engine {
            Engine::Bfs => ranked::bfs(&space, start, |state| *state == goal, budget),
            _ => ranked::bidirectional(&space, start, goal, budget),
        };
        outcome.map(|path| space.plan(&path))
    } else if bits <= u32::BITS as usize {
        search_hashed::<u32>(region, rules, engine, budget)
    } else if bits <= u128::BITS as usize {
        search_hashed::<u128>(region, rules, engine, budget)
    } else {
        search_hashed::<Box<[Spot]>>(region, rules, engine, budget)
    }
}

fn search_hashed<State: Packed>(
    region: &Region,
    rules: Rules,
    engine: Engine,
    budget: &Budget,
) -> Outcome<Plan> {
    let is_guided = matches!(engine, Engine::Astar | Engine::Deepening);
    let space = Joint::<State>::new(region, rules, is_guided);
    let (start, goal) = (space.start(), space.goal());
    let (is_goal, estimate) =
        (|state: &State| *state == goal, |state: &State| space.estimate(state));
    let Search { outcome, .. } = match engine {
        Engine::Bfs => bfs(&space, start, is_goal, budget),
        Engine::Astar => astar(&space, start, is_goal, estimate, budget),
        Engine::Deepening => deepening(&space, start, is_goal, estimate, budget),
        Engine::Auto | Engine::Bidirectional => bidirectional(&space, start, goal.clone(), budget),
    };
    outcome.map(|path| space.plan(&path))
}
