//! Without chains, a move takes one piece one or two cells towards some target.

use bothways_search::{Budget, Stop};

use super::moves::distances;
use crate::Cell;
use crate::hop::Puzzle;

/// The moves that the pieces need if there is always one to jump over.
pub fn least_moves(puzzle: &Puzzle, budget: &Budget) -> Result<i64, Stop> {
    let to_targets = |&piece: &Cell| {
        budget.poll()?;
        Ok(puzzle.goal().iter().copied().map(distances(puzzle, &[piece], 2)).collect())
    };
    let costs: Result<Vec<_>, Stop> = puzzle.start().iter().map(to_targets).collect();
    cheapest_matching(&costs?, budget)
}

/// The least total of `costs[row][column]` over the ways to give each row a column of its own,
/// by the Hungarian method.
///
/// It is returned as a sum of prices, of which a row's and a column's never add up to more than
/// their cost. So it is a lower bound whatever the matching.
fn cheapest_matching(costs: &[Vec<i64>], budget: &Budget) -> Result<i64, Stop> {
    let size = costs.len();
    let (mut row_prices, mut column_prices) = (vec![0; size], vec![0; size]);
    // Each new row waits in a spare column, from which a path of exchanges leads to a free one.
    let (spare, mut owners) = (size, vec![None; size + 1]);
    for newcomer in 0..size {
        budget.poll()?;
        owners[spare] = Some(newcomer);
        let (mut unreached, mut reached) = (Vec::from_iter(0..size), Vec::new());
        // For each column, the least that it is overpriced by, and the column that leads there.
        let mut slack = vec![(i64::MAX, spare); size];
        let mut column = spare;
        while let Some(row) = owners[column] {
            for &next in &unreached {
                let excess = costs[row][next] - row_prices[row] - column_prices[next];
                slack[next] = slack[next].min((excess, column));
            }
            // Free columns go first among equals, which ends the path soonest.
            let rank = |&next: &usize| (slack[next].0, owners[next].is_some());
            let nearest = unreached.iter().copied().min_by_key(rank).expect("a column is free");
            let rise = slack[nearest].0;
            row_prices[newcomer] += rise;
            for &(row, column) in &reached {
                row_prices[row] += rise;
                column_prices[column] -= rise;
            }
            unreached.retain(|&next| next != nearest);
            unreached.iter().for_each(|&next| slack[next].0 -= rise);
            reached.extend(owners[nearest].map(|row: usize| (row, nearest)));
            column = nearest;
        }
        while column != spare {
            owners[column] = owners[slack[column].1];
            column = slack[column].1;
        }
    }
    Ok(row_prices.iter().chain(&column_prices).sum())
}
