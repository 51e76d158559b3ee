//! The cheap pass: agents are routed one after another, each around those before it.

use std::cmp::Reverse;
use std::collections::VecDeque;

use bothways_search::{Budget, Stop};

use super::intervals::{IntervalSearch, Request};
use super::timetable::Timetable;
use crate::fleet::board::{Path, Problem};
use crate::fleet::crew::Crew;

/// Routes per thread between bookings: more would collide with each other too often.
const BATCH: usize = 4;
/// Intervals that a search may expand per step of its trip.
const PATIENCE: usize = 200;

/// Routes the agents in `order` within `horizon`. Those that find no way get an empty path.
pub fn route_in_order(
    problem: &Problem,
    order: &[usize],
    horizon: u32,
    crew: Crew,
    budget: &Budget,
) -> Result<Vec<Path>, Stop> {
    let mut timetable = Timetable::new(problem, horizon, budget)?;
    let _memory = budget.charge(problem.graph.span() * size_of::<u32>())?;
    let mut wanted_from = vec![u32::MAX; problem.graph.span()];
    if !problem.rules.vanish {
        problem.trips.iter().for_each(|trip| wanted_from[trip.goal as usize] = trip.length);
    }
    let searches = crew.equip(IntervalSearch::default);
    let batch_size = if crew.threads() == 1 { 1 } else { BATCH * crew.threads() };
    let mut paths = vec![Path::new(); problem.agents()];
    let mut waiting: VecDeque<usize> = order.iter().copied().collect();
    while !waiting.is_empty() {
        let batch: Vec<usize> = waiting.drain(..batch_size.min(waiting.len())).collect();
        let routes = searches.map(&batch, |search, &agent| {
            budget.poll()?;
            let patience = PATIENCE * (problem.trips[agent].length as usize + 20);
            let (timetable, wanted_from) = (&timetable, &wanted_from[..]);
            Ok(search.route(&Request {
                problem,
                timetable,
                wanted_from,
                agent,
                deadline: horizon,
                patience,
            }))
        })?;
        let mut again = Vec::new();
        for (place, (agent, (path, _))) in batch.into_iter().zip(routes).enumerate() {
            let Some(path) = path else { continue };
            if place == 0 || timetable.admits(&path) {
                timetable.toggle(&path)?;
                wanted_from[problem.trips[agent].goal as usize] = u32::MAX;
                paths[agent] = path;
            } else {
                again.push(agent);
            }
        }
        again.into_iter().rev().for_each(|agent| waiting.push_front(agent));
    }
    Ok(paths)
}

/// The agents with the least slack first.
pub fn longest_first(problem: &Problem) -> Vec<usize> {
    let mut order: Vec<usize> = (0..problem.agents()).collect();
    order.sort_by_key(|&agent| Reverse(problem.trips[agent].length));
    order
}
