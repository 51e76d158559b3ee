//! Swaps two neighbours at a junction, where there are two blanks, or one and rings rotate.
//!
//! The pair travels there as a train of two, swaps, and all other moves are undone. If the nearest
//! junctions have too few blanks behind them then so have those beyond, so the search is shallow.

use super::board::{Board, Mark, reversed};
use crate::fleet::graph::Vertex;

/// The junctions that the pair may drive through, to free the blanks that it shuts in where it stands.
const MOST_FORKS: usize = 2;

/// Swaps the agents on two adjacent vertices, and leaves all others as they were.
pub fn swap(board: &mut Board, [one, other]: [Vertex; 2]) -> Option<()> {
    let setup = board.mark();
    let mut ways =
        (0..=MOST_FORKS).flat_map(|forks| [([other, one], forks), ([one, other], forks)]);
    ways.find_map(|(pair, forks)| board.attempt(|board| travel(board, setup, pair, forks)))
}

fn travel(board: &mut Board, setup: Mark, mut pair: [Vertex; 2], forks: usize) -> Option<()> {
    loop {
        let [tail, head] = pair;
        let swapped = [pair, [head, tail]].into_iter().find_map(|pair| {
            swap_here(board, setup, pair).or_else(|| {
                exits(board, pair).find_map(|next| swap_ahead(board, setup, pair, next))
            })
        });
        if swapped.is_some() {
            return swapped;
        }
        if board.graph.degree(head) > 2 {
            let forks = forks.checked_sub(1)?;
            return exits(board, pair).find_map(|next| {
                board.attempt(|board| {
                    advance(board, pair, next, |_| true)?;
                    travel(board, setup, [head, next], forks)
                })
            });
        }
        let next = exits(board, pair).next()?;
        advance(board, pair, next, |_| true)?;
        pair = [head, next];
    }
}

/// The vertices to which a pair can go on.
fn exits<'a>(
    board: &Board<'a>,
    [tail, head]: [Vertex; 2],
) -> impl Iterator<Item = Vertex> + use<'a> {
    board.graph.neighbours(head).filter(move |&next| next != tail)
}

fn advance(
    board: &mut Board,
    [tail, head]: [Vertex; 2],
    next: Vertex,
    open: impl Fn(Vertex) -> bool,
) -> Option<()> {
    board.drive(&[tail, head], next, &open, |_| true).or_else(|| {
        // The head may rotate off on a ring of its own, and so let a blank in from the side.
        board.drive(&[head], next, |vertex| vertex != tail && open(vertex), |_| true)?;
        board.drive(&[tail], head, |vertex| vertex != next && open(vertex), |_| true)
    })
}

/// Clears a siding of the `junction` before the pair blocks the way to it.
fn swap_ahead(board: &mut Board, setup: Mark, pair: [Vertex; 2], junction: Vertex) -> Option<()> {
    let moved = [pair[1], junction];
    exits(board, moved).filter(|_| board.graph.degree(junction) > 2).find_map(|siding| {
        board.attempt(|board| {
            board.vacate(siding, |vertex| !pair.contains(&vertex))?;
            advance(board, pair, junction, |vertex| vertex != siding)?;
            swap_here(board, setup, moved)
        })
    })
}

/// The head waits in a siding while the tail drives past the junction.
fn swap_here(board: &mut Board, setup: Mark, pair @ [tail, junction]: [Vertex; 2]) -> Option<()> {
    let ways = exits(board, pair).flat_map(|siding| exits(board, pair).map(move |on| (siding, on)));
    let ways: Vec<_> = ways.filter(|(siding, onward)| siding != onward).collect();
    ways.into_iter().find_map(|(siding, onward)| {
        board.attempt(|board| {
            board.vacate(siding, |vertex| !pair.contains(&vertex))?;
            let open = |vertex| vertex != siding && !pair.contains(&vertex);
            let closes_ring = |end| board.rings_rotate && board.are_adjacent(end, tail);
            let ahead = board.route(onward, open, |end| board.is_blank(end) || closes_ring(end))?;
            if board.is_blank(ahead[ahead.len() - 1]) {
                board.push(&ahead);
                board.conjugate(setup, |board| {
                    board.slide(&[junction, siding]);
                    board.slide(&[tail, junction, onward]);
                    board.slide(&[siding, junction, tail]);
                    board.slide(&[onward, junction]);
                });
            } else {
                let ring = [&pair[..], &ahead].concat();
                board.conjugate(setup, |board| {
                    board.push(&[tail, junction, siding]);
                    board.turn(&ring);
                    board.slide(&[siding, junction]);
                    board.turn(&reversed(&ring));
                });
            }
            Some(())
        })
    })
}
