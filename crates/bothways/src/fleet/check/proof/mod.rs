//! Derives the claim of a proof from the instance alone, with one file for each kind of argument.
//!
//! A bound of `steps` is checked by showing that no plan ends within a horizon of `steps - 1`.

mod blanks;
mod bottleneck;
mod corridor;
mod distance;
mod finding;
mod impasse;
mod joint_search;
mod lists;
mod moves;
mod order;
mod prices;
mod single_file;

use bothways_search::Budget;

pub use self::distance::obstacle;
pub use self::finding::ProofCheck;
use self::lists::Choosers;
use self::moves::{UNREACHED, floor, two_way};
use crate::Options;
use crate::fleet::{self, Instance, Objective, Proof};

/// Why a proof does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ProofFault(String);

/// [`check_proof_within`] the default limits.
///
/// # Errors
///
/// If the proof does not hold.
pub fn check_proof(instance: &Instance, proof: &Proof) -> Result<ProofCheck, ProofFault> {
    check_proof_within(instance, proof, &Options::default())
}

/// Checks that `proof` shows what it claims about `instance`. A limit in `options` that comes first
/// leaves it [`Unverified`](ProofCheck::Unverified).
///
/// # Errors
///
/// If the proof does not hold, even where its bound is true for some other reason.
pub fn check_proof_within(
    instance: &Instance,
    proof: &Proof,
    options: &Options,
) -> Result<ProofCheck, ProofFault> {
    let floor = &floor(instance);
    check_references(instance, proof)?;
    if !proof.applies_to(instance) {
        return Err(ProofFault("its kind of argument does not hold under these rules".to_owned()));
    }
    let budget = &Budget::start(&options.limits);
    let horizon = proof.lower_bound().map_or(UNREACHED, i64::from) - 1;
    let choosers = || Choosers::new(instance, floor, budget);
    let holds = match proof {
        Proof::Trivial => Ok(true),
        Proof::Distance { agent, .. } | Proof::CutOff { agent } => {
            Ok(distance::trip_of(instance, floor, *agent) > horizon)
        }
        Proof::Bottleneck { cells, agents, .. } => {
            bottleneck::overflows(instance, floor, cells, agents, horizon, budget)
        }
        Proof::Corridor { cells, agents, .. } => {
            corridor::jams(instance, &two_way(floor), cells, agents, horizon, budget)
        }
        &Proof::Blanks { cell, blanks, moves, .. } => {
            blanks::are_too_few(instance, floor, (cell, blanks, moves), horizon, budget)
        }
        Proof::Impasse(impasse) => Ok(impasse::holds(instance, impasse)),
        Proof::Distances { .. } => prices::trips_exceed(instance, floor, horizon, budget),
        Proof::Prices { table, .. } => {
            prices::prices_exceed(instance, floor, table, horizon, budget)
        }
        Proof::CostSearch { steps, within } => {
            let found = fleet::solve::repeat_cost_search(
                instance,
                *steps,
                &budget.share(u64::MAX, *within),
            );
            return ProofCheck::by_repeating(found).ok_or_else(|| does_not_follow(instance, proof));
        }
        Proof::Shortage { agents, .. } | Proof::Unassignable { agents } => {
            choosers().and_then(|it| it.run_short(agents, horizon, budget))
        }
        Proof::Assignment { prices, anywhere, .. } => choosers()
            .and_then(|it| it.least_sum(prices, *anywhere, budget))
            .map(|sum| sum > horizon),
        Proof::Flow { slots, .. } => {
            choosers().and_then(|it| it.are_cut_off(slots, horizon, budget))
        }
        Proof::Order { agents } => Ok(order::cannot_change(instance, floor, agents)),
        Proof::Search { agents, .. } | Proof::Exhausted { agents } => {
            let group = instance.only_moving(agents);
            let plain = joint_search::finds_no_plan(&group, floor, horizon, budget);
            let solve = |options: &Options| {
                let options = Options {
                    improve: false,
                    gap: 0.0,
                    objective: Objective::Makespan,
                    ..options.clone()
                };
                fleet::solve(&group, &options).outcome
            };
            return ProofCheck::by_searching(plain, proof.lower_bound(), options, budget, solve)
                .ok_or_else(|| does_not_follow(instance, proof));
        }
    };
    ProofCheck::by_deriving(holds).ok_or_else(|| does_not_follow(instance, proof))
}

fn does_not_follow(instance: &Instance, proof: &Proof) -> ProofFault {
    ProofFault(format!("it does not follow that {}", proof.explain(instance)))
}

/// Checks that the agents and cells of a proof are those of the instance.
fn check_references(instance: &Instance, proof: &Proof) -> Result<(), ProofFault> {
    let mut listed = vec![false; instance.agents().len()];
    for &agent in proof.agents() {
        if listed.get_mut(agent).is_none_or(|listed| std::mem::replace(listed, true)) {
            return Err(ProofFault(format!("agent {agent} is listed twice or does not exist")));
        }
    }
    let blocked = proof.cells().iter().find(|&&cell| !instance.grid().is_free(cell));
    blocked.map_or(Ok(()), |cell| Err(ProofFault(format!("{cell} is not a free cell"))))
}
