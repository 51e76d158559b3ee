//! `--initial`, dependencies, `--stats` and `compare`.

use serde_json::{Value, json};

use crate::Desk;

fn robots(agents: &[(&str, [u32; 4])]) -> String {
    let line = |(name, [x, y, to_x, to_y]): &(&str, [u32; 4])| {
        format!("  - {{name: {name}, start: [{x}, {y}], goal: [{to_x}, {to_y}]}}\n")
    };
    format!("map: {{dimensions: [9, 3]}}\nagents:\n{}", String::from_iter(agents.iter().map(line)))
}

#[test]
fn a_plan_in_any_format_is_kept_when_agents_leave_join_and_move_on() {
    let desk = Desk::new();
    desk.write(
        "old.yaml",
        &robots(&[("gone", [0, 1, 2, 1]), ("a", [0, 0, 8, 0]), ("b", [8, 2, 3, 2])]),
    );
    desk.write(
        "new.yaml",
        &robots(&[("b", [7, 2, 3, 2]), ("new", [4, 1, 5, 1]), ("a", [2, 0, 8, 0])]),
    );
    for plan in ["plan.json", "plan.yaml", "plan.txt", "plan.paths"] {
        desk.expect(&format!("solve old.yaml -o {plan}"), 0, "optimal");
        desk.expect(&format!("solve new.yaml --initial {plan} -o {plan}"), 0, "Kept 2 of 3 paths");
    }
    desk.expect("solve new.yaml --initial plan.json --json", 0, "\"kept\": 3");
    desk.expect("check plan.json", 0, "valid");
}

#[test]
fn an_initial_plan_that_is_unreadable_or_for_another_floor_is_refused() {
    let desk = Desk::new();
    desk.expect("solve examples/warehouse.scen -n 9 -o plan.json -o plan.txt", 0, "optimal");
    desk.write("empty.txt", "");
    desk.write("notes.txt", "hello");
    for (plan, cause) in [
        ("plan.json", "plan.json: the initial plan is for another floor: its map is 29 x 15"),
        ("plan.txt", "another floor: it visits"),
        ("empty.txt", "empty.txt: it holds no paths"),
        ("notes.txt", "does not begin a plan"),
        ("missing.json", "missing.json"),
    ] {
        desk.expect(&format!("solve examples/ghosts.txt --initial {plan}"), 2, cause);
    }
}

#[test]
fn dependencies_name_the_move_to_wait_for_and_warn_of_rings() {
    let desk = Desk::new();
    desk.write("queue.txt", "abAB");
    assert_eq!(desk.expect("solve queue.txt -o q.deps.json", 0, "optimal").stderr, "");
    let order: Value = serde_json::from_str(&desk.read("q.deps.json")).unwrap();
    assert_eq!(order["agents"][0]["moves"][0], json!({"to": [1, 0], "step": 1, "after": [1, 0]}));

    let ring = [("a", [0, 0, 1, 0]), ("b", [1, 0, 1, 1]), ("c", [1, 1, 0, 1]), ("d", [0, 1, 0, 0])];
    desk.write("ring.yaml", &robots(&ring));
    desk.expect("solve ring.yaml -o r.deps.json", 0, "--no-rotations");
    assert_eq!(
        desk.expect("solve ring.yaml --no-rotations -o r.deps.json", 0, "optimal").stderr,
        ""
    );
}

#[test]
fn statistics_go_to_standard_error_and_into_the_result() {
    let desk = Desk::new();
    desk.write("game.in", "4 4 4 5 5 4 6 5\n2 4 3 3 3 6 4 6\n");
    for line in [
        "judge solitaire game.in",
        "solve examples/ghosts.txt",
        "hop examples/corner.txt --max-steps 3",
    ] {
        let (plain, counted) = (desk.run(line), desk.run(&format!("{line} --stats")));
        assert!(plain.stdout == counted.stdout && plain.stderr.is_empty(), "{line}");
        assert!(counted.stderr.contains("\nmethods: "), "{counted:?}");
    }
    let run =
        desk.expect("solve examples/ghosts.txt --engine bidirectional --stats --json", 0, "met: ");
    let stats = &serde_json::from_str::<Value>(&run.stdout).unwrap()["stats"];
    assert!(run.stderr.contains(&format!("states: {} stored", stats["stored"])));
    assert_eq!(
        desk.expect("compare solitaire game.in", 0, "met at").stdout.matches("YES").count(),
        5
    );
    assert_eq!(
        desk.run("compare fleet examples/ghosts.txt").stdout.matches("optimal 8").count(),
        5
    );
    desk.expect("compare halloween game.in", 2, "game.in");
}
