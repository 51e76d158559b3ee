//! `--objective`, `--gap` and `--improve`.

use crate::Desk;

const ROBOTS: &str = "examples/robots.yaml --objective sum-of-costs";

#[test]
fn a_sum_of_costs_is_proven_saved_and_checked() {
    let desk = Desk::new();
    let solved = desk.expect(&format!("solve {ROBOTS} -o r.json"), 0, "optimal: sum of costs ");
    let costs = solved.stdout.lines().next().unwrap().replace("optimal", "valid");
    desk.expect("check r.json", 0, &costs);
    desk.expect("check r.json", 0, "the sum of distances 8");
    desk.expect("check r.json --json", 0, r#""makespan":6,"objective":"sum-of-costs""#);
    desk.write("r.json", &desk.read("r.json").replace("sum-of-costs", "makespan"));
    desk.expect("check r.json", 1, "invalid");
}

#[test]
fn a_gap_ends_the_search_early() {
    let desk = Desk::new();
    let line = "solve examples/warehouse.scen --objective sum-of-costs --time-limit inf -o r.json";
    let run = desk.expect(&format!("{line} --gap 500%"), 0, "% above the optimum");
    assert!(run.stdout.starts_with("feasible: sum of costs "), "{run:?}");
    assert!(run.stdout.contains("No plan costs less than 1,033"), "{run:?}");
    desk.expect("check r.json", 0, "status feasible");
    desk.expect(&format!("{line} --gap=-1"), 2, "expected a percentage");
}

#[test]
fn an_optimum_among_short_plans_says_so() {
    let desk = Desk::new();
    let words = "optimal among plans of at most 6 steps";
    desk.expect(&format!("solve {ROBOTS} --max-steps 6 -o r.json"), 0, words);
    desk.expect("check r.json", 0, words);
    assert!(desk.read("r.json").contains("\"max_steps\": 6"));
}

#[test]
fn the_trackers_bound_holds_under_its_own_rules_and_costs() {
    let desk = Desk::new();
    let row = |options: &str| {
        desk.expect(&format!("solve {options} -o r.csv"), 0, "optimal");
        let text = desk.read("r.csv");
        let fields: Vec<_> = text.lines().nth(1).unwrap().split(',').collect();
        [fields[4], fields[5]].map(|field| field.parse::<u32>().unwrap())
    };
    let [bound, cost] = row(ROBOTS);
    assert_eq!(bound, cost);
    // Two trips of 4, and 1 for the robot that starts on its goal.
    assert_eq!(row(&format!("{ROBOTS} --no-following"))[0], 9);
}

#[test]
fn a_sweep_keeps_objectives_apart() {
    let desk = Desk::new();
    desk.expect("sweep examples/robots.yaml -o out.csv", 0, "1 row added");
    let run = desk.expect(&format!("sweep {ROBOTS} -o out.csv"), 0, "1 row added");
    assert!(run.stderr.contains("1 row with other settings"), "{run:?}");
    let table = desk.read("out.csv");
    assert!(table.contains(",makespan,8,") && table.contains(",sum-of-costs,8,"), "{table}");
}
