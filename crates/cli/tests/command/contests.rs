//! `judge` and `generate`.

use std::process::Stdio;

use crate::Desk;

const MAZE: &str = "5 2 2\nab.BA\n##.##\n";

#[test]
fn generated_files_get_their_own_answers() {
    let desk = Desk::new();
    for problem in ["halloween", "solitaire"] {
        desk.expect(&format!("generate {problem} --seed 3 -o cases --answers expected"), 0, "");
        for input in ["cases", "< cases", "- < cases --engine astar"] {
            let run = desk.expect(&format!("judge {problem} {input}"), 0, "\n");
            assert_eq!((run.stdout, run.stderr), (desk.read("expected"), String::new()));
        }
    }
}

#[test]
fn a_faulty_case_follows_the_answers_before_it() {
    let desk = Desk::new();
    desk.write("mazes", &format!("\u{feff}{MAZE}5 2 1\na...A\n##\n"));
    assert_eq!(desk.expect("judge halloween mazes", 2, "mazes, line 6: ").stdout, "4\n");
}

#[test]
fn the_memory_limit_ends_with_code_4() {
    let desk = Desk::new();
    desk.expect("generate halloween --cases 1 --steps 40 -o maze", 0, "");
    desk.expect("judge halloween maze --engine bfs --memory-limit 64K", 4, "the memory limit");
}

#[test]
fn a_closed_pipe_ends_the_judge_quietly() {
    let desk = Desk::new();
    desk.write("mazes", &MAZE.repeat(5000));
    let mut command = desk.command("judge halloween mazes --show");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_failed_request_destroys_nothing() {
    let desk = Desk::new();
    desk.write("old", "kept");
    desk.expect("generate map --size 3x3 --walls 0 -o room.map", 0, "");
    desk.expect("generate scenario room.map -n 2 -o room.map", 2, "may not overwrite an input");
    desk.expect("generate scenario room.map -n 9 -o old", 2, "room for 8 agents");
    desk.expect("generate solitaire -o old --answers ./old", 2, "two files");
    desk.expect("generate halloween --size 17 -o old", 2, "from 4 to 16");
    desk.expect("generate maze --size 3x1 -n 1 --steps 5 -o old", 4, "no such puzzle");
    assert_eq!(desk.read("old"), "kept");
}
