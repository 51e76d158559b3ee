//! Random maps, and scenarios that are solvable without having been solved.

use fastrand::Rng;

use super::parts::{largest_part, neighbours, only_largest_part, parts};
use super::random::{below, sample};
use super::{GenerateError, require};
use crate::fleet::{Agent, Instance, Rules};
use crate::{Cell, Grid};

/// A shuffle takes about this many steps for each cell, up to [`MOST_SHUFFLE_STEPS`].
const SHUFFLE_STEPS_PER_CELL: usize = 2000;
/// Some seconds' worth.
const MOST_SHUFFLE_STEPS: usize = 20_000_000;

/// A map on which each cell is a wall with a chance of `wall_percent` in 100. Cells that walls cut
/// off from the largest part become walls too.
///
/// # Errors
///
/// If the request cannot be met, or is past a limit.
pub fn map(
    width: usize,
    height: usize,
    wall_percent: u32,
    seed: u64,
) -> Result<Grid, GenerateError> {
    require("the percentage of walls", wall_percent as usize, 0..=90)?;
    let mut rng = Rng::with_seed(seed);
    Ok(only_largest_part(Grid::from_fn(width, height, |_| rng.u32(..100) >= wall_percent)?))
}

/// Places `agents` in the largest connected part of `grid`, so that a plan exists under all rules,
/// for all of them and for any subset.
///
/// Where there is room for the agents to reach any arrangement, starts and goals are uniformly
/// random. Otherwise the goals are where a long random run of legal moves leaves the agents.
///
/// # Errors
///
/// If the request cannot be met, or is past a limit.
pub fn scenario(grid: Grid, agents: usize, seed: u64) -> Result<Instance, GenerateError> {
    if grid.has_lanes() {
        let cause =
            "the map has lanes, so random agents might have no plan; generate a floor instead";
        return Err(GenerateError::Request(cause.to_owned()));
    }
    let (rng, mut cells) = (&mut Rng::with_seed(seed), largest_part(&grid));
    require("the number of agents", agents, 1..=Instance::MAX_AGENTS)?;
    if agents >= cells.len() {
        let room = cells.len().saturating_sub(1);
        return Err(GenerateError::Request(format!(
            "the map has room for {room} agents, not {agents}"
        )));
    }
    let starts = sample(&mut cells, agents, rng).to_vec();
    let goals = if allows_any_arrangement(&grid, &cells, agents) {
        sample(&mut cells, agents, rng).to_vec()
    } else {
        shuffled(&grid, &mut cells, agents, rng)
    };
    let agents = starts.into_iter().zip(goals).map(|(start, goal)| Agent::new(start, goal));
    Ok(Instance::new(grid, agents.collect(), Rules::default())
        .expect("the cells are free and distinct"))
}

/// Whether `agents` on the connected `cells` can reach every arrangement, one at a time.
///
/// Two agents can change places at a junction that has two empty cells beside it. With three more
/// empty cells than the longest corridor has cells, any agent can leave any corridor by either open
/// end and step aside there, so any two can be brought to one junction.
pub(super) fn allows_any_arrangement(grid: &Grid, cells: &[Cell], agents: usize) -> bool {
    let mut is_narrow = vec![false; grid.area()];
    for &cell in cells {
        is_narrow[grid.index(cell)] = neighbours(grid, cell).count() <= 2;
    }
    let corridors = parts(grid, |cell| is_narrow[grid.index(cell)]);
    let longest = corridors.map(|corridor| corridor.len()).max().unwrap_or(0);
    // Without a junction all the cells are one corridor, and this fails as it should.
    cells.len() - agents >= longest + 3
}

/// Where the agents, which stand on the first of `cells`, end up as the empty cells wander about.
fn shuffled(grid: &Grid, cells: &mut [Cell], agents: usize, rng: &mut Rng) -> Vec<Cell> {
    // Where in `cells` each cell of the board is.
    let mut places = vec![0_u32; grid.area()];
    cells.iter().zip(0..).for_each(|(&cell, place)| places[grid.index(cell)] = place);
    for _ in 0..MOST_SHUFFLE_STEPS.min(SHUFFLE_STEPS_PER_CELL * cells.len()) {
        let hole = agents + below(cells.len() - agents, rng);
        // Staying put at times keeps the parity of the number of moves open.
        if let Some(next) = neighbours(grid, cells[hole]).nth(below(5, rng)) {
            let other = places[grid.index(next)] as usize;
            places.swap(grid.index(next), grid.index(cells[hole]));
            cells.swap(hole, other);
        }
    }
    cells[..agents].to_vec()
}
