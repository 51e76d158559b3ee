//! Replays a plan against the rules. It shares no move logic with the solver.

use std::collections::BTreeSet;

use super::{Directions, Plan, Puzzle};
use crate::Cell;

/// The first thing wrong with a plan. It displays as a sentence with the move and the cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {step}: {cause}")]
#[non_exhaustive]
pub struct Fault {
    /// The move at which the plan goes wrong, counted from 1.
    pub step: u32,
    /// Where it goes wrong, if anywhere in particular.
    pub cell: Option<Cell>,
    cause: String,
}

/// Checks that `plan` turns the start into the goal within the rules.
///
/// # Errors
///
/// The first fault, if there is one.
pub fn check_plan(puzzle: &Puzzle, plan: &Plan) -> Result<(), Fault> {
    let mut pieces: BTreeSet<Cell> = puzzle.start().iter().copied().collect();
    for (route, step) in plan.moves().iter().zip(1..) {
        let fault = |cell, cause| Fault { step, cell, cause };
        let [first, .., last] = route[..] else {
            return Err(fault(
                route.first().copied(),
                "a move needs at least two cells".to_owned(),
            ));
        };
        if !pieces.remove(&first) {
            return Err(fault(Some(first), format!("there is no piece at {first}")));
        }
        let is_chain = route.len() > 2;
        if is_chain && !puzzle.rules().chains {
            return Err(fault(Some(route[2]), "the rules allow no chain of jumps".to_owned()));
        }
        for (&from, &to) in route.iter().zip(&route[1..]) {
            if let Some(problem) = leg_problem(puzzle, &pieces, from, to, is_chain) {
                return Err(fault(Some(to), format!("the piece from {from} to {to} {problem}")));
            }
        }
        if first == last {
            return Err(fault(Some(last), format!("the piece ends where it began, at {last}")));
        }
        pieces.insert(last);
    }
    puzzle.goal().iter().find(|cell| !pieces.contains(cell)).map_or(Ok(()), |&cell| {
        let cause = format!("the plan ends with no piece on the target {cell}");
        Err(Fault { step: plan.moves().len() as u32, cell: Some(cell), cause })
    })
}

/// What is wrong with one step or jump among the `others`.
fn leg_problem(
    puzzle: &Puzzle,
    others: &BTreeSet<Cell>,
    from: Cell,
    to: Cell,
    is_chain: bool,
) -> Option<&'static str> {
    if !puzzle.grid().contains(to) {
        return Some("leaves the board");
    }
    if !puzzle.grid().is_free(to) {
        return Some("lands in a hole");
    }
    if others.contains(&to) {
        return Some("lands on another");
    }
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let is_in_line = across == 0
        || down == 0
        || match puzzle.rules().directions {
            Directions::Four => false,
            Directions::Six => from.x + from.y == to.x + to.y,
            Directions::Eight => across == down,
        };
    let middle = Cell::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
    match across.max(down) {
        _ if !is_in_line => Some("follows none of the directions"),
        0 => Some("does not move"),
        1 => is_chain.then_some("takes a step within a chain of jumps"),
        2 => (!others.contains(&middle)).then_some("jumps over no piece"),
        _ => Some("goes further than a jump"),
    }
}
