//! Turns a plan for lists of goals into one for an assignment, and back.

use crate::fleet::problem::{Path, Problem};
use crate::fleet::{Agent, Goal, Instance, Plan};

/// The instance in which each agent with a list has the goal on which it ends in `plan`, or none.
pub fn assigned_by(instance: &Instance, plan: &Plan) -> Instance {
    instance.with_goals(choosers(instance).map(|(index, agent)| {
        let end = plan.paths()[index].last().filter(|end| agent.goal.cells().contains(end));
        (index, end.map_or(Goal::Anywhere, |&end| end.into()))
    }))
}

/// Makes an assignment's plan one for the lists, where agents vanish on the first goal that they reach.
pub fn end_on_first_goals(instance: &Instance, problem: &Problem, paths: &mut [Path]) {
    for (index, agent) in choosers(instance).filter(|_| problem.rules.vanish) {
        let (job, list, mut stage) = (&problem.jobs[index], agent.goal.cells(), 0);
        let end = paths[index].iter().position(|&vertex| {
            stage = job.stage_on(vertex, stage);
            stage == job.last_stage() && list.contains(&problem.graph.cell(vertex))
        });
        paths[index].truncate(end.map_or(usize::MAX, |step| step + 1));
    }
}

fn choosers(instance: &Instance) -> impl Iterator<Item = (usize, &Agent)> {
    instance.agents().iter().enumerate().filter(|(_, agent)| agent.goal.is_list())
}
