//! Tables of robots.

use bothways::Grid;
use bothways::fleet::{Agent, Goal, Instance, Rules};
use bothways::formats::floor::Floor;
use bothways::formats::{Frame, InputError, robots};

use crate::bad_input::refuses;

fn read(text: &str, frame: Option<Frame>) -> Result<Instance, InputError> {
    let mut floor = Floor::from("....\n.#..".parse::<Grid>()?);
    floor.frame = frame;
    robots::parse(floor, text, None, Rules::default())
}

const FRAME: Option<Frame> = Some(Frame { corner: [-1.0, 0.0], yaw: 0.0, cell_size: 0.5, rows: 2 });

#[test]
fn a_table_holds_every_kind_of_job() {
    let text = "id,x,y,via2_x,via2_y,via1_x,via1_y,goal_x,goal_y,potential_goal_x,potential_goal_y,fixed\n\
                a,0,0,1,0,2,0,3,0,,,\nb,1,0,,,,,,,2,1,no\n,2,0,,,,,,,,,\nd,0,1,,,,,,,,,TRUE";
    let expected = [
        Agent::new((0, 0), (3, 0)).named("a").via([(2, 0), (1, 0)]),
        Agent::new((1, 0), Goal::any_of([(2, 1)])).named("b"),
        Agent::new((2, 0), Goal::Anywhere),
        Agent::new((0, 1), Goal::Fixed).named("d"),
    ];
    assert_eq!(read(text, None).unwrap().agents(), expected);
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    for (text, frame) in [
        ("start_x,start_y,goal_x,goal_y\n0,1,3,0", None),
        (",goal_y,goal_x,x,y,Notes\n7,0.0,3.0,0,1,\"late, again\"\n,,,,,", None),
        ("Shift 1, Monday;;;\n\nStart X;Start Y;Goal X;Goal Y;\n 0 ;1;3;0;", None),
        ("x_cell,y_cell,goal_x,goal_y\n0,1,3,0", FRAME),
        ("x,y,goal_x,goal_y\n-1,0,0.99,0.5", FRAME),
        ("X (m);Y (m);Goal X (m);Goal Y (m)\n−0,75;0,250;0,75;0,75", FRAME),
    ] {
        assert_eq!(read(text, frame).unwrap().agents(), [Agent::new((0, 1), (3, 0))], "{text}");
    }
}

#[test]
fn a_bad_table_has_its_line() {
    let cases = [
        ("0,1,3,0", 1, "expected a header"),
        ("x,y\n0,0", 1, "goal_x and goal_y are missing"),
        ("x,y,goal_x\n0,0,0", 1, "needs both an x and a y"),
        ("x,y,start_x,goal_x,goal_y", 1, "mean the same"),
        ("x_m,y_m,goal_x,goal_y\n0,0,0,0", 1, "only a ROS map"),
        ("x,y,goal_x,goal_y,deadline\n0,0,0,0,9", 2, "unknown column \"deadline\""),
        ("x,y,goal_x,goal_y\n0,0", 2, "2 fields, not 4"),
        ("x,y,goal_x,goal_y\n0,0,1,0,5", 2, "column 5 has no title"),
        ("x,y,goal_x,goal_y\n0,0,1,", 2, "\"goal_y\" is \"\""),
        ("x,y,goal_x,goal_y\n0.5,0,1,0", 2, "not a plain whole number"),
        ("x;y;goal_x;goal_y\n1,000;0;1;0", 2, "not a plain whole number"),
        ("x,y,goal_x,goal_y\n0,0,,\n\n1,1,,", 4, "on a wall"),
        ("name,x,y,goal_x,goal_y\nTotal,0,0,1,0", 2, "a row of totals"),
        ("x,y,goal_x,goal_y,fixed\n0,0,1,0,yes", 2, "its goal is not its start"),
    ];
    refuses(&cases, |text| read(text, None));
    let cases = [
        ("x,y,goal_x,goal_y\n0,0,1,0", 1, "metres or cells"),
        ("x_m,y_cell,goal_x,goal_y", 1, "some in cells"),
        (
            "x_m,y_m,goal_x,goal_y\n0,0,1,0",
            2,
            "(1 m, 0 m) is off the map, whose corners are (-1, 0)",
        ),
    ];
    refuses(&cases, |text| read(text, FRAME));
}
