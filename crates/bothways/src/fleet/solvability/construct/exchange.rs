//! Brings single agents home and leaves all others where they are, which pushing does not.

use super::board::Board;
use super::junction;
use crate::fleet::graph::Vertex;
use crate::fleet::problem::Problem;

/// Has each agent change places with the one on its goal, where it can.
pub fn strays(board: &mut Board, problem: &Problem) {
    for (job, agent) in problem.jobs.iter().zip(0..) {
        let place = board.place(agent);
        if place != job.goal && !board.is_blank(job.goal) {
            board.attempt(|board| exchange(board, place, job.goal));
        }
    }
}

/// The one agent walks up to the other, they swap, and the walk is undone.
fn exchange(board: &mut Board, from: Vertex, to: Vertex) -> Option<()> {
    let (setup, other) = (board.mark(), board.occupant(to));
    let route = board.route(from, |_| true, |end| end == to)?;
    for &[here, next] in route.array_windows() {
        if board.occupant(next) == other {
            let mut swapped = None;
            board.conjugate(setup, |board| swapped = junction::swap(board, [here, next]));
            return swapped;
        }
        board
            .drive(&[here], next, |vertex| vertex != to, |_| true)
            .or_else(|| junction::swap(board, [here, next]))?;
    }
    None
}
