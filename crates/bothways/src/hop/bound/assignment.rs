//! The cheapest one-to-one assignment of rows to columns, by shortest augmenting paths (the
//! Hungarian method).

/// A row for each column, and prices that prove that no assignment is cheaper.
pub struct Assignment<const MOST: usize> {
    /// The row of each column.
    pub rows: [u16; MOST],
    /// In each row, cost less price is least in the row's own column.
    pub prices: [i32; MOST],
}

const NO_ROW: u16 = u16::MAX;

/// Assigns `size` rows, at most `MOST`. It allocates nothing, as it runs for every state expanded.
#[inline]
pub fn assign<const MOST: usize>(
    size: usize,
    cost: impl Fn(usize, usize) -> i32,
) -> Assignment<MOST> {
    let mut assignment = Assignment { rows: [NO_ROW; MOST], prices: [0; MOST] };
    let (rows, prices) = (&mut assignment.rows[..size], &mut assignment.prices[..size]);
    let (mut distances, mut previous, mut is_settled) = ([0; MOST], [0_u16; MOST], [false; MOST]);
    let (distances, previous) = (&mut distances[..size], &mut previous[..size]);
    let is_settled = &mut is_settled[..size];
    for new_row in 0..size {
        // Dijkstra's search over columns, from the new row to the nearest column without one.
        for column in 0..size {
            distances[column] = cost(new_row, column) - prices[column];
            (previous[column], is_settled[column]) = (NO_ROW, false);
        }
        let mut column = loop {
            let nearest = nearest_open(distances, is_settled, rows);
            if rows[nearest] == NO_ROW {
                break nearest;
            }
            is_settled[nearest] = true;
            let row = usize::from(rows[nearest]);
            let base = distances[nearest] - (cost(row, nearest) - prices[nearest]);
            for column in 0..size {
                let distance = base + cost(row, column) - prices[column];
                previous[column] =
                    if distance < distances[column] { nearest as u16 } else { previous[column] };
                distances[column] = distances[column].min(distance);
            }
        };
        for settled in 0..size {
            prices[settled] -= (distances[column] - distances[settled]).max(0);
        }
        while previous[column] != NO_ROW {
            let before = usize::from(previous[column]);
            (rows[column], column) = (rows[before], before);
        }
        rows[column] = new_row as u16;
    }
    assignment
}

/// The nearest column that is not settled. Ties are common, and a column without a row wins them,
/// which ends the search.
#[inline]
fn nearest_open(distances: &[i32], is_settled: &[bool], rows: &[u16]) -> usize {
    let columns = distances.iter().zip(is_settled).zip(rows).zip(0..);
    // One number orders the columns and names them, so the least is found without a branch.
    let keys = columns.map(|(((&distance, &settled), &row), column)| {
        let key = i64::from(distance) << 17 | i64::from(row != NO_ROW) << 16 | column;
        if settled { i64::MAX } else { key }
    });
    keys.fold(i64::MAX, i64::min) as u16 as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cheapest_by_trying_all(costs: &[Vec<i32>], taken: u32) -> i32 {
        let Some((row, rest)) = costs.split_first() else { return 0 };
        let free = (0..row.len()).filter(|column| taken >> column & 1 == 0);
        free.map(|column| row[column] + cheapest_by_trying_all(rest, taken | 1 << column))
            .min()
            .unwrap()
    }

    #[test]
    fn finds_the_cheapest_assignment_and_proves_it() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..400 {
            let (size, spread) = (round % 7, [3, 50][round % 2]);
            let mut row = || (0..size).map(|_| random.i32(0..spread)).collect::<Vec<_>>();
            let costs: Vec<_> = (0..size).map(|_| row()).collect();
            let Assignment { rows, prices } = assign::<8>(size, |row, column| costs[row][column]);
            let own_row = |column: usize| &costs[usize::from(rows[column])];
            let total: i32 = (0..size).map(|column| own_row(column)[column]).sum();
            assert_eq!(total, cheapest_by_trying_all(&costs, 0));
            for column in 0..size {
                let least = (0..size).map(|other| own_row(column)[other] - prices[other]).min();
                assert_eq!(least, Some(own_row(column)[column] - prices[column]));
            }
        }
    }
}
