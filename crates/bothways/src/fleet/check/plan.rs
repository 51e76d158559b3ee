//! Replays a plan against the rules.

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
pub fn check_plan(instance: &Instance, plan: &Plan) -> Result<(), Fault> {
    check_starts(instance, plan)?;
    let mut replay = Replay::new(instance, plan);
    for step in 1..=plan.makespan() as usize {
        replay.advance(step)?;
    }
    check_goals(instance, plan)
}

fn fault(step: usize, agents: &[usize], cell: Option<Cell>, cause: String) -> Fault {
    Fault { step: step as u32, agents: agents.to_vec(), cell, cause }
}

fn check_starts(instance: &Instance, plan: &Plan) -> Result<(), Fault> {
    let (paths, agents) = (plan.paths(), instance.agents());
    if paths.len() != agents.len() {
        let cause = match paths.len() {
            0 => "the plan is empty".to_owned(),
            count => format!("the plan has {count} paths for {} agents", agents.len()),
        };
        return Err(fault(0, &[], None, cause));
    }
    for (agent, path) in paths.iter().enumerate() {
        let (start, first) = (agents[agent].start, path.first().copied());
        let problem = match first {
            Some(cell) if cell == start => continue,
            Some(cell) => format!("begins at {cell}, not at its start {start}"),
            None => "has an empty path".to_owned(),
        };
        return Err(fault(0, &[agent], first, format!("agent {} {problem}", instance.name(agent))));
    }
    Ok(())
}

fn check_goals(instance: &Instance, plan: &Plan) -> Result<(), Fault> {
    for (agent, path) in plan.paths().iter().enumerate() {
        let (step, goal) = (path.len() - 1, instance.agents()[agent].goal);
        if path[step] != goal {
            let (name, last) = (instance.name(agent), path[step]);
            let cause = format!("agent {name} ends at {last}, not at its goal {goal}");
            return Err(fault(step, &[agent], Some(last), cause));
        }
    }
    Ok(())
}

/// The board part-way through a plan. Only agents still under way cost time, so a replay is linear
/// in the sum of costs.
struct Replay<'a> {
    instance: &'a Instance,
    paths: &'a [Vec<Cell>],
    /// For each cell, 1 + the agent on it, or 0.
    occupants: Vec<u32>,
    under_way: Vec<usize>,
}

impl<'a> Replay<'a> {
    fn new(instance: &'a Instance, plan: &'a Plan) -> Self {
        let (paths, occupants) = (plan.paths(), vec![0; instance.grid().area()]);
        let mut replay = Self { instance, paths, occupants, under_way: (0..paths.len()).collect() };
        for (agent, path) in paths.iter().enumerate() {
            replay.put(path[0], Some(agent));
        }
        replay
    }

    fn occupant(&self, cell: Cell) -> Option<usize> {
        (self.occupants[self.instance.grid().index(cell)] as usize).checked_sub(1)
    }

    fn put(&mut self, cell: Cell, agent: Option<usize>) {
        self.occupants[self.instance.grid().index(cell)] =
            agent.map_or(0, |agent| agent as u32 + 1);
    }

    fn advance(&mut self, step: usize) -> Result<(), Fault> {
        let (instance, paths) = (self.instance, self.paths);
        let mut under_way = std::mem::take(&mut self.under_way);
        for &agent in under_way.iter().filter(|&&agent| step < paths[agent].len()) {
            self.check_move(agent, step)?;
        }
        under_way.retain(|&agent| {
            let (before, moves_on) = (paths[agent][step - 1], step < paths[agent].len());
            if moves_on || (instance.rules().vanish && before == instance.agents()[agent].goal) {
                self.put(before, None);
            }
            moves_on
        });
        for &agent in &under_way {
            let cell = paths[agent][step];
            if let Some(other) = self.occupant(cell) {
                let (first, second) = (instance.name(other), instance.name(agent));
                let cause = format!("agents {first} and {second} are both at {cell}");
                return Err(fault(step, &[other, agent], Some(cell), cause));
            }
            self.put(cell, Some(agent));
        }
        self.under_way = under_way;
        Ok(())
    }

    /// Checks one agent's move against the board as it was before the step.
    fn check_move(&self, agent: usize, step: usize) -> Result<(), Fault> {
        let (instance, rules) = (self.instance, self.instance.rules());
        let (from, to) = (self.paths[agent][step - 1], self.paths[agent][step]);
        let blame = |agents: &[usize], problem: String| {
            Err(fault(step, agents, Some(to), format!("agent {} {problem}", instance.name(agent))))
        };
        if !instance.grid().contains(to) {
            return blame(&[agent], format!("leaves the map at {to}"));
        }
        if !instance.grid().is_free(to) {
            return blame(&[agent], format!("is on a wall at {to}"));
        }
        if from.x.abs_diff(to.x) + from.y.abs_diff(to.y) > 1 {
            return blame(&[agent], format!("jumps from {from} to {to}"));
        }
        if rules.vanish && from == instance.agents()[agent].goal {
            return blame(&[agent], format!("goes on after it vanished at {from}"));
        }
        let Some(other) = self.occupant(to).filter(|&other| other != agent) else { return Ok(()) };
        let next = self.paths[other].get(step);
        if next == Some(&from) {
            let other_name = instance.name(other);
            return blame(&[agent, other], format!("swaps with agent {other_name} at {to}"));
        }
        // One that stays is reported as a shared cell, which says more.
        if !rules.following && next.map_or(rules.vanish, |&next| next != to) {
            let other_name = instance.name(other);
            return blame(&[agent, other], format!("follows agent {other_name} into {to}"));
        }
        Ok(())
    }
}
