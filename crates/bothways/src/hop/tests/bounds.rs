//! Layer counts and lower bounds, at every position of a board.

use std::ops::ControlFlow;

use bothways_search::{Budget, Heuristic, Space, census};

use super::brute_force::distances_to_goal;
use super::random_puzzle;
use crate::hop::board::Board;
use crate::hop::bound::Bounds;
use crate::hop::cell_set::CellSet;
use crate::hop::moves::Moves;

#[test]
fn layers_have_the_sizes_that_the_brute_force_counts() {
    for puzzle in (0..60).map(random_puzzle) {
        let distances = distances_to_goal(&puzzle);
        let size = |depth| distances.values().filter(|&&distance| distance == depth).count() as u64;
        let layers: Vec<_> = (0..).map(size).take_while(|&size| size > 0).collect();
        let board = Board::new(&puzzle);
        let moves = Moves::<2>::new(&puzzle, &board);
        assert_eq!(census(&moves, moves.goal, &Budget::unlimited()).layers, layers);
    }
}

#[test]
fn no_bound_is_too_high_and_no_useful_move_is_pruned() {
    for puzzle in (0..60).map(random_puzzle) {
        let board = Board::new(&puzzle);
        let moves = Moves::<2>::new(&puzzle, &board);
        let bounds = &Bounds::new(&moves, moves.goal);
        for (cells, distance) in distances_to_goal(&puzzle) {
            let position: CellSet<2> = board.numbers(&Vec::from_iter(cells)).collect();
            assert!(bounds.estimate(&position) <= distance, "{puzzle:?} {position:?}");
            let paired = bounds.pairing.as_ref().map(|pairing| (pairing, pairing.pair(position)));
            let _ = moves.successors(&position, |next| {
                let [from, to] =
                    [position - next, next - position].map(|mut cell| cell.pop().unwrap());
                let leeway = bounds.reach.leeway(position, bounds.reach.bound(next));
                assert!(leeway.movers.contains(from) && leeway.landings.contains(to));
                if let Some((pairing, paired)) = &paired {
                    let foreseen =
                        paired.least_after_moving(from)(to)..=paired.most_after_moving(from)(to);
                    assert!(
                        position == moves.goal
                            || foreseen.contains(&(pairing.pair(next).cost() as i32))
                    );
                }
                ControlFlow::Continue(())
            });
        }
    }
}
