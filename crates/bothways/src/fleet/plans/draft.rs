//! Passes in which agents are routed one after another, each around those before it.

use std::collections::VecDeque;

use bothways_search::{Budget, Stop};

use super::intervals::{IntervalSearch, Request};
use super::timetable::Timetable;
use crate::fleet::Rules;
use crate::fleet::board::{Graph, Path, Problem};
use crate::fleet::crew::Crew;

/// Routes per thread between bookings: more would collide with each other too often.
const BATCH: usize = 8;
/// Expansions that a search may try per step of its trip. Negotiation mends a failure more
/// cheaply than a longer search would avoid it.
const CHEAP_PATIENCE: usize = 40;
const THOROUGH_PATIENCE: usize = 160;
/// Until the first failure there is hope of needing no negotiation at all.
const HOPEFUL_PATIENCE: usize = 300;
/// A short trip may need a long wait, so it is given the patience of this many steps more.
const EXTRA_STEPS: usize = 20;
/// The cheap pass gives up when mending its failures would mean routing this many agent-steps.
const HOPELESS: usize = 100_000;

/// Paths that do not collide while under way. An agent that found no way has an empty one.
pub struct Draft {
    pub paths: Vec<Path>,
    /// The order in which the agents were routed.
    order: Vec<usize>,
    /// So many failed that the rest were not tried.
    pub is_hopeless: bool,
}

struct Pass {
    rules: Rules,
    horizon: u32,
    patience: usize,
    most_failures: usize,
}

impl Draft {
    /// Those with the least slack go first. If all find a way, the draft is a plan.
    pub fn cheap(
        problem: &Problem,
        horizon: u32,
        crew: Crew,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let most_failures = HOPELESS / (horizon as usize + 1);
        let pass = Pass { rules: problem.rules, horizon, patience: CHEAP_PATIENCE, most_failures };
        pass.run(problem, problem.longest_first(), crew, budget)
    }

    /// Another try, in which those that failed go first. If all find a way, the draft is a plan.
    pub fn retry(
        &self,
        problem: &Problem,
        horizon: u32,
        crew: Crew,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut order = self.order.clone();
        order.sort_by_key(|&agent| !self.paths[agent].is_empty());
        Pass::thorough(problem.rules, horizon).run(problem, order, crew, budget)
    }

    /// A start for heavy traffic. Agents go through narrow ways in convoys, first one way and then
    /// the other, and none stays on its goal, where it might block the rest.
    pub fn in_convoys(
        problem: &Problem,
        horizon: u32,
        crew: Crew,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let pass = Pass::thorough(Rules { vanish: true, ..problem.rules }, horizon);
        pass.run(problem, with_the_flow_first(problem), crew, budget)
    }

    pub fn unrouted(&self) -> usize {
        self.paths.iter().filter(|path| path.is_empty()).count()
    }
}

impl Pass {
    fn thorough(rules: Rules, horizon: u32) -> Self {
        Self { rules, horizon, patience: THOROUGH_PATIENCE, most_failures: usize::MAX }
    }

    fn run(
        &self,
        problem: &Problem,
        order: Vec<usize>,
        crew: Crew,
        budget: &Budget,
    ) -> Result<Draft, Stop> {
        let mut timetable = Timetable::new(problem.graph, self.rules, self.horizon, budget)?;
        let mut memory =
            budget.charge((1 + crew.threads()) * problem.graph.span() * size_of::<u32>())?;
        let mut wanted_from = vec![0; problem.graph.span()];
        if !problem.rules.vanish {
            problem.trips.iter().for_each(|trip| wanted_from[trip.goal as usize] = trip.length + 1);
        }
        let searches = crew.equip(|| IntervalSearch::new(problem.graph));
        let batch_size = if crew.threads() == 1 { 1 } else { BATCH * crew.threads() };
        let mut paths = vec![Path::new(); problem.agents()];
        let (mut waiting, mut failures) = (VecDeque::from(order.clone()), 0);
        while !waiting.is_empty() && failures <= self.most_failures {
            let batch: Vec<usize> = waiting.drain(..batch_size.min(waiting.len())).collect();
            let per_step = if failures == 0 { HOPEFUL_PATIENCE } else { self.patience };
            let routes = searches.map(&batch, |search, &agent| {
                let patience = per_step * (problem.trips[agent].length as usize + EXTRA_STEPS);
                let (timetable, wanted_from, deadline) =
                    (&timetable, &wanted_from[..], self.horizon);
                search.route(
                    &Request { problem, timetable, wanted_from, agent, deadline, patience },
                    budget,
                )
            })?;
            let mut again = Vec::new();
            for (place, (agent, route)) in batch.into_iter().zip(routes).enumerate() {
                match route {
                    None => failures += 1,
                    Some(path) if place > 0 && !timetable.admits(&path) => again.push(agent),
                    Some(path) => {
                        memory.grow(size_of_val(&path[..]))?;
                        timetable.toggle(&path)?;
                        paths[agent] = path;
                    }
                }
            }
            again.into_iter().rev().for_each(|agent| waiting.push_front(agent));
        }
        Ok(Draft { paths, order, is_hopeless: !waiting.is_empty() })
    }
}

/// Splits the agents by whether their shortest paths run mostly with or against those of the longer
/// trips. A path that runs against the flow counts towards it in reverse.
fn with_the_flow_first(problem: &Problem) -> Vec<usize> {
    let mut flow = vec![[0_i32; 4]; problem.graph.span()];
    let is_with_the_flow = |&agent: &usize| {
        let path: Path = problem.way_home(agent, problem.trips[agent].start).collect();
        let moves = || {
            path.windows(2).map(|pair| {
                (pair[0] as usize, pair[1] as usize, Graph::direction(pair[0], pair[1]))
            })
        };
        let agreement: i64 =
            moves().map(|(from, _, way)| i64::from(flow[from][way as usize])).sum();
        let sign = if agreement >= 0 { 1 } else { -1 };
        for (from, to, way) in moves() {
            flow[from][way as usize] += sign;
            flow[to][way.opposite() as usize] -= sign;
        }
        sign > 0
    };
    let (with, against): (Vec<_>, Vec<_>) =
        problem.longest_first().into_iter().partition(is_with_the_flow);
    [with, against].concat()
}
