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
        ("generate maze -o maze.svg", 2, "maze.svg: the extension must be"),
        ("generate map -o map.yaml", 2, "the extension must be one of .map"),
        ("generate solitaire --answers answers.json", 2, "the extension must be"),
        ("sweep examples/warehouse.scen -o table.svg", 2, "the extension must be one of .csv"),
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

/// What a command that would run for hours prints after a `signal`.
#[cfg(unix)]
fn printed_after(signal: &str, desk: &Desk, line: &str) -> String {
    // A signal that comes before the search has begun kills the process, so wait longer each time.
    let ended = (1..40).find_map(|attempt| {
        let child = desk.command(line).stdout(Stdio::piped()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(50 * attempt));
        let signal = format!("kill -{signal} {}", child.id());
        std::process::Command::new("sh").args(["-c", &signal]).status().unwrap();
        Some(child.wait_with_output().unwrap()).filter(|output| output.status.code().is_some())
    });
    String::from_utf8(ended.unwrap().stdout).unwrap()
}

/// Writes a puzzle far too hard for breadth-first search, and returns a command that tries it.
#[cfg(unix)]
fn endless_hop(desk: &Desk) -> &'static str {
    let (full, empty) = ("oooooo......\n".repeat(6), "............\n".repeat(6));
    desk.write("hard.txt", &format!("{full}{empty}\n{empty}{full}"));
    "hop hard.txt --chains --engine bfs --time-limit inf --json"
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_sigterm_end_a_search_with_its_result() {
    let desk = Desk::new();
    let sweep = "sweep examples/warehouse.scen --engine bfs --time-limit inf -o out.csv";
    for signal in ["INT", "TERM"] {
        let result = printed_after(signal, &desk, endless_hop(&desk));
        assert_eq!(serde_json::from_str::<Value>(&result).unwrap()["stopped_by"], "cancelled");
        assert!(printed_after(signal, &desk, sweep).contains("1 left"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_allocation_ends_as_the_memory_limit_does() {
    let desk = Desk::new();
    let script = format!("ulimit -v 100000; exec \"$0\" {} --threads 1", endless_hop(&desk));
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_bothways")]).current_dir(desk.path(""));
    let result: Value = serde_json::from_slice(&shell.output().unwrap().stdout).unwrap();
    assert_eq!(result["stopped_by"], "memory_limit");
}

#[cfg(target_os = "linux")]
#[test]
fn a_gif_is_drawn_on_the_threads_allowed() {
    let desk = Desk::new();
    let mut command = desk.command("solve examples/ghosts.txt -n 1 --threads 1 -o plan.gif");
    let (mut child, mut most) = (command.stdout(Stdio::null()).spawn().unwrap(), 0);
    while child.try_wait().unwrap().is_none() {
        most = most.max(std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count());
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert!(desk.path("plan.gif").exists());
    assert!(most <= 2, "{most} threads ran, where one should wait for one other");
}

#[test]
fn the_time_limit_holds_while_reading() {
    let desk = Desk::new();
    desk.write("large.yaml", &format!("map:\n  obstacles:\n{}", "  - [1, 1]\n".repeat(100_000)));
    desk.expect("solve large.yaml --time-limit 0", 4, "time limit was reached before the file");
}

#[test]
fn another_map_than_the_scenarios_gets_a_warning() {
    let desk = Desk::new();
    desk.write("copy.map", &desk.read("examples/warehouse.map"));
    let warning = "warning: examples/warehouse.scen, line 2: the scenario is for the map";
    desk.expect("solve copy.map examples/warehouse.scen -n 1", 0, warning);
    desk.expect("sweep copy.map examples/warehouse.scen -n 1 -o out.csv", 0, "1 proven");
    assert!(desk.read("out.csv").contains(warning));
}

#[test]
fn generated_fleets_follow_their_extension() {
    let desk = Desk::new();
    for kind in ["maze --size 5x5 -n 2", "scenario examples/warehouse.map -n 2"] {
        desk.expect(&format!("generate {kind} -o fleet.yaml"), 0, "");
        assert_eq!(result(&desk, "solve fleet.yaml", 0)["paths"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn a_sweep_of_nothing_but_failures_fails_and_fails_again() {
    let (desk, line) = (Desk::new(), "sweep absent.scen -n 1,2 -o out.csv");
    desk.expect(line, 2, "2 failed");
    desk.expect(line, 2, "2 done before");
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

#[test]
fn every_command_takes_a_floor_and_a_table_of_robots() {
    let desk = Desk::new();
    let depot = "examples/depot.yaml examples/depot.csv --cell-size 0.5";
    desk.expect(&format!("solve {depot} -o plan.txt"), 0, "makespan 10");
    desk.expect(&format!("check {depot} --plan plan.txt"), 0, "valid: makespan 10");
    desk.expect(
        "sweep examples/depot.csv --map examples/depot.yaml --cell-size 0.5 -o out.csv",
        0,
        "1 proven",
    );
    assert!(desk.read("out.csv").contains("cell-size=0.5"));
    desk.expect("solve examples/depot.csv examples/depot.yaml --cell-size 2px", 0, "makespan 10");
    desk.expect("view examples/depot.pgm -o a.svg -o a.gif -o a.html", 0, "");
    desk.expect("solve examples/depot.pgm", 2, "a map holds no agents");
    desk.expect("solve examples/ghosts.txt -o plan.metres.csv", 2, "only a ROS map");
    desk.expect("solve examples/ghosts.txt --cell-size 2", 2, "only for a floor");
    desk.expect("solve examples/floor.yaml -o plan.csv", 2, "cannot hold lanes or jobs");
}
