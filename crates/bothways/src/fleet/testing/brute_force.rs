//! Dijkstra's search over joint states, with the rules as they are worded. It shares no code with
//! the solvers or the checkers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use crate::Cell;
use crate::fleet::{Agent, Goal, Instance, Objective};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Status {
    /// `None` once the agent has vanished.
    cell: Option<Cell>,
    /// The `via` cells behind it.
    stage: usize,
    has_made_last_move: bool,
}

/// The least makespan, or `None` if there is no plan.
pub fn brute_force(instance: &Instance) -> Option<u32> {
    least_cost(instance, Objective::Makespan, None)
}

/// The optimum among the plans of at most `most_steps`, or `None` if there is no such plan.
pub fn least_cost(
    instance: &Instance,
    objective: Objective,
    most_steps: Option<u32>,
) -> Option<u32> {
    let (agents, to_serve) = (instance.agents(), to_serve(instance));
    let start: Vec<_> = agents.iter().map(|agent| entering(agent, agent.start, 0)).collect();
    // Without a limit the steps left never change, so that the search ends.
    let mut queue = BinaryHeap::from([Reverse((0, most_steps, start))]);
    let mut costs = HashMap::default();
    while let Some(Reverse((cost, steps_left, state))) = queue.pop() {
        let fleet = || agents.iter().zip(&state);
        let served =
            fleet().filter(|(agent, status)| agent.goal.is_list() && is_on_goal(agent, status));
        if fleet().all(|(agent, status)| may_stop(agent, status)) && served.count() == to_serve {
            return Some(cost);
        }
        if steps_left == Some(0) {
            continue;
        }
        let options = fleet().map(|(agent, status)| options(instance, objective, agent, *status));
        each_step(instance, &state, &Vec::from_iter(options), &mut Vec::new(), &mut |after| {
            let busy = after.iter().filter(|status| !status.has_made_last_move).count() as u32;
            let cost = cost + if objective == Objective::Makespan { 1 } else { busy };
            let steps_left = steps_left.map(|steps| steps - 1);
            let known = costs.entry((steps_left, after.to_vec())).or_insert(u32::MAX);
            if cost < *known {
                *known = cost;
                queue.push(Reverse((cost, steps_left, after.to_vec())));
            }
        });
    }
    None
}

/// How many agents with a list must end on it.
fn to_serve(instance: &Instance) -> usize {
    fn most_served(lists: &[&[Cell]], taken: &[Cell]) -> usize {
        let Some((list, rest)) = lists.split_first() else { return 0 };
        let free = list.iter().filter(|cell| !taken.contains(cell));
        let served = free.map(|&cell| 1 + most_served(rest, &[taken, &[cell]].concat()));
        served.fold(most_served(rest, taken), usize::max)
    }
    let (choosers, others): (Vec<_>, Vec<_>) =
        instance.agents().iter().partition(|it| it.goal.is_list());
    let lists = Vec::from_iter(choosers.iter().map(|agent| agent.goal.cells()));
    let own =
        |agent: &Agent| agent.goal.cell().or((agent.goal == Goal::Fixed).then_some(agent.start));
    let taken = Vec::from_iter(others.into_iter().filter_map(own));
    if instance.rules().vanish { lists.len() } else { most_served(&lists, &taken) }
}

fn is_on_goal(agent: &Agent, status: &Status) -> bool {
    status.cell.is_none_or(|cell| agent.goal.cells().contains(&cell))
}

fn may_stop(agent: &Agent, status: &Status) -> bool {
    status.stage == agent.via.len() && (agent.goal.cell().is_none() || is_on_goal(agent, status))
}

fn entering(agent: &Agent, cell: Cell, mut stage: usize) -> Status {
    while agent.via.get(stage) == Some(&cell) {
        stage += 1;
    }
    Status { cell: Some(cell), stage, has_made_last_move: agent.goal == Goal::Fixed }
}

/// What an agent alone can do in a step.
fn options(instance: &Instance, objective: Objective, agent: &Agent, now: Status) -> Vec<Status> {
    let (grid, stopped) = (instance.grid(), Status { has_made_last_move: true, ..now });
    let Some(from @ Cell { x, y }) = now.cell.filter(|_| !now.has_made_last_move) else {
        return vec![now];
    };
    if instance.rules().vanish && may_stop(agent, &now) && is_on_goal(agent, &now) {
        return vec![Status { cell: None, ..stopped }];
    }
    let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
    let is_open = |&to: &Cell| grid.is_free(to) && !grid.is_against_lane(from, to);
    let moves = around.map(Cell::from).into_iter().filter(is_open).chain([from]);
    let stop = (objective != Objective::Makespan && may_stop(agent, &now)).then_some(stopped);
    moves.map(|to| entering(agent, to, now.stage)).chain(stop).collect()
}

/// Visits each way to complete `after`.
fn each_step(
    instance: &Instance,
    before: &[Status],
    options: &[Vec<Status>],
    after: &mut Vec<Status>,
    visit: &mut impl FnMut(&[Status]),
) {
    let (agent, rules) = (after.len(), instance.rules());
    if agent == before.len() {
        if rules.rotations || !has_ring(before, after) {
            visit(after);
        }
        return;
    }
    for &status in &options[agent] {
        let (from, to) = (before[agent].cell, status.cell);
        let meets =
            |(was, now): (&Status, &Status)| now.cell == to || (was.cell, now.cell) == (to, from);
        let follows = !rules.following && to != from && before.iter().any(|was| was.cell == to);
        if to.is_none() || !(follows || before.iter().zip(&*after).any(meets)) {
            after.push(status);
            each_step(instance, before, options, after, visit);
            after.pop();
        }
    }
}

fn has_ring(before: &[Status], after: &[Status]) -> bool {
    let ahead = |&agent: &usize| {
        let to = after[agent].cell.filter(|&to| Some(to) != before[agent].cell)?;
        before.iter().position(|was| was.cell == Some(to))
    };
    (0..before.len())
        .any(|agent| std::iter::successors(Some(agent), ahead).nth(before.len()).is_some())
}
