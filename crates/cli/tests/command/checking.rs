//! `check`.

use serde_json::{Value, json};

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
    desk.expect("check r.json", 0, "The proof was verified");
    desk.write("r.json", &desk.read("r.json").replace("optimal", "feasible"));
    desk.expect("check r.json", 1, "invalid: the status is feasible");
    desk.expect("check r.json --vanish", 2, "its own agents and rules");
}

#[test]
fn a_false_proof_is_exit_1_and_an_unverified_one_is_never_called_optimal() {
    let desk = Desk::new();
    desk.write("maze.txt", "a.A");
    desk.write("plan", "solution_plan\nw2r");
    desk.expect("view maze.txt --plan plan -o slow.json", 0, "");
    let mut result: Value = serde_json::from_str(&desk.read("slow.json")).unwrap();
    result["proof"] = json!({"kind": "search", "agents": [0], "steps": 3});
    (result["status"], result["lower_bound"]) = (json!("optimal"), json!(3));
    desk.write("forged.json", &result.to_string());

    desk.expect("check forged.json", 1, "invalid: the proof fails");
    desk.expect("view forged.json -o out.html", 2, "the proof fails");
    let run = desk.expect("check forged.json --time-limit 0", 4, "not verified");
    assert!(!run.stdout.contains("optimal"), "{run:?}");
    desk.expect("view forged.json --time-limit 0 -o out.json", 0, "not verified");
    desk.expect("check out.json", 0, "status feasible");
}

#[test]
fn findings_are_given_as_json() {
    let desk = Desk::new();
    let finding = |line: &str, code| -> Value {
        serde_json::from_str(&desk.expect(line, code, "").stdout).unwrap()
    };
    desk.write("lane.txt", "ab.AB");
    desk.expect("solve lane.txt -o r.json", 0, "optimal");
    let expected = json!({
        "valid": true, "status": "optimal", "agents": 2, "makespan": 3, "sum_of_costs": 6,
        "objective": "makespan", "sum_of_moves": 6, "sum_of_distances": 6,
        "lower_bound": 3, "reason": "agent a needs 3 steps alone",
        "proof_check": "verified", "stopped_by": null,
    });
    assert_eq!(finding("check r.json --json", 0), expected);
    desk.write("plan", "solution_plan\n\"l\n3r\"");
    let message = "step 1: agent a leaves the map at (-1, 0)";
    let fault =
        json!({"in": "plan", "step": 1, "agents": [0], "cell": [-1, 0], "message": message});
    assert_eq!(
        finding("check lane.txt --plan plan --json", 1),
        json!({"valid": false, "fault": fault})
    );
}

#[test]
fn a_plan_gives_the_number_of_a_scenarios_agents() {
    let desk = Desk::new();
    for file in ["p.json", "p.yaml", "p.csv", "p.txt", "p.paths"] {
        desk.expect(&format!("solve examples/warehouse.scen -n 5 -o {file}"), 0, "optimal");
        let subject = format!("examples/warehouse.scen --plan {file}");
        let run = desk.expect(&format!("check {subject}"), 0, ", 5 agents");
        assert!(run.stderr.contains("the first 5 of the scenario's"), "{run:?}");
        desk.expect(&format!("check {subject} -n 6"), 1, "invalid");
    }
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
