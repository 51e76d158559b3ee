//! Whatever the solvers claim is verified, and whatever a brute force shows to be false is refused.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::files::Format;
use crate::fleet::testing::*;
use crate::fleet::{self, Instance, ProofCheck};
use crate::formats::{Origin, json};
use crate::hop::tests::brute_force::fewest_moves;
use crate::hop::tests::random_puzzle;
use crate::{Cell, Options, Report, hop};

fn saved(report: &Report) -> Value {
    let mut bytes = Vec::new();
    Format::Json.write(report, &Origin::default(), &mut bytes).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}

fn is_accepted(result: &Value) -> bool {
    json::parse(&result.to_string()).unwrap().check().is_ok()
}

/// A result that has `proof` and the bound that goes with it. It has no plan to give a lie away.
fn resting_on(result: &Value, proof: &Value) -> Value {
    let mut result = result.clone();
    for key in ["paths", "moves", "makespan", "sum_of_costs", "length"] {
        result[key] = Value::Null;
    }
    result["lower_bound"] = json!(proof.get("steps").or(proof.get("moves")));
    result["status"] =
        json!(if result["lower_bound"].is_null() { "unsolvable" } else { "unknown" });
    result["proof"] = proof.clone();
    result
}

/// The solver's own result passes, but not with another status or a bound past the optimum.
fn assert_only_the_truth_passes(result: &Value, optimum: Option<u32>) {
    assert!(is_accepted(result), "{result}");
    let statuses = ["optimal", "feasible", "unsolvable", "unknown"].map(|it| ("status", json!(it)));
    let bounds = [json!(optimum.unwrap_or(0) + 1), Value::Null].map(|it| ("lower_bound", it));
    for (key, lie) in statuses.into_iter().chain(bounds).filter(|(key, lie)| result[key] != *lie) {
        let mut forged = result.clone();
        forged[key] = lie;
        assert!(!is_accepted(&forged), "{forged}");
    }
}

/// The cells of a straight run from a random cell, in order: often a cut or a corridor.
fn some_cells(rng: &mut Rng, instance: &Instance) -> Vec<Cell> {
    let Cell { x, y } = rng.choice(Vec::from_iter(instance.grid().free_cells())).unwrap();
    let (across, length) = (rng.u32(..2), rng.u32(1..=3));
    let run = (0..length).map(|far| Cell::new(x + across * far, y + (1 - across) * far));
    run.take_while(|&cell| instance.grid().is_free(cell)).collect()
}

/// Makes up proofs of every kind, close to the optimum. Some are true, which shows that each check
/// is tried where it matters.
#[test]
fn no_fleet_proof_passes_that_claims_too_much() {
    for rules in ALL_RULES {
        let mut passed = BTreeSet::new();
        for seed in 0..120 {
            let rng = &mut Rng::with_seed(seed);
            let instance = [small_instance, narrow_instance, narrow_instance][seed as usize % 3];
            let instance = instance(rng, rules);
            let solution = fleet::solve(&instance, &Options::default());
            let (result, optimum) =
                (saved(&Report::Fleet(instance.clone(), solution)), brute_force(&instance));
            assert_only_the_truth_passes(&result, optimum);
            for round in 0..12 {
                let mut agents = Vec::from_iter(0..instance.agents().len());
                rng.shuffle(&mut agents);
                agents.truncate(rng.usize(1..=6));
                let (cells, steps) = (some_cells(rng, &instance), optimum.unwrap_or(4) + round % 2);
                let ends = [cells[0], cells[cells.len() - 1]];
                let mut proofs = vec![
                    json!({"kind": "distance", "agent": agents[0], "steps": steps}),
                    json!({"kind": "bottleneck", "cells": cells, "agents": agents, "steps": steps}),
                    json!({"kind": "corridor", "cells": cells, "agents": agents, "steps": steps}),
                    json!({"kind": "cut_off", "agent": agents[0]}),
                    json!({"kind": "order", "agents": agents}),
                    json!({"kind": "impasse", "reason": "full", "agent": agents[0]}),
                    json!({"kind": "impasse", "reason": "parity", "agent": agents[0], "cell": cells[0]}),
                    json!({"kind": "impasse", "reason": "passage", "agent": agents[0], "ends": ends}),
                ];
                if round < 2 {
                    // A doorway seldom proves the optimum itself, so one round claims half of it.
                    let less = if round == 0 { steps.div_ceil(2) } else { steps };
                    let doorway = |cell| json!({"kind": "corridor", "cells": [cell], "agents": agents, "steps": less});
                    proofs.extend(instance.grid().free_cells().map(doorway));
                    proofs.push(json!({"kind": "search", "agents": agents, "steps": steps}));
                    proofs.push(json!({"kind": "exhausted", "agents": agents}));
                }
                for proof in proofs.iter().filter(|it| is_accepted(&resting_on(&result, it))) {
                    let claimed = proof["steps"].as_u64().unwrap_or(u64::MAX);
                    // All but `order` and `impasse` speak of their own agents, with the others removed.
                    let named = serde_json::from_value::<fleet::Proof>(proof.clone()).unwrap();
                    let needs_all = proof["kind"] == "order" || proof["kind"] == "impasse";
                    let truth = if needs_all {
                        optimum
                    } else {
                        brute_force(&instance.only(named.agents()))
                    };
                    assert!(truth.is_none_or(|it| claimed <= it.into()), "{proof}: {instance:?}");
                    passed.insert(proof["kind"].to_string());
                }
            }
        }
        assert_eq!(passed.len(), if rules.vanish { 6 } else { 8 }, "{rules:?}: {passed:?}");
    }
}

