//! Each tool's layout, with its traps.

use bothways::files::Format;
use bothways::fleet::{Agent, Instance, Plan, Rules, check_plan};
use bothways::formats::{self, Origin};
use bothways::{Cell, Report};

use crate::{crossing, plan, read_plan, written, written_as};

fn report() -> Report {
    Report::of_plan(crossing(), expected()).unwrap()
}

fn expected() -> Plan {
    plan(&[&[(0, 0), (0, 0), (1, 0), (2, 0)], &[(3, 0), (3, 1)]])
}

#[test]
fn step_lines_are_x_then_y_with_every_agent_on_every_line() {
    let text = "0:(0,0),(3,0),\n1:(0,0),(3,1),\n2:(1,0),(3,1),\n3:(2,0),(3,1),\n";
    assert_eq!(written_as(Format::StepLines, &report()), text);
    let log = format!("agents=2\nmap_file=a b.map\nstarts=(0,0),(3,0),\nsolution=\n{text}");
    assert_eq!(read_plan(&log), Ok(expected()));
    assert_eq!(read_plan(&text.replace("),", ",X_PLUS),")), Ok(expected()));
}

#[test]
fn agent_lines_are_row_then_column() {
    let text = "Agent 0: (0,0)->(0,0)->(0,1)->(0,2)->\nAgent 1: (0,3)->(1,3)->\n";
    assert_eq!(written_as(Format::AgentLines, &report()), text);
    assert_eq!(read_plan(&text.lines().rev().collect::<Vec<_>>().join("\n")), Ok(expected()));
}

#[test]
fn schedules_go_by_name_or_number_and_may_skip_waits() {
    let text = written_as(Format::Yaml, &report());
    assert!(text.starts_with(
        "statistics:\n  cost: 4\n  makespan: 3\n  runtime: 0.000000\nschedule:\n  a:\n"
    ));
    assert_eq!(
        read_plan(&text.replace(" a:", " agent0:").replace(" b:", " agent1:")),
        Ok(expected())
    );
    let sparse = "schedule:\n  b: [{x: 3, y: 0, t: 0}, {x: 3, y: 1, t: 1}]\n  \
                  a: [{x: 0, y: 0, t: 0}, {x: 1, y: 0, t: 2}, {x: 2, y: 0, t: 3}]\nstatistics: {cost: 4}";
    assert_eq!(read_plan(sparse), Ok(expected()));
}

#[test]
fn tracker_rows_name_the_scenario_and_keep_formulas_as_text() {
    let origin = Origin {
        map: "=1+1.map".into(),
        scenario: "dir/x-even-7.scen".into(),
        ..Origin::default()
    };
    let text = written(|out| Format::Tracker.write(&report(), &origin, out));
    assert_eq!(text.split_once('\n').unwrap().1, "'=1+1,even,7,2,3,4,\"wrr\nu\"\n");
}

fn open_board(agents: Vec<Agent>) -> Instance {
    Instance::new("...\n...\n...".parse().unwrap(), agents, Rules::default()).unwrap()
}

#[test]
fn the_tracker_counts_one_wait_for_an_agent_that_starts_on_its_goal() {
    let instance = open_board(vec![Agent::new((0, 1), (0, 0)), Agent::new((2, 2), (2, 2))]);
    let report = Report::of_plan(instance, plan(&[&[(0, 1), (0, 0)], &[(2, 2)]])).unwrap();
    assert!(written_as(Format::Tracker, &report).ends_with(",2,2,2,\"d\nw\"\n"));
}

#[test]
fn tracker_rows_are_read_whichever_way_up_they_were_written() {
    assert_eq!(read_plan("solution_plan\n\"wrr\nu\""), Ok(expected()));
    assert_eq!(read_plan("solution_plan\n\"wrr\nd\""), Ok(expected()));
    // Either way up this ends on the goal, but one way leaves the board.
    let instance = open_board(vec![Agent::new((0, 0), (1, 0))]);
    for text in ["solution_plan\nurd", "solution_plan\ndru"] {
        let read = formats::plan::parse(text, &instance, &Origin::default());
        assert_eq!(read, Ok(plan(&[&[(0, 0), (0, 1), (1, 1), (1, 0)]])));
    }
    // An invalid plan is read as it was meant.
    let short = plan(&[&[(0, 0), (1, 0)], &[(3, 0), (3, 1)]]);
    assert_eq!(read_plan("solution_plan\n\"r\nd\""), Ok(short));
}

#[test]
fn a_plan_of_over_a_million_steps_reads_back() {
    let start = vec![Cell::new(0, 0); 1_000_001];
    let long = Plan::new(vec![[start, vec![Cell::new(1, 0)]].concat()]);
    let report = Report::of_plan(open_board(vec![Agent::new((0, 0), (1, 0))]), long).unwrap();
    let (instance, long) = report.fleet_plan().unwrap();
    for format in [Format::Json, Format::Tracker, Format::AgentLines] {
        let read = formats::plan::parse(&written_as(format, &report), instance, &Origin::default());
        assert!(read.unwrap() == *long, "{format:?}");
    }
}

#[test]
fn tracker_rows_may_be_flipped_counted_and_many() {
    assert_eq!(read_plan("solution_plan,flip_up_down\n\"w2r9w\nu\",TRUE"), Ok(expected()));
    let text = "map_name,scen_type,type_id,agents,solution_plan\n\
                m,even,1,1,rr\nm,even,1,2,\"rr\nd\"\nm,even,2,2,\"wrr\nd\"\n";
    let origin =
        Origin { map: "m.map".into(), scenario: "m-even-2.scen".into(), ..Origin::default() };
    assert_eq!(formats::plan::parse(text, &crossing(), &origin), Ok(expected()));
}

#[test]
fn a_plan_of_nothing_is_a_fault() {
    let texts = [
        "",
        "\n",
        "agents=2\nsolved=0\nsolution=\n",
        "schedule:\n",
        "solution_plan\n",
        "agents,solution_plan\n2,\n",
        "agents,solution_plan\n2\n",
        "{\"paths\": null}",
    ];
    for text in texts {
        let fault = check_plan(&crossing(), &read_plan(text).unwrap()).unwrap_err();
        assert!(fault.to_string().contains("the plan is empty"), "{text:?}: {fault}");
    }
}
