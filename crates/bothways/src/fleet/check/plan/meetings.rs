//! The rules between agents: no shared cell, no swap and, if it is banned, no following.
//!
//! Each cell remembers its last visit. An agent that enters a cell has broken a rule if that visit
//! has not ended, or if it has only just ended and the visitor went where this agent came from.
//! Only agents under way cost time, so a replay is linear in the sum of costs.

use super::{Fault, blame};
use crate::fleet::{Instance, Rules};
use crate::{Cell, Grid};

/// A step takes a cell from every path, and with thousands of paths each of those is a cache miss.
/// So the paths are copied side by side, this many steps at a time.
const BLOCK_STEPS: usize = 30;

/// A cell, by its index in the grid.
type Place = u32;
/// What follows the end of a path.
const NOWHERE: Place = Place::MAX;

/// An agent's places in a block of steps, and in the steps before and after it.
type Window = [Place; BLOCK_STEPS + 2];

/// Finds the first meeting on `paths`, which must begin at the starts and stay on the board.
pub fn check_meetings(instance: &Instance, paths: &[&[Cell]]) -> Result<(), Fault> {
    let grid = instance.grid();
    let mut visits = Visits { last: vec![(0, 0); grid.area()], rules: instance.rules() };
    for (agent, path) in paths.iter().enumerate() {
        let [start, next, ..] = window(grid, path);
        visits.record(0, start, next, || instance.stays(agent));
    }
    let (mut under_way, mut windows) = (Vec::from_iter(0..paths.len()), Vec::new());
    let longest = paths.iter().map(|path| path.len()).max().unwrap_or(0);
    for first in (1..longest).step_by(BLOCK_STEPS) {
        under_way.retain(|&agent| first < paths[agent].len());
        windows.clear();
        windows.extend(under_way.iter().map(|&agent| window(grid, &paths[agent][first - 1..])));
        for (offset, step) in (0..BLOCK_STEPS).zip(first..) {
            for (window, &agent) in windows.iter().zip(&under_way) {
                let (from, to, next) = (window[offset], window[offset + 1], window[offset + 2]);
                if to == NOWHERE {
                    continue;
                }
                if visits.forbid(step as u32, from, to) {
                    return Err(describe(instance, paths, agent, step));
                }
                visits.record(step as u32, to, next, || instance.stays(agent));
            }
        }
    }
    Ok(())
}

fn window(grid: &Grid, cells: &[Cell]) -> Window {
    let mut window = [NOWHERE; BLOCK_STEPS + 2];
    window.iter_mut().zip(cells).for_each(|(place, &cell)| *place = grid.index(cell) as Place);
    window
}

struct Visits {
    /// For each cell, the step that ends its last visit, and where the visitor is in that step.
    last: Vec<(u32, Place)>,
    rules: Rules,
}

impl Visits {
    /// Notes that an agent is at `place` in `step`, and at `next` in the step after.
    fn record(&mut self, step: u32, place: Place, next: Place, stays: impl Fn() -> bool) {
        let stays_for_ever = next == NOWHERE && stays();
        self.last[place as usize] = (if stays_for_ever { u32::MAX } else { step + 1 }, next);
    }

    /// Whether the move that ends in `step` runs into another agent.
    fn forbid(&self, step: u32, from: Place, to: Place) -> bool {
        let (end, went_to) = self.last[to as usize];
        // Agents wait and follow all the time, so branches on either would be mispredicted.
        let is_shared = end > step;
        let takes_over = (end == step) & (from != to);
        is_shared | (takes_over & ((went_to == from) | !self.rules.following))
    }
}

/// Finds the agent that `agent` runs into in `step`, and says how.
#[cold]
fn describe(instance: &Instance, paths: &[&[Cell]], agent: usize, step: usize) -> Fault {
    let (from, to) = (paths[agent][step - 1], paths[agent][step]);
    let cell_of = |other: usize, step: usize| {
        let parked = paths[other].last().filter(|_| instance.stays(other));
        paths[other].get(step).or(parked).copied()
    };
    let rival =
        |step| (0..paths.len()).find(|&other| other != agent && cell_of(other, step) == Some(to));
    if let Some(other) = rival(step) {
        let agents = [agent.min(other), agent.max(other)];
        let [first, second] = agents.map(|agent| instance.name(agent));
        let cause = format!("agents {first} and {second} are both at {to}");
        return Fault { step: step as u32, agents: agents.into(), cell: Some(to), cause };
    }
    let other = rival(step - 1).expect("a cell that is not shared was just left");
    let deed = if cell_of(other, step) == Some(from) {
        format!("swaps with agent {} at {to}", instance.name(other))
    } else {
        format!("follows agent {} into {to}", instance.name(other))
    };
    blame(instance, step, &[agent, other], to, deed)
}
