//! Files as people save and type them read like the clean file.

use std::fmt::Debug;

use bothways::contest::{Judge, Problem};
use bothways::files;
use bothways::fleet::Rules;
use bothways::formats::{self, InputError, maze, movingai, yaml};
use bothways::{Options, hop};

use crate::{crossing, read_plan};

/// Checks the forms that every format must take, and then `more`, each a replacement in `clean`.
#[track_caller]
fn reads_alike<T: Debug + PartialEq>(
    clean: &str,
    more: &[(&str, &str)],
    parse: impl Fn(&str) -> Result<T, InputError>,
) {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let endings = [("\n", "\r\n"), ("\n", "\r"), ("\n", "  \n"), ("\n", "\t\r\n")];
    let replaced = endings.iter().chain(more).map(|(from, to)| {
        assert!(clean.contains(from), "{from}");
        clean.replace(from, to)
    });
    let framed = [format!("\u{feff}{clean}"), format!("\n{clean}\n \n"), clean.trim_end().into()];
    let texts = replaced.chain(framed).map(String::into_bytes);
    let expected = parse(clean).unwrap();
    for bytes in texts.chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        let text = files::read_stream(&bytes[..]).unwrap();
        assert_eq!(parse(&text).as_ref(), Ok(&expected), "{text:?}");
    }
}

const DOUBLE_SPACED: (&str, &str) = ("\n", "\n\n");

#[test]
fn maps() {
    let more = [
        DOUBLE_SPACED,
        (" ", "\t"),
        ("type octile\n", ""),
        ("height", "HEIGHT"),
        ("map", "Map"),
        ("height 2\nwidth 3", "width  3\nheight 2"),
        (".@.", "GTS"),
        ("type octile\nheight 2\nwidth 3\nmap", "2,3"),
    ];
    reads_alike("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n", &more, movingai::parse_map);
}

#[test]
fn scenarios() {
    let clean = "version 1\n0\tm.map\t4\t2\t0\t0\t2\t0\t2\n0\tm.map\t4\t2\t3\t0\t3\t0\t0.5\n";
    let more = [
        DOUBLE_SPACED,
        ("\t", "  "),
        ("version 1\n", ""),
        ("version 1", "Version 1.0"),
        ("4\t2", "0\t0"),
        ("m.map", "C:\\My Maps\\floor 2.map"),
    ];
    let grid = crossing().grid().clone();
    reads_alike(clean, &more, |text| {
        movingai::parse_scenario(grid.clone(), text, None, Rules::default())
    });
}

#[test]
fn mazes() {
    let parse = |text: &str| maze::parse(text, Rules::default());
    reads_alike("a.A.\n#.##\n", &[("#.##", "#."), ("a.A", "a A")], parse);
    let more = [
        DOUBLE_SPACED,
        (".", " "),
        ("4 3 1", " 4\t3  1"),
        ("0 0 0\n", ""),
        ("4 3 1\n", "4 3 1\n\n"),
    ];
    reads_alike("4 3 1\na.A.\n....\n#.##\n0 0 0\n", &more, parse);
}

#[test]
fn contest_files() {
    let options = Options::default();
    let judge = Judge { problem: Problem::Halloween, options, shows_plans: false };
    reads_alike("2 1 1\naA\n3 1 1\nB b\n0 0 0\n", &[DOUBLE_SPACED, ("0 0 0\n", "")], |text| {
        let mut answers = Vec::new();
        judge.answer(text, &mut answers).map_err(InputError::new)?;
        assert_eq!(answers, b"1\n2\n");
        Ok(answers)
    });
}

#[test]
fn hop_files() {
    let more = [("\n\n", "\n\n \n\n"), ("\n", "\n    ")];
    reads_alike("oo.\n.#.\n\n.oo\n.#.\n", &more, |text| {
        formats::hop::parse(text, hop::Rules::default())
    });
}

#[test]
fn yaml_instances() {
    let clean = "map:\n  dimensions: [3, 2]\n  obstacles:\n  - [0, 1]\n\
                 agents:\n- name: r0\n  start: [2, 1]\n  goal: [2, 1]\n";
    let more = [
        DOUBLE_SPACED,
        ("[0, 1]", "!!python/tuple [0, 1]"),
        ("[0, 1]", "!!python/tuple\n    - 0\n    - 1"),
        ("[2, 1]\n  goal: [2, 1]", "&id001 !!python/tuple [2, 1]\n  goal: *id001"),
        ("map:", "---\n# A comment\nnotes: {}\nMap:"),
        ("agents:", "dynamic_obstacles: {}\nlanes: []\nowner:\ntitle: ''\nagents:"),
        ("agents:", "  notes: surveyed\nNotes: {shift: [1, 2]}\nagents:"),
        ("r0", "r0\n  notes: {battery: 0.5}\n  heading: null"),
        ("obstacles", "OBSTACLES"),
        ("r0", "'r0'"),
        ("\n  ", "\n\t"),
        (", ", ",\t"),
    ];
    let parse = |text: &str| yaml::parse_instance(text, Rules::default());
    reads_alike(clean, &more, parse);
    let open = clean.replace("\n  - [0, 1]", " []");
    reads_alike(&open, &[(" []", ""), ("[]", "null"), ("  obstacles: []\n", "")], parse);
}

#[test]
fn plans() {
    let more = [DOUBLE_SPACED, (",\n", "\n"), (",", ", "), (":", ":\t")];
    reads_alike("0:(0,0),(3,0),\n1:(1,0),(3,1),\n", &more, read_plan);
    let more = [DOUBLE_SPACED, (": ", ":"), ("->\n", "\n"), ("->", " -> "), ("Agent", "AGENT")];
    reads_alike("Agent 0: (0,0)->(0,1)->\nAgent 1: (0,3)->\n", &more, read_plan);
    let more = [
        DOUBLE_SPACED,
        ("schedule", "Schedule"),
        ("x: 0\n      y: 0\n      t: 0", "{x: 0, y: 0, t: 0}"),
    ];
    reads_alike("schedule:\n  a:\n    - x: 0\n      y: 0\n      t: 0\n", &more, read_plan);
    let more = [
        DOUBLE_SPACED,
        (",", ";"),
        (",", "\t"),
        ("solution_plan", "Solution_Plan"),
        ("agents,solution_plan\n2,", "sep=|\nagents|solution_plan\n2|"),
        ("agents,solution_plan\n2,", "sep=\t\nagents\tsolution_plan\n2\t"),
        ("agents,", "\"SEP=,\"\nagents,"),
        ("solution_plan\n2,", "\"solution_cost\",\"path\"\n2,3,"),
        ("d\"", "d\"\n3"),
        ("rr", "2R"),
        ("d\"", "d\n\""),
    ];
    reads_alike("agents,solution_plan\n2,\"rr\nd\"\n", &more, read_plan);
}
