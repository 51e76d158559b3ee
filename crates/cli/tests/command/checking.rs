//! `check`.

use serde_json::json;

use crate::Desk;

#[test]
fn every_saved_plan_checks() {
    let desk = Desk::new();
    for instance in
        ["examples/robots.yaml --no-following", "examples/warehouse.scen -n 12 --vanish"]
    {
        let files = ["p.json", "p.yaml", "p.csv", "p.txt", "p.PATHS"];
        let solved =
            desk.expect(&format!("solve {instance} -o {}", files.join(" -o ")), 0, "optimal: ");
        let costs = solved.stdout.lines().next().unwrap().replace("optimal", "valid");
        desk.expect("check p.json", 0, &costs);
        for file in files {
            // The name gives nothing away.
            desk.write("plan", &desk.read(file));
            desk.expect(&format!("check {instance} --plan plan"), 0, &costs);
        }
    }
}

#[test]
fn results_without_a_plan_and_hop_results_check() {
    let desk = Desk::new();
    desk.write("walled.txt", "a#A");
    desk.expect("solve walled.txt -o r.json", 3, "unsolvable: walls cut agent a off");
    desk.expect("check r.json", 0, "The proof was verified");
    desk.expect(
        "solve examples/ghosts.txt --max-steps 2 -o r.json",
        4,
        "unknown: no plan was found",
    );
    desk.expect("check r.json", 0, "valid: no plan; status unknown");
    desk.expect("hop examples/corner.txt --chains -o r.json", 0, "optimal");
    desk.expect("check r.json", 0, "has not repeated");
    desk.write("r.json", &desk.read("r.json").replace("optimal", "feasible"));
    desk.expect("check r.json", 1, "invalid: the status is feasible");
    desk.expect("check r.json --vanish", 2, "its own agents and rules");
}

#[test]
fn a_proof_that_is_not_repeated_says_what_it_rests_on() {
    let desk = Desk::new();
    desk.write("lane.txt", "ab.BA");
    desk.expect("solve lane.txt -o r.json", 3, "unsolvable");
    let prove = |proof: serde_json::Value, mut result: serde_json::Value| {
        result["proof"] = proof;
        desk.write("claim.json", &result.to_string());
    };
    let saved = || serde_json::from_str(&desk.read("r.json")).unwrap();
    prove(json!({"kind": "order", "agents": [0, 1]}), saved());
    desk.expect("check claim.json", 0, "argument that the agents cannot pass each other, which");

    desk.write("lane.txt", "ab.BA\n##.##");
    desk.expect("solve lane.txt -o r.json", 0, "optimal: makespan 4");
    prove(json!({"kind": "corridor", "cells": [[2, 0]], "agents": [0, 1], "steps": 4}), saved());
    desk.expect("check claim.json", 0, "search for an order in which the agents can pass, which");
}

#[test]
fn a_fault_is_exit_1_and_an_unreadable_plan_exit_2() {
    let desk = Desk::new();
    desk.write("maze.txt", "ab.AB");
    for (plan, code, words) in [
        ("solution_plan\n\"w3r\n3r\"", 0, "It is 1 above the lower bound of 3"),
        ("solution_plan\n\"3r\nw3r\"", 1, "step 1: agents a and b are both at (1, 0)"),
        ("solution_plan\n\"l\n3r\"", 1, "step 1: agent a leaves the map at (-1, 0)"),
        ("0:(0,0),", 1, "add `-n 1`"),
        ("", 1, "the plan is empty"),
        ("0:(0,0),(1", 2, "plan, line 1: expected ','"),
    ] {
        desk.write("plan", plan);
        desk.expect("check maze.txt --plan plan", code, words);
    }
    desk.write("plan", "solution_plan\n\"3r\n3r\"");
    desk.expect("check maze.txt --plan plan --no-following", 1, "agent a follows agent b");
}
