//! How a maze is begun, changed and rated on the way to the one that is wanted.

use bothways_search::Budget;
use fastrand::Rng;

use super::Mazes;
use crate::fleet::joint::{self, Tuned};
use crate::fleet::{self, Agent, Instance, Rules};
use crate::generate::GenerateError;
use crate::generate::climb::{Fit, Landscape, Rating, candidate_options};
use crate::generate::layout::{Style, without_a_branch};
use crate::generate::parts::{nearest, neighbours};
use crate::generate::random::{any, below, random_cell, sample};
use crate::{Cell, Engine, Grid, Options, Status};

/// The effort after which a candidate counts as unproven: some tens of milliseconds.
const POLLS_PER_CANDIDATE: u64 = 1000;
/// Up to this many agents, a search of their joint states is quicker than the fleet solver.
const FEW_AGENTS: usize = 3;
/// A hard maze takes at least this many times the steps of its longest single trip.
const HARD_FACTOR: u32 = 2;
/// The room in which a hard maze's agents start and end.
const CELLS_PER_AGENT: usize = 3;
/// Off the fast path, a maze that takes this many steps more than a hard one must is hard enough:
/// the work of a proof grows with the cube of its length.
const AMPLE_SURPLUS: i64 = 60;

pub struct MazeMaker {
    mazes: Mazes,
    style: Style,
    rules: Rules,
    options: Options,
    tuned: Tuned,
}

impl MazeMaker {
    pub fn new(
        mazes: Mazes,
        style: Style,
        rules: Rules,
        options: &Options,
    ) -> Result<Self, GenerateError> {
        let border = if style == Style::Contest { 2 } else { 0 };
        mazes.check((mazes.width - border) * (mazes.height - border))?;
        let options = candidate_options(options, POLLS_PER_CANDIDATE);
        Ok(Self { mazes, style, rules, options, tuned: Tuned::default() })
    }

    /// The maze whose agents have these `ends`: a start and a goal in turn.
    fn with_ends(&self, grid: Grid, ends: &[Cell]) -> Option<Instance> {
        let agents = ends.as_chunks().0.iter().map(|&[start, goal]| Agent::new(start, goal));
        Instance::new(grid, agents.collect(), self.rules).ok()
    }

    fn with_random_ends(&self, grid: Grid, near: Cell, rng: &mut Rng) -> Option<Instance> {
        let (mut cells, count) = (self.cells_for_ends(&grid, near), 2 * self.mazes.agents);
        if cells.len() < count {
            return None;
        }
        self.with_ends(grid, sample(&mut cells, count, rng))
    }

    /// Where starts and goals may go. In a hard maze they keep close to `cell`, so that the trips
    /// are short and the agents in each other's way.
    fn cells_for_ends(&self, grid: &Grid, cell: Cell) -> Vec<Cell> {
        if self.mazes.is_hard {
            nearest(grid, cell).take(CELLS_PER_AGENT * self.mazes.agents).collect()
        } else {
            grid.free_cells().collect()
        }
    }

    fn least_makespan(&mut self, instance: &Instance) -> Option<u32> {
        if joint::is_tuned_for(instance) {
            return self.tuned.fewest_steps(instance, &Budget::unlimited()).ok()?;
        }
        let outcome = if self.mazes.agents <= FEW_AGENTS {
            joint::solve(instance, Engine::Auto, &Budget::start(&self.options.limits))
        } else {
            fleet::solve(instance, &self.options).outcome
        };
        outcome.lower_bound().filter(|_| outcome.status() == Status::Optimal)
    }
}

/// The most steps that an agent needs alone: the bound at which a solver stops if it may take none.
pub fn longest_trip(instance: &Instance) -> Option<u32> {
    let mut options = Options::default().with_time(None).with_threads(1);
    options.limits.depth = Some(0);
    fleet::solve(instance, &options).outcome.lower_bound()
}

impl Landscape for MazeMaker {
    type Puzzle = Instance;

    fn fresh(&self, rng: &mut Rng) -> Option<Instance> {
        let Mazes { width, height, agents, is_hard, .. } = self.mazes;
        let winding = if is_hard { 1.0 } else { rng.f64() };
        let mut grid = self.style.grow(width, height, winding, rng)?;
        // A crowd needs openings to pass each other. Their number varies, so some try has enough.
        let openings = if self.style == Style::Free { below(agents * agents, rng) } else { 0 };
        for _ in 0..openings {
            let cell = random_cell(&grid, rng);
            if neighbours(&grid, cell).next().is_some() {
                grid.set_free(cell, true);
            }
        }
        let cell = any(grid.free_cells(), rng)?;
        self.with_random_ends(grid, cell, rng)
    }

    fn changed(&self, instance: &Instance, rng: &mut Rng) -> Option<Instance> {
        let (grid, agents) = (instance.grid(), instance.agents());
        let mut ends: Vec<_> =
            agents.iter().flat_map(|agent| [agent.start, agent.destination()]).collect();
        let end = below(ends.len(), rng);
        let cell = match rng.u32(..4) {
            0 => return self.with_ends(self.style.toggled(grid, random_cell(grid, rng))?, &ends),
            1 if self.mazes.is_hard => {
                let grid = without_a_branch(grid, ends[end], rng)?;
                // Agents with ends in every branch of a junction would otherwise keep it for ever.
                if grid.is_free(ends[end]) && !ends.iter().all(|&cell| grid.is_free(cell)) {
                    return self.with_random_ends(grid, ends[end], rng);
                }
                return self.with_ends(grid, &ends);
            }
            2 => any(neighbours(grid, ends[end]), rng)?,
            _ => any(self.cells_for_ends(grid, ends[end]).into_iter(), rng)?,
        };
        // Where the cell is another end already, the two change places.
        match ends.iter().position(|&taken| taken == cell) {
            Some(other) => ends.swap(end, other),
            None => ends[end] = cell,
        }
        self.with_ends(grid.clone(), &ends)
    }

    fn rate(&mut self, instance: &Instance) -> Option<Rating> {
        let (Mazes { steps, is_hard, .. }, optimum) = (self.mazes, self.least_makespan(instance)?);
        let miss = steps.map_or(0, |steps| i64::from(steps.abs_diff(optimum)));
        let surplus = if is_hard {
            i64::from(optimum) - i64::from(HARD_FACTOR * longest_trip(instance)?)
        } else {
            0
        };
        let is_open_ended = is_hard && steps.is_none();
        let score = if is_open_ended { surplus } else { surplus.min(0) - miss };
        let fit = match score {
            ..0 => Fit::Amiss,
            AMPLE_SURPLUS.. if !joint::is_tuned_for(instance) => Fit::Final,
            _ if is_open_ended => Fit::Acceptable,
            _ => Fit::Final,
        };
        Some(Rating { optimum, score, fit })
    }
}
