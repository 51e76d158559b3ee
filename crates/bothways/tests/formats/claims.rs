//! A saved result is believed only as far as it checks.

use std::time::Duration;

use bothways::files::Format;
use bothways::fleet::ProofCheck;
use bothways::formats::json;
use bothways::{Options, Rejection, Report, Status, Stop};

use crate::{crossing, plan, written_as};

/// A result as the first release writes it. Every later one must read it.
const FLEET: &str = r##"{
"format": 1,
"status": "optimal",
"lower_bound": 2,
"stopped_by": null,
"proof": {"kind":"distance","agent":0,"steps":2,"explanation":"agent a needs 2 steps alone"},
"makespan": 2,
"sum_of_costs": 3,
"problem": "fleet",
"rules": {"following":true,"vanish":false},
"board": [
  "....",
  "#.#."
],
"agents": [
  {"name":"a","start":[0,0],"goal":[2,0]},
  {"name":"b","start":[3,0],"goal":[3,1]}
],
"paths": [
  [[0,0],[1,0],[2,0]],
  [[3,0],[3,1]]
]
}
"##;

const HOP: &str = r##"{
"format": 1,
"status": "optimal",
"lower_bound": 1,
"stopped_by": null,
"proof": {"kind":"search","moves":1,"explanation":"a complete search finds no plan of fewer than 1 move"},
"length": 1,
"problem": "hop",
"rules": {"directions":4,"chains":false},
"board": [
  "...#"
],
"start": [[0,0],[1,0]],
"goal": [[1,0],[2,0]],
"moves": [
  [[0,0],[2,0]]
]
}
"##;

#[test]
fn format_1_is_read_and_written_with_fields_only_added() {
    let added = ["\"objective\"", "\"sum_of_moves\"", "\"sum_of_distances\""];
    for text in [FLEET, HOP] {
        let (report, _) = json::parse(text).unwrap().check().unwrap();
        let again = written_as(Format::Json, &report);
        let kept = again.lines().filter(|line| !added.iter().any(|key| line.starts_with(key)));
        assert_eq!(Vec::from_iter(kept), Vec::from_iter(text.lines()));
    }
}

