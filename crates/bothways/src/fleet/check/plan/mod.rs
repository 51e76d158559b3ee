//! Replays a plan against the rules.

mod meetings;
#[cfg(test)]
mod tests;

use meetings::check_meetings;

use crate::Cell;
use crate::fleet::{Instance, Plan};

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

/// Checks that `plan` takes every agent from its start to its goal within the rules.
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
    // Paths are quickest to check one by one. The replay then runs up to the first bad move.
    let paths = plan.paths().iter().enumerate();
    let bad_moves = paths.filter_map(|(agent, path)| check_moves(instance, agent, path).err());
    let first_bad_move = bad_moves.min_by_key(|fault| fault.step);
    let sound = first_bad_move.as_ref().map_or(usize::MAX, |fault| fault.step as usize);
    let paths: Vec<_> = plan.paths().iter().map(|path| &path[..path.len().min(sound)]).collect();
    check_meetings(instance, &paths)?;
    first_bad_move.map_or_else(|| check_goals(instance, plan), Err)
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

fn check_goals(instance: &Instance, plan: &Plan) -> Result<(), Fault> {
    for (agent, path) in plan.paths().iter().enumerate() {
        let (step, goal) = (path.len() - 1, instance.agents()[agent].destination());
        if path[step] != goal {
            let deed = format!("ends at {}, not at its goal {goal}", path[step]);
            return Err(blame(instance, step, &[agent], path[step], deed));
        }
    }
    Ok(())
}

/// Checks one agent's path as if it were alone.
fn check_moves(instance: &Instance, agent: usize, path: &[Cell]) -> Result<(), Fault> {
    let (grid, goal) = (instance.grid(), instance.agents()[agent].destination());
    for ([from, to], step) in path.array_windows().zip(1..) {
        let deed = if !grid.contains(*to) {
            format!("leaves the map at {to}")
        } else if !grid.is_free(*to) {
            format!("is on a wall at {to}")
        } else if from.x.abs_diff(to.x) + from.y.abs_diff(to.y) > 1 {
            format!("jumps from {from} to {to}")
        } else if instance.rules().vanish && *from == goal {
            format!("goes on after it vanished at {goal}")
        } else {
            continue;
        };
        return Err(blame(instance, step, &[agent], *to, deed));
    }
    Ok(())
}
