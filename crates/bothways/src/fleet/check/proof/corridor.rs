//! Agents that must all pass one cell of a corridor cannot be scheduled through it in time.
//!
//! Each has a stay in the corridor that takes it past that cell in its own direction. Agents cannot
//! pass each other there, so stays in opposite directions cannot overlap. Lanes and `via` cells are
//! ignored, which can only make plans shorter.

use std::collections::HashSet;

use bothways_search::{Budget, Stop};

use super::moves::{distances, headway, neighbours, trip, without};
use super::single_file::{Crossing, SingleFile};
use crate::fleet::{Agent, Instance};
use crate::{Cell, Grid};

/// Whether `cells` are a corridor that `agents` must use, and cannot all use within `horizon`.
pub fn jams(
    instance: &Instance,
    grid: &Grid,
    cells: &[Cell],
    agents: &[usize],
    horizon: i64,
    budget: &Budget,
) -> Result<bool, Stop> {
    let Some(line) = with_mouths(grid, cells) else { return Ok(false) };
    let agents: Vec<_> = agents.iter().map(|&agent| &instance.agents()[agent]).collect();
    let (length, headway) = (cells.len() as i64, headway(instance));
    for (&place, index) in line.array_windows().zip(0..) {
        let to_end = [index, length - 1 - index];
        let Some(crossings) = crossings(grid, place, to_end, &agents, horizon, budget)? else {
            continue;
        };
        // One agent steps onto the mouth; after the headway another does, and goes all the way.
        let corridor = SingleFile { headway, turnaround: 1 + headway + length };
        // Any other cell that all must pass gives the same crossings.
        return Ok(!corridor.has_schedule(crossings, budget)?);
    }
    Ok(false)
}

/// `cells` with the cell beyond each end, if they form a line that has no other way in.
fn with_mouths(grid: &Grid, cells: &[Cell]) -> Option<Vec<Cell>> {
    let mouth = neighbours(grid, *cells.first()?).find(|next| cells.get(1) != Some(next))?;
    let mut line = [&[mouth], cells].concat();
    let [.., before, last] = line[..] else { return None };
    line.push(neighbours(grid, last).find(|&next| next != before)?);
    let is_narrow = |&[behind, cell, ahead]: &[Cell; 3]| {
        HashSet::<Cell>::from_iter(neighbours(grid, cell)) == HashSet::from([behind, ahead])
    };
    let is_simple = HashSet::<&Cell>::from_iter(&line).len() == line.len();
    (is_simple && line.array_windows().all(is_narrow)).then_some(line)
}

/// When the agents can cross, if none has a way around `cell` within `horizon`. They are timed at
/// the corridor's far end, which is `to_end` steps on from `cell`, backward and forward.
fn crossings(
    grid: &Grid,
    [behind, cell, ahead]: [Cell; 3],
    to_end: [i64; 2],
    agents: &[&Agent],
    horizon: i64,
    budget: &Budget,
) -> Result<Option<Vec<Crossing>>, Stop> {
    let (sides, closed) = ([behind, ahead], without(grid, &[cell]));
    let tables = sides.map(|side| distances(grid, side));
    let by_side = |side: usize, end: Cell| if end == cell { 0 } else { 1 + tables[side](end) };
    let mut crossings = Vec::new();
    for (start, goal) in agents.iter().map(|agent| (agent.start, agent.destination())) {
        budget.poll()?;
        let shortest = trip(grid, start, goal);
        let is_shortest = |&way: &usize| by_side(1 - way, start) + by_side(way, goal) == shortest;
        let Some(way) = (0..2).find(is_shortest).filter(|_| start != goal) else { return Ok(None) };
        // An agent that starts or ends on the cell gets around by using its other side.
        let around = if start == cell {
            1 + trip(&closed, sides[1 - way], goal)
        } else if goal == cell {
            trip(&closed, start, sides[way]) + 1
        } else {
            trip(&closed, start, goal)
        };
        if around <= horizon {
            return Ok(None);
        }
        let earliest = by_side(1 - way, start) + to_end[way];
        crossings.push(Crossing { way, earliest, latest: earliest + horizon - shortest });
    }
    Ok(Some(crossings))
}
