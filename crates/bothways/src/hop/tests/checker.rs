//! The checker names each way in which a plan can be wrong.

use super::drawn;
use crate::Cell;
use crate::hop::{Plan, check_plan};

fn verdict(directions: u32, chains: bool, route: &[(u32, u32)]) -> String {
    let puzzle = drawn("oo.o. #.... .o...", ".o.oo #.... .o...", directions, chains);
    let plan = Plan::new(vec![route.iter().copied().map(Cell::from).collect()]);
    check_plan(&puzzle, &plan).map_or_else(|fault| fault.to_string(), |()| "valid".to_owned())
}

#[test]
fn each_fault_is_named() {
    let chain = [(0, 0), (2, 0), (4, 0)];
    let cases = [
        (4, true, &chain[..], "valid"),
        (4, false, &chain, "move 1: the rules allow no chain of jumps"),
        (4, false, &[(0, 0)], "at least two cells"),
        (4, false, &[(2, 0), (2, 1)], "no piece at (2, 0)"),
        (4, false, &[(0, 0), (u32::MAX, 0)], "leaves the board"),
        (4, false, &[(0, 0), (0, 1)], "lands in a hole"),
        (4, false, &[(0, 0), (1, 0)], "lands on another"),
        (4, false, &[(0, 0), (0, 0)], "does not move"),
        (4, false, &[(0, 0), (0, 2)], "jumps over no piece"),
        (4, false, &[(0, 0), (4, 0)], "further than a jump"),
        (4, false, &[(3, 0), (2, 1)], "none of the directions"),
        (6, false, &[(0, 0), (1, 1)], "none of the directions"),
        (8, false, &[(0, 0), (2, 1)], "none of the directions"),
        (4, true, &[(0, 0), (2, 0), (2, 1)], "a step within a chain"),
        (4, true, &[(0, 0), (2, 0), (0, 0)], "ends where it began"),
        (6, false, &[(3, 0), (2, 1)], "no piece on the target (3, 0)"),
    ];
    for (directions, chains, route, expected) in cases {
        let verdict = verdict(directions, chains, route);
        assert!(verdict.contains(expected), "{route:?}: {verdict}");
    }
}
