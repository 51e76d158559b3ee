//! Replays a plan against the rules.

#[cfg(test)]
mod tests;

use crate::Cell;
use crate::fleet::{Instance, Plan};

/// The first thing wrong with a plan. It displays as a sentence with the step, agents and cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step}: {cause}")]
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
pub fn check_plan(instance: &Instance, plan: &Plan) -> Result<(), Fault> {
    check_starts(instance, plan)?;
    // Paths are quickest to check one by one. The replay then runs up to the first bad move.
    let paths = plan.paths().iter().enumerate();
    let bad_moves = paths.filter_map(|(agent, path)| check_moves(instance, agent, path).err());
    let first_bad_move = bad_moves.min_by_key(|fault| fault.step);
    let steps = first_bad_move.as_ref().map_or(plan.makespan() + 1, |fault| fault.step);
    check_meetings(instance, plan.paths(), steps)?;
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
        let (step, goal) = (path.len() - 1, instance.agents()[agent].goal);
        if path[step] != goal {
            let deed = format!("ends at {}, not at its goal {goal}", path[step]);
            return Err(blame(instance, step, &[agent], path[step], deed));
        }
    }
    Ok(())
}

/// Checks one agent's path as if it were alone.
fn check_moves(instance: &Instance, agent: usize, path: &[Cell]) -> Result<(), Fault> {
    let (grid, goal) = (instance.grid(), instance.agents()[agent].goal);
    for (&[from, to], step) in path.array_windows().zip(1..) {
        let deed = if !grid.contains(to) {
            format!("leaves the map at {}", { to })
        } else if !grid.is_free(to) {
            format!("is on a wall at {}", { to })
        } else if from.x.abs_diff(to.x) + from.y.abs_diff(to.y) > 1 {
            format!("jumps from {} to {}", { from }, { to })
        } else if instance.rules().vanish && from == goal {
            format!("goes on after it vanished at {goal}")
        } else {
            continue;
        };
        return Err(blame(instance, step, &[agent], to, deed));
    }
    Ok(())
}

/// Checks that no agents get in each other's way in the first `steps` steps, whose moves must have
/// passed [`check_moves`]. Only agents under way cost time, so this is linear in the sum of costs.
fn check_meetings(instance: &Instance, paths: &[Vec<Cell>], steps: u32) -> Result<(), Fault> {
    let (grid, rules) = (instance.grid(), instance.rules());
    // For each cell, the last agent on it and the first step at which that one may be gone.
    let mut visits = vec![(0_u32, 0_u32); grid.area()];
    let mut under_way: Vec<_> = (0..).zip(paths.iter().map(Vec::as_slice)).collect();
    for step in 0..steps {
        under_way.retain(|(_, path)| (step as usize) < path.len());
        for &(agent, path) in &under_way {
            let cell = path[step as usize];
            let parks = step as usize + 1 == path.len()
                && !(rules.vanish && cell == instance.agents()[agent as usize].goal);
            let visit = (agent, if parks { u32::MAX } else { step + 1 });
            let (other, gone) = std::mem::replace(&mut visits[grid.index(cell)], visit);
            if gone >= step.max(1) && other != agent {
                let agents = [agent, other].map(|it| it as usize);
                check_encounter(instance, paths, step as usize, agents, gone > step)?;
            }
        }
    }
    Ok(())
}

/// Checks an agent that enters a cell on which another still is, or was in the step before.
fn check_encounter(
    instance: &Instance,
    paths: &[Vec<Cell>],
    step: usize,
    [agent, other]: [usize; 2],
    is_still_there: bool,
) -> Result<(), Fault> {
    let (from, to) = (paths[agent][step - 1], paths[agent][step]);
    let others_cell = paths[other].get(step);
    if is_still_there || others_cell == Some(&to) {
        let agents = [agent.min(other), agent.max(other)];
        let [first, second] = agents.map(|agent| instance.name(agent));
        let cause = format!("agents {first} and {second} are both at {to}");
        return Err(Fault { step: step as u32, agents: agents.into(), cell: Some(to), cause });
    }
    let deed = if others_cell == Some(&from) {
        format!("swaps with agent {} at {to}", instance.name(other))
    } else if !instance.rules().following {
        format!("follows agent {} into {to}", instance.name(other))
    } else {
        return Ok(());
    };
    Err(blame(instance, step, &[agent, other], to, deed))
}