#[test]
fn a_proof_that_a_limit_leaves_unverified_is_left_out() {
    let mut options = Options::default();
    options.limits.time = Some(Duration::ZERO);
    let slow = FLEET
        .replace("[[0,0],[1,0],[2,0]]", "[[0,0],[0,0],[1,0],[2,0]]")
        .replace(r#""distance","agent":0,"steps":2"#, r#""search","agents":[0,1],"steps":3"#)
        .replace("costs\": 3", "costs\": 4")
        .replace("\": 2,", "\": 3,");
    let claim = json::parse(&slow).unwrap();
    assert!(matches!(claim.clone().check(), Err(Rejection::Proof(_))));
    let (report, proof) = claim.check_within(&options).unwrap();
    assert_eq!(proof, ProofCheck::Unverified(Stop::Time));
    assert_eq!((report.status(), report.lower_bound()), (Status::Feasible, Some(2)));
}

#[test]
fn an_unknown_rule_constraint_or_proof_is_refused_by_name() {
    for (text, known, unknown, name) in [
        (FLEET, "\"vanish\"", "\"headings\":4,\"vanish\"", "line 10: this release does not know"),
        (FLEET, "\"name\":\"b\"", "\"start_time\":2", "start_time"),
        (FLEET, "\"distance\"", "\"oracle\"", "oracle"),
        (HOP, "\"chains\"", "\"captures\":true,\"chains\"", "captures"),
        (HOP, "\"search\"", "\"oracle\"", "oracle"),
    ] {
        let error = json::parse(&text.replace(known, unknown)).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_hop_bound_without_search_is_derived_again() {
    let paired = HOP.replace("\"search\"", "\"pairing\"");
    assert_eq!(json::parse(&paired).unwrap().check().unwrap().1, ProofCheck::Verified);
    let detour = paired
        .replace("[[0,0],[2,0]]", "[[1,0],[2,0]], [[0,0],[1,0]]")
        .replace("\"length\": 1", "\"length\": 2");
    let inflated = detour.replace("\"moves\":1", "\"moves\":2").replace("bound\": 1", "bound\": 2");
    let rejection = json::parse(&inflated).unwrap().check().unwrap_err();
    assert!(rejection.to_string().starts_with("the proof fails"), "{rejection}");
}

#[test]
fn fields_of_later_releases_are_passed_over() {
    let later = FLEET.replace("\"makespan\"", "\"novelty\": [1], \"makespan\"");
    assert!(json::parse(&later).unwrap().check().is_ok());
}

#[test]
fn a_check_for_a_picture_repeats_no_sum_of_distances() {
    let check = |text: String| json::parse(&text).unwrap().check_for_picture(&Options::default());
    let unmeasured = check(FLEET.replace("\"problem\"", "\"sum_of_distances\": 2, \"problem\""));
    let Ok((Report::Fleet(_, solution), _)) = unmeasured else { panic!("{unmeasured:?}") };
    assert_eq!(solution.sum_of_distances, None);
    assert!(check(FLEET.replace("\"agent\":0", "\"agent\":1")).is_err());
}

#[test]
fn every_false_statement_is_caught() {
    let lies = [
        (FLEET, "[[0,0],[1,0],[2,0]]", "[[0,0],[1,1],[2,0]]", "jumps"),
        (FLEET, "\"....\"", "\".#..\"", "on a wall"),
        (FLEET, "\"makespan\": 2", "\"makespan\": 1", "the reported makespan is 1"),
        (FLEET, "\"problem\"", "\"sum_of_moves\": 2, \"problem\"", "sum_of_moves is 2"),
        (FLEET, "\"problem\"", "\"sum_of_distances\": 2, \"problem\"", "sum_of_distances"),
        (FLEET, "\"problem\"", "\"objective\": \"sum-of-costs\", \"problem\"", "make it feasible"),
        (FLEET, "\"sum_of_costs\": 3", "\"sum_of_costs\": null", "sum_of_costs is missing"),
        (FLEET, "\"optimal\"", "\"unsolvable\"", "make it optimal"),
        (FLEET, "\"lower_bound\": 2", "\"lower_bound\": 1", "make it feasible"),
        (FLEET, "\"lower_bound\": 2", "\"lower_bound\": 3", "only claims 2"),
        (FLEET, "\"lower_bound\": 2", "\"lower_bound\": null", "is null"),
        (FLEET, "\"steps\":2", "\"steps\":3", "the plan's length is 2"),
        (FLEET, "\"agent\":0", "\"agent\":1", "the proof fails"),
        (FLEET, "\"agent\":0", "\"agent\":9", "the proof fails"),
        (FLEET, "\"distance\"", "\"cut_off\"", "but here is one"),
        (HOP, "\"length\": 1", "\"length\": 2", "the reported length is 2"),
        (HOP, "[[0,0],[2,0]]", "[[1,0],[2,0]]", "no piece on the target"),
    ];
    for (text, truth, lie, cause) in lies {
        assert!(text.contains(truth), "{truth}");
        let rejection = json::parse(&text.replace(truth, lie)).unwrap().check().expect_err(lie);
        assert!(rejection.to_string().contains(cause), "{lie}: {rejection}");
    }
}

#[test]
fn an_agent_that_does_not_fit_is_named_with_its_line() {
    let error = json::parse(&FLEET.replace("\"goal\":[3,1]", "\"goal\":[2,1]")).unwrap_err();
    assert_eq!(error.to_string(), "line 17: the goal (2, 1) of agent b is on a wall");
}

#[test]
fn two_agents_of_one_name_are_refused_as_a_schedule_could_not_hold_them() {
    let error = json::parse(&FLEET.replace("\"name\":\"b\"", "\"name\":\"a\"")).unwrap_err();
    assert_eq!(error.to_string(), "line 17: agents 0 and 1 share the name \"a\"");
}

#[test]
fn another_layout_reads_alike() {
    let usual = written_as(Format::Json, &json::parse(FLEET).unwrap().check().unwrap().0);
    for text in [FLEET.replace('\n', ""), FLEET.replace('\n', "\r\n"), FLEET.replace("],[", "], [")]
    {
        let (report, _) = json::parse(&text).unwrap().check().unwrap();
        assert_eq!(written_as(Format::Json, &report), usual);
    }
}

#[test]
fn another_tools_plan_is_measured_against_the_longest_trip() {
    let slow = plan(&[&[(0, 0), (0, 0), (1, 0), (2, 0)], &[(3, 0), (3, 1)]]);
    let report = Report::of_plan(crossing(), slow).unwrap();
    assert_eq!((report.status(), report.lower_bound()), (Status::Feasible, Some(2)));
    let wandering = plan(&[&[(0, 0), (1, 0), (2, 0)], &[(3, 0), (3, 1), (3, 0), (3, 1)]]);
    assert_eq!(
        Report::of_plan(crossing(), wandering).unwrap().reason(),
        "agent a needs 2 steps alone"
    );
}
