//! Takes back the changes of path that a search made for no gain.
//!
//! An agent keeps its new path if the old one would cost more. So does any agent whose old path is in
//! the way of one that is kept, and so on. All the others go back at once, which also undoes changes
//! that can only be undone together, such as an exchange of lanes.

use bothways_search::{Budget, Stop};

use crate::fleet::Instance;
use crate::fleet::prioritised::{Reservations, polish_some};
use crate::fleet::problem::{Path, Problem, arrival, makespan};

/// Puts `old` paths back into a plan, and straightens the paths that stay new. A later arrival costs
/// nothing up to the step `free_until`. The `paths` are a plan whenever it stops.
pub fn restore(
    instance: &Instance,
    problem: &Problem,
    old: &[Path],
    paths: &mut [Path],
    free_until: u32,
    budget: &Budget,
) -> Result<(), Stop> {
    let latest = budget.depth().unwrap_or(u32::MAX).min(free_until);
    // An agent with a list of goals keeps its new end, or a goal might go unused.
    let has_list = |agent: usize| instance.agents()[agent].goal.is_list();
    let may_return = |&agent: &usize| {
        let (old, new) = (&old[agent], &paths[agent]);
        let may_end = !old.is_empty() && (!has_list(agent) || old.last() == new.last());
        old != new && may_end && arrival(old) <= arrival(new).max(latest)
    };
    let (mut returning, mut staying): (Vec<_>, Vec<_>) = (0..paths.len()).partition(may_return);
    let horizon = makespan(paths).max(makespan(old));
    let mut booked = Reservations::new(&problem.graph, problem.rules, horizon, budget)?;
    let stays = |agent: usize| problem.jobs[agent].stays;
    while !returning.is_empty() {
        budget.poll()?;
        staying.drain(..).try_for_each(|agent| booked.toggle(&paths[agent], stays(agent)))?;
        for agent in std::mem::take(&mut returning) {
            let fits = booked.book(&problem.graph, &old[agent], stays(agent))?;
            if fits { &mut returning } else { &mut staying }.push(agent);
        }
        if staying.is_empty() {
            break;
        }
        returning.iter().try_for_each(|&agent| booked.toggle(&old[agent], stays(agent)))?;
    }
    returning.into_iter().for_each(|agent| paths[agent].clone_from(&old[agent]));
    let changed =
        (0..paths.len()).filter(|&agent| paths[agent] != old[agent] && !has_list(agent)).collect();
    polish_some(problem, paths, changed, budget)
}
