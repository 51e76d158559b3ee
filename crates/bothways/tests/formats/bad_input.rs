//! Bad input is refused with its line and cause.

use std::fmt::Debug;

use bothways::fleet::Rules;
use bothways::formats::{self, InputError, json, maze, movingai, yaml};
use bothways::hop;

use crate::{crossing, read_plan};

/// Each case is a text, the line at fault, and a part of the cause.
#[track_caller]
pub fn refuses<T: Debug>(
    cases: &[(&str, usize, &str)],
    parse: impl Fn(&str) -> Result<T, InputError>,
) {
    for &(text, line, cause) in cases {
        let error = parse(text).expect_err(text);
        assert!(error.line == Some(line) && error.cause.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn maps() {
    let cases = [
        ("height 2\nwidth 3\nmap\n...\n..\n", 5, "too short: it has 2 cells, not 3"),
        ("height 1\nwidth 3\nmap\n....\n", 4, "too long"),
        ("height 1\nwidth 3\nmap\n...\n...\n", 5, "more rows"),
        ("height 8000\nwidth 2\nmap\n..\n", 4, "ends after 1 of its 8000 rows"),
        ("height 1\nwidth 3\nmap\n.é.\n", 4, "unknown mark 'é' in column 2"),
        ("height 1000000\nwidth 1000000\nmap\n", 3, "past the limit"),
        ("height 99999999999999999999\n", 1, "too large"),
        ("height -1\n", 1, "not a whole number"),
        ("width 3\nmap\n...\n", 2, "missing"),
        ("2,3\n...\n..\n", 3, "too short: it has 2 cells, not 3"),
        ("9000,1\n", 1, "past the limit"),
        ("width 3\nwidth 4\n", 2, "twice"),
        ("height 1\nwidth 1\n.\n", 3, "expected"),
    ];
    refuses(&cases, movingai::parse_map);
}

#[test]
fn scenarios() {
    let cases = [
        ("version 1\n0 m 4 2 0 1 2 0 1", 2, "the start (0, 1) of agent 0 is on a wall"),
        ("0 m 4 2 0 0 1 3 1", 1, "off the 4 x 2 map; it would fit with x and y swapped"),
        ("0 m 9 9 0 0 8 8 1", 1, "the scenario is for a map of 9 x 9"),
        ("0 m 4 2 0 0 2 0 1\n\n0 m 4 2 1 0 2 0 1", 3, "(lines 1 and 3)"),
        ("0 m 4 2 0 0 2 0 1\n0 m 4 2 1 0 3 0", 2, "expected 9 fields"),
        ("0 a/m 4 2 0 0 2 0 1\n0 b/M 4 2 1 0 3 0 1\n0 n 4 2 3 0 0 0 1", 3, "the map \"n\", but"),
        ("0 m 4 2 0 0 2 0 1 1", 1, "expected 9 fields"),
        ("0 m 4 2 0 -1 2 0 1", 1, "the start y \"-1\""),
    ];
    let parse = |text: &str, agents| {
        movingai::parse_scenario(crossing().grid().clone(), text, agents, Rules::default())
    };
    refuses(&cases, |text| parse(text, None));
    refuses(&[("0 m 4 2 0 0 2 0 1", 1, "9 agents were asked for")], |text| parse(text, Some(9)));
    refuses(&[(&"0 m 4 2 0 0 2 0 1\n".repeat(200_001), 200_001, "past the limit")], |text| {
        parse(text, None)
    });
}

#[test]
fn mazes() {
    let cases = [
        ("3 2 1\na A\n##\n", 3, "too short"),
        ("3 2 1\na A#\n###\n", 2, "too long"),
        ("3 2 1\na A\n0 0 0\n", 3, "ends after 1 of the 2 rows"),
        ("3 1 1\na A\n###\n", 3, "more rows"),
        ("3 1 2\na A\n", 1, "the agent count is 2, but the maze has 1"),
        ("3 1\na A\n", 1, "expected width, height and agent count"),
        ("9000 9000 1\n", 1, "past the limit"),
        ("2 1 1\naA\n2 1 1\naA\n", 3, "Halloween judge"),
        ("2 1 1\naéA\n", 2, "unknown mark"),
        ("aA\nb.\n", 2, "the start 'b' has no goal 'B'"),
        ("aA\n.B\n", 2, "the goal 'B' has no start 'b'"),
        ("aA\n.a\n", 2, "drawn twice"),
        ("a.\n\n.A\n", 2, "an empty line splits the maze"),
        ("a\t.A\n", 1, "unknown mark '\\t'"),
    ];
    refuses(&cases, |text| maze::parse(text, Rules::default()));
}

#[test]
fn hop_files() {
    let cases = [
        ("o.\n\n..o\n", 3, "the size is 2 x 1 at the start but 3 x 1 in the goal"),
        ("o.\n..\n\n.o\n.#\n", 5, "(1, 1) is a hole only in the goal"),
        ("oo\n\n.o\n", 3, "the number of pieces is 2 at the start but 1"),
        ("o.\n\n.x\n", 3, "unknown mark 'x'"),
        ("o.\n.\n", 2, "too short"),
        ("o.\n.o\n", 2, "the goal is missing"),
        ("o.\n\n.o\n\n.o\n", 5, "a third drawing"),
    ];
    refuses(&cases, |text| formats::hop::parse(text, hop::Rules::default()));
}

#[test]
fn yaml_instances() {
    let clean = "map:\n  dimensions: [3, 2]\n  obstacles: [[0, 1]]\nagents:\n\
                 - name: r0\n  start: [0, 0]\n  goal: [1, 0]\n\
                 - name: r1\n  start: [2, 0]\n  goal: [2, 1]\n";
    let cases = [
        ("[2, 1]", "[0, 1]", 10, "the goal (0, 1) of agent r1 is on a wall"),
        ("[2, 0]", "[0, 0]", 9, "agents r0 and r1 share the start (0, 0) (lines 6 and 9)"),
        ("[2, 0]", "[-2, 0]", 9, "negative"),
        ("[2, 0]", "[2, 0, 0]", 9, "start: [2, 0, 0]"),
        ("[2, 0]", "[2.5, 0]", 9, "expected a whole number"),
        ("[2, 0]", "2", 9, "expected a list"),
        ("[[0, 1]]", &format!("[]\n  deep: {}", "[".repeat(1000)), 4, "nesting"),
        ("r1", "r0", 9, "share the name"),
        ("r1", "\"\\e[2J\"", 9, "control character"),
        ("[[0, 1]]", "[[0, 2]]", 3, "off the 3 x 2 map"),
        ("obstacles", "obstacle", 3, "unknown key \"obstacle\""),
        ("  obstacles", "obstacles", 3, "under `map`"),
        ("r1\n", "r1\n  start_time: 3\n", 9, "unknown key \"start_time\""),
        ("r1\n", "r1\n  waits: false\n", 9, "go under `notes`"),
        ("\nagents", "\n  one_way: [[0, 0]]\nagents", 4, "unknown key \"one_way\""),
        ("\nagents", "\n# heading: none\nheading: north\nagents", 5, "unknown key \"heading\""),
        ("\nagents", "\ndynamic_obstacles: {1: [{x: 0}]}\nagents", 4, "moving obstacles"),
        ("\nagents", "\nroadmap: {edges: [[A, B]]}\nagents", 4, "roadmaps"),
        (clean, "{agents: [{start: A, goal: B}],\n roadmap: {edges: [[A, B]]}}", 2, "roadmaps"),
        ("[3, 2]", "[100000, 100000]", 2, "past the limit"),
        ("[[0, 1]]", &format!("[]\n  deep: {}{}", "[".repeat(40), "]".repeat(40)), 4, "nesting"),
    ];
    for (from, to, line, cause) in cases {
        refuses(&[(&clean.replace(from, to), line, cause)], |text| {
            yaml::parse_instance(text, Rules::default())
        });
    }
}

#[test]
fn yaml_aliases_cannot_multiply_without_end() {
    let level = |level: usize| {
        format!("l{level}: &l{level} [{}]\n", format!("*l{}, ", level - 1).repeat(10))
    };
    let text = "l0: &l0 [0]\n".to_owned() + &(1..12).map(level).collect::<String>();
    let error = yaml::parse_instance(&text, Rules::default()).unwrap_err();
    assert!(error.cause.contains("alias"), "{error}");
}

#[test]
fn plans() {
    let cases = [
        ("0:(0,0),(3,0),\n2:(1,0),(3,1),\n", 2, "expected step 1, found step 2"),
        ("0:(0,0),(3,0),\n1:(1,0),\n", 2, "step 0 has 2"),
        ("0:(0,0),(3,\n", 1, "column 12, found the end of the line"),
        ("0:(0,0,(3,0),\n", 1, "expected ')' in column 7"),
        ("0:(0,99999999999),\n", 1, "up to 9 digits"),
        ("Agent 0: (0,0)->\nAgent 0: (0,3)->\n", 2, "has a path already"),
        ("Agent 999999999: (0,0)->\n", 1, "past the limit"),
        ("solution_plan\n\"rr\n999999999w\"\n", 3, "past the limit of 250000000 cells"),
        (
            &format!("solution_plan\n\"{}\"", "999999r\n".repeat(300)),
            252,
            "past the limit of 250000000 cells",
        ),
        ("solution_plan\n\"rr\nx\"\n", 3, "expected u, d, l, r or w"),
        ("solution_plan\n\"rr\n5\"\n", 3, "expected u, d, l, r or w"),
        ("solution_plan,flip_up_down\nr,maybe\n", 2, "TRUE or FALSE"),
        ("sep=,\nagents,moves\n", 2, "no column is named"),
        (
            "schedule:\n  a: [{x: 0, y: 0, t: 0}, {x: 0, y: 0, t: 4000000000}]\n",
            2,
            "past the limit",
        ),
        ("schedule:\n  a: [{x: 0, y: 0, t: 1}]\n", 2, "not at t = 0"),
        ("schedule:\n  a: [{x: 0, y: 0, t: 0}, {x: 1, y: 0, t: 0}]\n", 2, "t = 0 follows t = 0"),
        ("schedule:\n  c: [{x: 0, y: 0, t: 0}]\n", 2, "no agent \"c\""),
        ("\nhello\n", 2, "does not begin a plan"),
    ];
    refuses(&cases, read_plan);
}

#[test]
fn results() {
    let cases = [
        ("{\n\"format\": 3}", 2, "this version reads formats 1 to 2"),
        ("{\n\"format\": 1,\n\"status\": \"best\"}", 3, "unknown status"),
        ("{\n\"format\": 1,\n\"paths\": [[", 3, "EOF"),
    ];
    refuses(&cases, json::parse);
}
