//! `solve`, `hop` and `sweep`.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::Desk;

fn result(desk: &Desk, line: &str, code: i32) -> Value {
    let run = desk.expect(&format!("{line} --json"), code, "");
    assert_eq!(run.stderr, "", "no progress is shown off a terminal");
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn each_status_has_its_exit_code() {
    let desk = Desk::new();
    desk.write("near.txt", "a.A");
    desk.write("walled.txt", "a#A");
    let optimal = result(&desk, "solve near.txt", 0);
    assert_eq!(optimal["status"], "optimal");
    assert_eq!(optimal["paths"], json!([[[0, 0], [1, 0], [2, 0]]]));
    let unsolvable = result(&desk, "solve walled.txt", 3);
    assert_eq!(
        (&unsolvable["status"], &unsolvable["lower_bound"]),
        (&json!("unsolvable"), &json!(null))
    );
    let unknown = result(&desk, "solve near.txt --max-steps 1", 4);
    assert_eq!((&unknown["status"], &unknown["lower_bound"]), (&json!("unknown"), &json!(2)));
    assert_eq!(
        result(&desk, "solve examples/warehouse.scen --time-limit 0", 4)["stopped_by"],
        "time_limit"
    );
}

#[test]
fn a_scenario_finds_its_map_in_every_way() {
    let desk = Desk::new();
    let files = [
        "examples/warehouse.map examples/warehouse.scen",
        "examples/warehouse.scen examples/warehouse.map",
        "examples examples/warehouse.scen",
    ];
    let alone = result(&desk, "solve examples/warehouse.scen -n 5 --threads 1", 0);
    assert_eq!(alone["paths"].as_array().unwrap().len(), 5);
    for files in files {
        assert_eq!(result(&desk, &format!("solve {files} -n 5 --threads 1"), 0), alone);
    }
}

#[test]
fn rule_switches_reach_the_solver() {
    let desk = Desk::new();
    desk.write("queue.txt", "ab.AB");
    assert_eq!(result(&desk, "solve queue.txt", 0)["makespan"], 3);
    assert_eq!(result(&desk, "solve queue.txt --no-following", 0)["makespan"], 4);
    desk.write("order.txt", "abBA");
    result(&desk, "solve order.txt", 3);
    assert_eq!(result(&desk, "solve order.txt --vanish", 0)["makespan"], 3);
    desk.write("ladder.txt", "oo.o.\n\n.o.oo");
    assert_eq!(result(&desk, "hop ladder.txt", 0)["length"], 2);
    assert_eq!(
        result(&desk, "hop ladder.txt --chains", 0)["moves"],
        json!([[[0, 0], [2, 0], [4, 0]]])
    );
    desk.write("slant.txt", ".o\n..\n\n..\no.");
    assert_eq!(result(&desk, "hop slant.txt --directions 6", 0)["length"], 1);
}

#[test]
fn bad_input_names_the_file() {
    let desk = Desk::new();
    desk.write("bad.txt", "aA\nb.");
    desk.expect("solve bad.txt", 2, "error: bad.txt, line 2: the start 'b' has no goal 'B'");
    desk.expect("hop bad.txt", 2, "bad.txt, line 1: unknown mark 'a'");
    desk.expect("solve absent.txt", 2, "absent.txt: ");
    desk.expect("solve examples/warehouse.map", 2, "give its scenario");
    desk.expect("solve examples/warehouse.scen -n 61", 2, "warehouse.scen, line 61: 61 agents");
    desk.write("lone.scen", "0 gone.map 1 1 0 0 0 0 0");
    desk.expect("solve lone.scen", 2, "gone.map");
    desk.expect("solve examples/ghosts.txt --memory-limit 512", 2, "give a unit");
}

#[test]
fn outputs_are_tried_before_the_search() {
    let desk = Desk::new();
    let maze = desk.read("examples/ghosts.txt");
    for (line, code, words) in [
        ("solve examples/ghosts.txt -o absent/plan.json", 1, "cannot write"),
        ("solve examples/ghosts.txt -o plan.json -o plan.pdf", 2, "the extension must be"),
        ("solve examples/ghosts.txt -o ./examples/ghosts.txt", 2, "may not overwrite an input"),
        ("solve examples/ghosts.txt -o plan.json/", 1, "cannot write"),
        ("hop examples/corner.txt -o plan.csv", 2, "for fleets"),
        ("sweep examples/warehouse.scen -o examples/warehouse.scen", 2, "may not overwrite"),
    ] {
        assert_eq!(desk.expect(line, code, words).stdout, "");
    }
    assert_eq!(desk.read("examples/ghosts.txt"), maze);
    assert!(!desk.path("plan.json").exists());
}

#[test]
fn without_a_plan_an_earlier_one_is_kept() {
    let desk = Desk::new();
    desk.write("walled.txt", "a#A");
    desk.write("plan.paths", "earlier");
    desk.expect("solve walled.txt -o plan.paths -o plan.json", 3, "plan.paths was not written");
    assert_eq!(desk.read("plan.paths"), "earlier");
    assert!(desk.read("plan.json").contains("unsolvable"));
}

#[test]
fn a_closed_pipe_is_quiet_and_files_are_still_saved() {
    let desk = Desk::new();
    for line in [
        "solve examples/ghosts.txt -o plan.json",
        "hop examples/corner.txt --json",
        "check plan.json",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_search_with_its_result() {
    let desk = Desk::new();
    let (full, empty) = ("oooooo......\n".repeat(6), "............\n".repeat(6));
    desk.write("hard.txt", &format!("{full}{empty}\n{empty}{full}"));
    // A signal that comes before the search has begun kills the process, so wait longer each time.
    let interrupted = (1..40).find_map(|attempt| {
        let mut command =
            desk.command("hop hard.txt --chains --engine bfs --time-limit inf --json");
        let child = command.stdout(Stdio::piped()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(50 * attempt));
        let signal = format!("kill -INT {}", child.id());
        std::process::Command::new("sh").args(["-c", &signal]).status().unwrap();
        Some(child.wait_with_output().unwrap()).filter(|output| output.status.code().is_some())
    });
    let result: Value = serde_json::from_slice(&interrupted.unwrap().stdout).unwrap();
    assert_eq!(result["stopped_by"], "cancelled");
}

#[test]
fn a_sweep_goes_on_past_a_failure_and_keeps_names_as_text() {
    let desk = Desk::new();
    desk.write("=cmd.scen", &desk.read("examples/warehouse.scen"));
    let line = "sweep examples/warehouse.map =cmd.scen -n 61,1..5:2 -o out.csv";
    desk.expect(line, 0, "4 rows added: 3 proven, 1 failed");
    desk.expect(line, 0, "0 rows added: 0 proven, 0 failed; 4 done before");
    let table = desk.read("out.csv");
    assert_eq!(table.lines().filter(|row| row.starts_with("'=cmd.scen,")).count(), 4);
    assert!(table.contains("\"'=cmd.scen, line 61"), "{table}");
}
