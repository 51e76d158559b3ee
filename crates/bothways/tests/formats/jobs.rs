//! Lanes and jobs are held by a format, or refused by it.

use std::sync::Arc;

use bothways::files::Format;
use bothways::fleet::{self, Goal, Instance, Objective, Rules};
use bothways::formats::{Origin, json, maze, movingai, yaml};
use bothways::{Cell, Lane, Options, Report};

use crate::bad_input::refuses;
use crate::{crossing, written, written_as};

const FLOOR: &str = r#"map:
  rows:
    - "..>>."
    - "v###^"
    - "..<<."
agents:
  - name: picker
    start: [0, 0]
    via:
      - [4, 0]
      - [4, 2]
    goal: [0, 2]
  - {name: a, start: [2, 0], potentialGoals: [[4, 1], [4, 2]]}
  - {name: b, start: [3, 0], potentialGoals: [[4, 1], [4, 2]]}
  - {name: idle, start: [0, 1], goal: null}
"#;

fn read(text: &str) -> Instance {
    yaml::parse_instance(text, Rules::default()).unwrap()
}

fn solved(instance: Instance, objective: Objective) -> Report {
    let mut options = Options::default().with_threads(1).with_objective(objective);
    options.limits.polls = Some(200);
    let solution = fleet::solve(&instance, &options);
    Report::Fleet(instance, solution)
}

fn shares_its_list(instance: &Instance) -> bool {
    let [first, second] = [1, 2].map(|agent| &instance.agents()[agent].goal);
    matches!((first, second), (Goal::AnyOf(one), Goal::AnyOf(other)) if Arc::ptr_eq(one, other))
}

#[test]
fn yaml_and_results_hold_everything_and_spell_a_list_once() {
    let floor = read(&format!("{FLOOR}  - {{name: broken, start: [1, 2], fixed: true}}"));
    assert_eq!(floor.grid().lane(Cell::new(4, 1)), Some(Lane::Up));
    assert_eq!(floor.agents()[0].via, [Cell::new(4, 0), Cell::new(4, 2)]);
    assert_eq!([3, 4].map(|agent| &floor.agents()[agent].goal), [&Goal::Anywhere, &Goal::Fixed]);

    let text = written(|out| yaml::write_instance(&floor, out));
    assert_eq!((read(&text), text.matches("[4, 1]").count()), (floor.clone(), 1));
    assert!(shares_its_list(&floor) && shares_its_list(&read(&text)));

    let text = written_as(Format::Json, &solved(floor.clone(), Objective::Makespan));
    let Report::Fleet(again, _) = json::parse(&text).unwrap().trust_proof().unwrap() else {
        panic!()
    };
    assert!(again == floor && shares_its_list(&again));
    assert_eq!(text.matches("[[4,1],[4,2]]").count(), 1);
}

#[test]
fn other_spellings_mean_the_same() {
    let block = "  rows: |\n    ..>>.\n    v###^\n    ..<<.\nagents";
    let (rows, _) = FLOOR["map:\n".len()..].split_once(":\n  - name").unwrap();
    for (from, to) in [
        (rows, block),
        ("goal: null", "potentialGoals: []"),
        ("goal: null", "goal: ~, via: [], fixed: false"),
        ("name: a,", "name: a, goal: null,"),
        ("    goal: [0, 2]", "    goal: [0, 2]\n    potentialGoals: []"),
        ("potentialGoals", "potential_goals"),
        ("\nagents", "\n  dimensions: [5, 3]\n  obstacles: [[1, 1]]\nagents"),
    ] {
        assert_eq!(read(&FLOOR.replace(from, to)), read(FLOOR), "{to}");
    }
}

#[test]
fn a_bad_job_or_floor_has_its_line() {
    for (from, to, line, cause) in [
        ("- [4, 2]", "- [1, 1]", 11, "the via cell (1, 1) of agent picker is on a wall"),
        ("- [4, 2]", "- [9, 1]", 11, "off the 5 x 3 map"),
        (
            "[4, 2]]}\n  - {name: i",
            "\n  [2, 1]]}\n  - {name: i",
            15,
            "(2, 1) of agent b is on a wall",
        ),
        (", goal: null", "", 15, "agent idle has no `goal`"),
        ("name: a,", "name: a, goal: [0, 0],", 13, "both a goal and potential goals"),
        ("name: a,", "name: a, fixed: true,", 13, "is fixed"),
        ("goal: null", "goal: [0, 0], fixed: true", 15, "its goal is not its start"),
        ("goal: null", "via: [[0, 0]], fixed: true", 15, "can visit no cell"),
        ("[0, 1], goal: null", "[0, 2], fixed: true", 12, "under the fixed agent idle"),
        ("v###^", "v###", 4, "row 1: the row is too short"),
        ("..<<.", "..<x.", 5, "unknown mark 'x'"),
        ("\nagents", "\n  file: floor.map\nagents", 6, "both `rows` and `file`"),
        ("\nagents", "\n  dimensions: [3, 5]\nagents", 6, "the map is 5 x 3"),
        ("\nagents", "\n  obstacles: [[2, 0]]\nagents", 6, "on a lane"),
        ("..>>.\"\n    - \"v", "#####\"\n    - \"v", 8, "3 of the 4 agents start on walls"),
    ] {
        refuses(&[(&FLOOR.replace(from, to), line, cause)], |text| {
            yaml::parse_instance(text, Rules::default())
        });
    }
}

#[test]
fn a_format_holds_lanes_and_jobs_or_says_that_it_cannot() {
    let floor = read(FLOOR);
    let map = written(|out| movingai::write_map(floor.grid(), out));
    assert_eq!(&movingai::parse_map(&map).unwrap(), floor.grid());
    let idle = read("{map: {rows: [..]}, agents: [{start: [0, 0], goal: null}]}");
    let report = solved(idle.clone(), Objective::Makespan);
    for (refused, cause) in [
        (maze::write(&floor, Vec::new()), "cannot hold lanes"),
        (maze::write(&idle, Vec::new()), "agent 0 has no goal"),
        (movingai::write_scenario(&floor, "", Vec::new()), "agent picker has via cells"),
        (Format::Tracker.write(&report, &Origin::default(), Vec::new()), "lanes or jobs"),
    ] {
        assert!(refused.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn only_what_format_1_cannot_say_has_format_2() {
    let plain = crossing();
    let rules = Rules::default().with_rotations(false);
    let ringless = Instance::new(plain.grid().clone(), plain.agents().to_vec(), rules).unwrap();
    let lane = read("{map: {rows: [.>]}, agents: [{start: [0, 0], goal: [1, 0]}]}");
    for (instance, objective, format) in [
        (plain.clone(), Objective::Makespan, 1),
        (plain, Objective::SumOfCosts, 2),
        (ringless, Objective::Makespan, 2),
        (lane, Objective::Makespan, 2),
        (read(FLOOR), Objective::Makespan, 2),
        (maze::parse("abBA", Rules::default()).unwrap(), Objective::Makespan, 2),
    ] {
        let text = written_as(Format::Json, &solved(instance, objective));
        assert!(text.starts_with(&format!("{{\n\"format\": {format},")), "{text}");
    }
}
