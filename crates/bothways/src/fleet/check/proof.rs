//! Re-derives the claim of a proof from the instance alone.

use std::collections::VecDeque;

use crate::fleet::{Agent, Instance, Proof};
use crate::{Cell, Grid};

/// How far [`check_proof`] could follow a proof that it did not refute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofCheck {
    /// The claim was derived again.
    Verified,
    /// The claim rests on a search that was not repeated.
    NotRepeated,
}

/// Why a proof does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ProofFault(String);

/// Checks that `proof` shows what it claims about `instance`.
pub fn check_proof(instance: &Instance, proof: &Proof) -> Result<ProofCheck, ProofFault> {
    let grid = instance.grid();
    let mut listed = vec![false; instance.agents().len()];
    for &agent in proof.agents() {
        if listed.get_mut(agent).is_none_or(|listed| std::mem::replace(listed, true)) {
            return Err(ProofFault(format!("agent {agent} is listed twice or does not exist")));
        }
    }
    if let Some(cell) = proof.cells().iter().find(|&&cell| !grid.is_free(cell)) {
        return Err(ProofFault(format!("{cell} is not a free cell")));
    }
    let trip = |agent: usize| trip_avoiding(grid, &instance.agents()[agent], &[]);
    let holds = match proof {
        Proof::Trivial => true,
        Proof::Distance { agent, steps } => trip(*agent) >= i64::from(*steps),
        Proof::CutOff { agent } => trip(*agent) == UNREACHED,
        Proof::Bottleneck { cells, agents, steps } => {
            overflows(instance, cells, agents, i64::from(*steps) - 1)
        }
        Proof::Corridor { .. }
        | Proof::Search { .. }
        | Proof::Order { .. }
        | Proof::Exhausted { .. } => {
            return Ok(ProofCheck::NotRepeated);
        }
    };
    let fault = || ProofFault(format!("it does not follow that {}", proof.explain(instance)));
    holds.then_some(ProofCheck::Verified).ok_or_else(fault)
}

const UNREACHED: i64 = u32::MAX as i64;

fn distances(grid: &Grid, source: Cell, walls: &[Cell]) -> impl Fn(Cell) -> i64 {
    let mut found = vec![u32::MAX; grid.area()];
    let mut queue = VecDeque::from([(source, 0)]);
    while let Some((cell @ Cell { x, y }, distance)) = queue.pop_front() {
        if grid.is_free(cell) && found[grid.index(cell)] == u32::MAX && !walls.contains(&cell) {
            found[grid.index(cell)] = distance;
            let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            queue.extend(around.map(|next| (next.into(), distance + 1)));
        }
    }
    move |cell| i64::from(found[grid.index(cell)])
}

fn trip_avoiding(grid: &Grid, agent: &Agent, walls: &[Cell]) -> i64 {
    distances(grid, agent.start, walls)(agent.goal)
}

/// Whether more agents must stand on `cells` within `horizon` than the cells have turns for.
/// A turn is one step, or two when agents may not follow.
fn overflows(instance: &Instance, cells: &[Cell], agents: &[usize], horizon: i64) -> bool {
    let grid = instance.grid();
    let agents = || agents.iter().map(|&agent| &instance.agents()[agent]);
    let spacing = if instance.rules().following { 1 } else { 2 };
    let turns = cells.iter().map(|&cell| {
        let distance = distances(grid, cell, &[]);
        let windows = agents().map(|agent| (distance(agent.start), horizon - distance(agent.goal)));
        let open = windows.filter(|(first, last)| first <= last);
        let mut turns: Vec<_> =
            open.map(|(first, last)| (first / spacing, last / spacing)).collect();
        turns.sort_unstable();
        let mut counted_up_to = -1;
        let count_new = |(first, last): (i64, i64)| {
            let new = last - counted_up_to.max(first - 1);
            counted_up_to = counted_up_to.max(last);
            new.max(0)
        };
        turns.into_iter().map(count_new).sum::<i64>()
    });
    turns.sum::<i64>() < agents().len() as i64
        && agents().all(|agent| trip_avoiding(grid, agent, cells) > horizon)
}