/// The same with lanes and jobs, against the optimum of the whole fleet.
#[test]
fn no_proof_about_jobs_passes_that_claims_too_much() {
    let mut passed = BTreeSet::new();
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let (rules, lists) = (random_rules(rng), [Lists::None, Lists::Some][seed as usize % 2]);
        let plain = narrow_instance(rng, rules);
        let instance = match plain.agents().len() {
            4 => job_instance(rng, lists),
            _ => with_random_jobs(rng, &plain, lists),
        };
        let optimum = brute_force(&instance);
        for round in 0..12 {
            let mut agents = Vec::from_iter(0..instance.agents().len());
            rng.shuffle(&mut agents);
            agents.truncate(rng.usize(1..=6));
            let (cells, steps) = (some_cells(rng, &instance), optimum.unwrap_or(4) + round % 2);
            let slots = Vec::from_iter(cells.iter().map(|cell| (cell, rng.u32(..=steps))));
            let blanks = round;
            let moves = blanks * steps.saturating_sub(1) + 1;
            let kinds = [
                "distance",
                "bottleneck",
                "corridor",
                "blanks",
                "shortage",
                "flow",
                "unassignable",
                "cut_off",
                "order",
            ];
            for kind in kinds.iter().chain(["search", "exhausted"].iter().filter(|_| round < 2)) {
                let proof = json!({"kind": kind, "agent": agents[0], "agents": agents, "cells": cells, "slots": slots, "steps": steps, "cell": cells[0], "blanks": blanks, "moves": moves});
                let proof: fleet::Proof = serde_json::from_value(proof).unwrap();
                if fleet::check_proof(&instance, &proof).is_ok() {
                    let claimed = proof.lower_bound().unwrap_or(u32::MAX);
                    assert!(optimum.is_none_or(|it| claimed <= it), "{proof:?}: {instance:?}");
                    passed.insert(*kind);
                }
            }
        }
    }
    assert_eq!(passed.len(), 11, "{passed:?}");
}

#[test]
fn no_hop_proof_passes_that_claims_too_much() {
    let (mut passed, mut rule_sets) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..60 {
        let (puzzle, rng) = (random_puzzle(seed), &mut Rng::with_seed(seed));
        let solution = hop::solve(&puzzle, &Options::default());
        let (result, optimum) =
            (saved(&Report::Hop(puzzle.clone(), solution)), fewest_moves(&puzzle));
        assert_only_the_truth_passes(&result, optimum);
        rule_sets.insert(result["rules"].to_string());
        let passes = |proof: Value| is_accepted(&resting_on(&result, &proof));
        let Some(optimum) = optimum else {
            passed.insert("cut_off");
            for (key, lie) in
                [("cell", json!([99, 99])), ("pieces", json!(9)), ("targets", json!(9))]
            {
                let mut proof = result["proof"].clone();
                proof[key] = lie;
                assert!(!passes(proof), "{key}: {result}");
            }
            continue;
        };
        for kind in ["reach", "pairing", "search"] {
            assert!(!passes(json!({"kind": kind, "moves": optimum + 1})), "{kind}: {result}");
            if optimum > 1 && passes(json!({"kind": kind, "moves": optimum})) {
                passed.insert(kind);
            }
        }
        let (cell, pieces) = (rng.choice(puzzle.start()), puzzle.start().len());
        assert!(!passes(json!({"kind": "cut_off", "cell": cell, "pieces": pieces, "targets": 0})));
    }
    assert_eq!((passed.len(), rule_sets.len()), (4, 6), "{passed:?}");
}

#[test]
fn a_search_too_large_for_plain_code_is_repeated_by_the_solver() {
    // Agents a and b trade places, while seven others only make the group large.
    let board = "ab.BA#cdefghi/##.###CDEFGHI";
    for rules in ALL_RULES {
        let (instance, agents) = (drawn(board, rules), Vec::from_iter(0..9));
        let optimum = brute_force(&instance.only(&[0, 1])).unwrap();
        let check = |proof| fleet::check_proof(&instance, &proof).ok();
        let search = |steps| fleet::Proof::Search { agents: agents.clone(), steps };
        assert_eq!(check(search(optimum)), Some(ProofCheck::Repeated));
        assert_eq!(check(search(optimum + 1)), None);
        assert_eq!(check(fleet::Proof::Exhausted { agents }), None);
    }
}
