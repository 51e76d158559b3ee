//! Replays a plan against the rules.

mod lists;
mod meetings;
mod rings;
#[cfg(test)]
mod tests;

use self::lists::Lists;
use self::meetings::check_meetings;
use self::rings::check_rings;
use crate::Cell;
use crate::fleet::{Agent, Goal, Instance, Plan};

/// The first thing wrong with a plan. It displays as a sentence with the step, agents and cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step}: {cause}")]
#[non_exhaustive]
pub struct Fault {
    /// The step at which the plan goes wrong.
    pub step: u32,
    /// The agents concerned, by index.
    pub agents: Vec<usize>,
    /// Where it goes wrong, if anywhere in particular.
    pub cell: Option<Cell>,
    cause: String,
}

/// Checks that `plan` does every agent's job within the rules.
///
/// ```
/// use bothways::fleet::{Plan, Rules, check_plan};
///
/// let instance = bothways::formats::maze::parse("a.A", Rules::default())?;
/// let leap = Plan::new(vec![vec![(0, 0).into(), (2, 0).into()]]);
/// let fault = check_plan(&instance, &leap).unwrap_err();
/// assert_eq!(fault.to_string(), "step 1: agent a jumps from (0, 0) to (2, 0)");
/// # Ok::<(), bothways::formats::InputError>(())
/// ```
///
/// # Errors
///
/// The first fault, if there is one.
pub fn check_plan(instance: &Instance, plan: &Plan) -> Result<(), Fault> {
    check_starts(instance, plan)?;
    // Paths are quickest to check one by one. Each replay then runs up to the first fault so far.
    let (lists, paths) = (Lists::of(instance), plan.paths().iter().enumerate());
    let bad_moves =
        paths.filter_map(|(agent, path)| check_moves(instance, &lists, agent, path).err());
    let mut first = bad_moves.min_by_key(|fault| fault.step);
    for replay in [check_meetings, check_rings] {
        let sound = first.as_ref().map_or(usize::MAX, |fault| fault.step as usize);
        let paths: Vec<_> =
            plan.paths().iter().map(|path| &path[..path.len().min(sound)]).collect();
        first = replay(instance, &paths).err().or(first);
    }
    first.map_or(Ok(()), Err)?;
    check_ends(instance, &lists, plan)?;
    lists.check_all_are_used(plan)
}

/// A fault of `agents`, of which the first is the subject of the `deed`.
#[cold]
fn blame(instance: &Instance, step: usize, agents: &[usize], cell: Cell, deed: String) -> Fault {
    let cause = format!("agent {} {deed}", instance.name(agents[0]));
    Fault { step: step as u32, agents: agents.to_vec(), cell: Some(cell), cause }
}

fn check_starts(instance: &Instance, plan: &Plan) -> Result<(), Fault> {
    let (paths, agents) = (plan.paths(), instance.agents());
    if paths.len() != agents.len() {
        let cause = match paths.len() {
            0 => "the plan is empty".to_owned(),
            count => format!("the plan has {count} paths for {} agents", agents.len()),
        };
        return Err(Fault { step: 0, agents: Vec::new(), cell: None, cause });
    }
    for (agent, path) in paths.iter().enumerate() {
        let start = agents[agent].start;
        let Some(&first) = path.first() else {
            let cause = format!("agent {} has an empty path", instance.name(agent));
            return Err(Fault { step: 0, agents: vec![agent], cell: None, cause });
        };
        if first != start {
            let deed = format!("begins at {first}, not at its start {start}");
            return Err(blame(instance, 0, &[agent], first, deed));
        }
    }
    Ok(())
}

fn check_ends(instance: &Instance, lists: &Lists, plan: &Plan) -> Result<(), Fault> {
    for (agent, path) in plan.paths().iter().enumerate() {
        let (Agent { via, goal, .. }, step) = (&instance.agents()[agent], path.len() - 1);
        let end = path[step];
        let deed = if let Some(missed) = via_left(via, path).first() {
            format!("ends at {end} without having visited {missed} in its turn")
        } else if let Some(goal) = goal.cell().filter(|&goal| goal != end) {
            format!("ends at {end}, not at its goal {goal}")
        } else if !instance.stays(agent) && !lists.is_goal(agent, end) {
            format!("ends at {end}, on none of its goals")
        } else {
            continue;
        };
        return Err(blame(instance, step, &[agent], end, deed));
    }
    Ok(())
}

/// The cells of `via` that are still to be visited after `path`.
fn via_left<'a>(mut via: &'a [Cell], mut path: &[Cell]) -> &'a [Cell] {
    while let Some(step) = via.first().and_then(|next| path.iter().position(|cell| cell == next)) {
        (via, path) = (&via[1..], &path[step..]);
    }
    via
}

/// Checks one agent's path as if it were alone.
fn check_moves(
    instance: &Instance,
    lists: &Lists,
    agent: usize,
    path: &[Cell],
) -> Result<(), Fault> {
    let (grid, Agent { via, goal, .. }) = (instance.grid(), &instance.agents()[agent]);
    let (is_fixed, vanishes, mut via) = (*goal == Goal::Fixed, !instance.stays(agent), &via[..]);
    for (&[from, to], step) in path.array_windows().zip(1..) {
        via = via_left(via, &[from]);
        let deed = if !grid.contains(to) {
            format!("leaves the map at {to}")
        } else if !grid.is_free(to) {
            format!("is on a wall at {to}")
        } else if from.x.abs_diff(to.x) + from.y.abs_diff(to.y) > 1 {
            format!("jumps from {from} to {to}")
        } else if grid.has_lanes() && grid.is_against_lane(from, to) {
            format!("goes against a lane from {from} to {to}")
        } else if is_fixed && from != to {
            format!("is fixed, and moves to {to}")
        } else if vanishes && via.is_empty() && lists.is_goal(agent, from) {
            format!("goes on after it vanished at {from}")
        } else {
            continue;
        };
        return Err(blame(instance, step, &[agent], to, deed));
    }
    Ok(())
}
