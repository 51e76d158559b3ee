//! A plain breadth-first search over positions, from both ends.

use std::collections::BTreeSet;

use bothways_search::{Budget, Stop};
use foldhash::HashSet;

use super::moves::rays;
use crate::Cell;
use crate::hop::Puzzle;

/// The pieces to copy before the solver is the quicker way: about a tenth of a second.
const MOST_PIECES: usize = 1 << 21;

type Position = BTreeSet<Cell>;

/// Whether no plan has fewer than `bound` moves. One that is too large ends with [`Stop::Effort`].
pub fn finds_no_plan_below(puzzle: &Puzzle, bound: u32, budget: &Budget) -> Result<bool, Stop> {
    let budget = budget.share((MOST_PIECES / puzzle.start().len().max(1)) as u64, None);
    let ends = [puzzle.start(), puzzle.goal()].map(|end| Position::from_iter(end.iter().copied()));
    if ends[0] == ends[1] {
        return Ok(bound == 0);
    }
    let mut seen = ends.clone().map(|end| HashSet::from_iter([end]));
    let mut frontiers = ends.map(|end| vec![end]);
    // Moves can be undone, so both sides grow alike.
    for _ in 1..bound {
        let side = usize::from(frontiers[1].len() < frontiers[0].len());
        if frontiers[side].is_empty() {
            break;
        }
        for position in std::mem::take(&mut frontiers[side]) {
            for next in successors(puzzle, &position) {
                budget.poll()?;
                if seen[1 - side].contains(&next) {
                    return Ok(false);
                }
                if seen[side].insert(next.clone()) {
                    frontiers[side].push(next);
                }
            }
        }
    }
    Ok(true)
}

fn successors(puzzle: &Puzzle, position: &Position) -> impl Iterator<Item = Position> {
    position.iter().flat_map(move |&piece| {
        let mut others = position.clone();
        others.remove(&piece);
        let landings = landings(puzzle, &others, piece).into_iter();
        landings.map(move |landing| others.iter().copied().chain([landing]).collect())
    })
}

fn landings(puzzle: &Puzzle, others: &Position, piece: Cell) -> BTreeSet<Cell> {
    let (mut landings, mut takeoffs) = (BTreeSet::new(), vec![piece]);
    while let Some(takeoff) = takeoffs.pop() {
        for mut ray in rays(puzzle, takeoff) {
            if let (Some(over), Some(behind)) = (ray.next(), ray.next())
                && others.contains(&over)
                && !others.contains(&behind)
                && landings.insert(behind)
                && puzzle.rules().chains
            {
                takeoffs.push(behind);
            }
        }
    }
    let steps = rays(puzzle, piece).filter_map(|mut ray| ray.next());
    landings.extend(steps.filter(|cell| !others.contains(cell)));
    landings
}
