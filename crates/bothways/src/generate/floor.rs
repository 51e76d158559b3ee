//! Warehouses with one-way aisles, and robots with jobs.
//!
//! Every robot starts and ends in a bay of its own beside an aisle, and the aisles connect all bays.
//! So the robots can do their jobs one after another, and a plan exists under all rules.

use std::iter::repeat_n;

use fastrand::Rng;

use super::random::{below, sample};
use super::{GenerateError, require};
use crate::fleet::{Agent, Goal, Instance, Rules};
use crate::{Cell, Grid, Lane};

/// From one aisle to the next: the aisle, a row of bays, the shelves and another row of bays.
const ROW_PERIOD: u32 = 4;
/// From one two-way cross aisle to the next.
const COLUMN_PERIOD: u32 = 10;

/// A request for a warehouse. The robots that are not idle, fixed or charging are pickers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warehouse {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The number of robots of all kinds.
    pub agents: usize,
    /// How many cells of the aisles each picker visits before its goal.
    pub via: usize,
    /// The robots without a goal.
    pub idle: usize,
    /// The robots that never move.
    pub fixed: usize,
    /// The robots that share a list of as many chargers.
    pub charging: usize,
}

impl Default for Warehouse {
    fn default() -> Self {
        Self { width: 41, height: 21, agents: 20, via: 1, idle: 0, fixed: 0, charging: 0 }
    }
}

/// Makes a warehouse whose aisles run in alternate directions.
///
/// # Errors
///
/// If the request cannot be met, or is past a limit.
pub fn floor(request: &Warehouse, seed: u64) -> Result<Instance, GenerateError> {
    let &Warehouse { width, height, agents, via, idle, fixed, charging } = request;
    require("the number of agents", agents, 1..=Instance::MAX_AGENTS)?;
    require("the number of via cells", via, 0..=Instance::MAX_VIA)?;
    let others = idle.saturating_add(fixed).saturating_add(charging);
    require("the number of idle, fixed and charging agents", others, 0..=agents)?;
    // With one aisle there is no way back.
    require("the number of rows", height, ROW_PERIOD as usize + 1..=Grid::MAX_SIDE)?;
    let (grid, mut bays) = layout(width, height)?;
    let (pickers, needed) = (agents - others, 2 * agents - idle - fixed);
    if needed > bays.len() {
        let cause = format!("the floor has {} bays, but these agents need {needed}", bays.len());
        return Err(GenerateError::Request(cause));
    }
    let rng = &mut Rng::with_seed(seed);
    let (starts, ends) = sample(&mut bays, needed, rng).split_at(agents);
    let (goals, chargers) = ends.split_at(pickers);
    let jobs = (goals.iter().map(|&goal| ("picker", Goal::At(goal))))
        .chain(repeat_n(("charging", Goal::any_of(chargers.iter().copied())), charging))
        .chain(repeat_n(("idle", Goal::Anywhere), idle))
        .chain(repeat_n(("fixed", Goal::Fixed), fixed));
    let aisles: Vec<_> = grid.lanes().map(|(cell, _)| cell).collect();
    let agents = starts.iter().zip(jobs).enumerate().map(|(index, (&start, (kind, goal)))| {
        let stops =
            (0..via * usize::from(index < pickers)).map(|_| aisles[below(aisles.len(), rng)]);
        Agent::new(start, goal).named(format!("{kind}{index}")).via(stops)
    });
    let agents = agents.collect();
    Ok(Instance::new(grid, agents, Rules::default()).expect("the bays are free and distinct"))
}

/// The floor and its bays.
fn layout(width: usize, height: usize) -> Result<(Grid, Vec<Cell>), GenerateError> {
    let is_cross =
        |cell: Cell| cell.x.is_multiple_of(COLUMN_PERIOD) || cell.x as usize == width - 1;
    let grid = Grid::from_fn(width, height, |cell| match cell.y % ROW_PERIOD {
        _ if is_cross(cell) => true,
        2 => false,
        // These bays need the aisle below them.
        3 => cell.y as usize + 1 < height,
        _ => true,
    })?;
    let (aisles, bays): (Vec<_>, Vec<_>) = grid
        .free_cells()
        .filter(|&cell| !is_cross(cell))
        .partition(|cell| cell.y % ROW_PERIOD == 0);
    let lane = |cell: Cell| (cell, [Lane::Right, Lane::Left][(cell.y / ROW_PERIOD % 2) as usize]);
    Ok((grid.with_lanes(aisles.into_iter().map(lane)), bays))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fleet::{Plan, check_plan};
    use crate::generate::parts::neighbours;

    /// The cells after `from` on a shortest way to `to` that enters no other bay.
    fn way(grid: &Grid, bays: &[Cell], from: Cell, to: Cell) -> Vec<Cell> {
        let (mut ways, mut seen) = (vec![vec![from]], vec![from]);
        for index in 0.. {
            let (way, end) = (ways[index].clone(), ways[index][ways[index].len() - 1]);
            if end == to {
                return way[1..].to_vec();
            }
            for next in neighbours(grid, end).filter(|&next| !grid.is_against_lane(end, next)) {
                if !seen.contains(&next) && (next == to || !bays.contains(&next)) {
                    seen.push(next);
                    ways.push([&way[..], &[next]].concat());
                }
            }
        }
        unreachable!()
    }

    #[test]
    fn the_robots_can_do_their_jobs_one_after_another() {
        for (width, height) in (9..14).flat_map(|width| (5..12).map(move |height| (width, height)))
        {
            let request =
                Warehouse { width, height, agents: 4, via: 2, idle: 1, fixed: 1, charging: 1 };
            let (instance, (grid, bays)) =
                (floor(&request, 1).unwrap(), layout(width, height).unwrap());
            let mut step = 1;
            let paths = instance.agents().iter().map(|agent| {
                let mut path = vec![agent.start; step];
                for &stop in agent.via.iter().chain(agent.goal.cells()) {
                    path.extend(way(&grid, &bays, path[path.len() - 1], stop));
                }
                step = path.len();
                path
            });
            check_plan(&instance, &Plan::new(paths.collect())).unwrap();
        }
    }
}
