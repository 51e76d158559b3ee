//! Mazes whose least makespan is known, and as long or as surprising as asked.

use bothways_search::Budget;
use fastrand::Rng;

use super::climb::{Fit, Landscape, Rating, candidate_options, climb};
use super::layout::{Style, without_a_branch};
use super::parts::{nearest, neighbours};
use super::random::{any, below, random_cell, sample};
use super::{GenerateError, require};
use crate::fleet::team::{self, Tuned};
use crate::fleet::{self, Agent, Instance, Rules};
use crate::{Cell, Engine, Grid, Options, Status};

/// The most columns or rows: a puzzle is solved thousands of times as it is made.
const MOST_SIDE: usize = 64;
/// A drawn maze has a letter for each agent.
const MOST_AGENTS: usize = 26;
/// The effort after which a candidate counts as unproven: some tens of milliseconds.
const POLLS_PER_CANDIDATE: u64 = 1000;
/// Up to this many agents, a search of their joint states is quicker than the fleet solver.
const SMALL_TEAM: usize = 3;
/// A hard maze takes at least this many times the steps of its longest single trip.
const HARD_FACTOR: u32 = 2;
/// The room in which a hard maze's agents start and end.
const CELLS_PER_AGENT: usize = 3;
/// Off the fast path, a maze that takes this many steps more than a hard one must is hard enough:
/// the work of a proof grows with the cube of its length.
const AMPLE_SURPLUS: i64 = 60;

/// The mazes wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mazes {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The number of agents.
    pub agents: usize,
    /// The least makespan, or `None` for any.
    pub steps: Option<u32>,
    /// Whether that is at least twice the longest single trip; without `steps`, as far above it as
    /// a short search gets.
    pub is_hard: bool,
}

impl Mazes {
    /// Refuses what no maze with `room` cells of floor can be.
    fn check(&self, room: usize) -> Result<(), GenerateError> {
        let &Self { width, height, agents, steps, is_hard } = self;
        let refuse = |cause: &str| Err(GenerateError::Request(cause.to_owned()));
        if 2 * agents > room {
            let ends = format!("{agents} starts and as many goals");
            refuse(&format!("a maze of {width} x {height} has no room for {ends}"))
        } else if is_hard && agents == 1 {
            refuse("a hard maze needs at least 2 agents")
        } else if steps == Some(0) {
            refuse("a maze takes at least 1 step")
        } else {
            Ok(())
        }
    }
}

/// A maze in which all starts and goals are different cells, so that it can be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MazePuzzle {
    /// The board and its agents.
    pub instance: Instance,
    /// The least makespan, proven.
    pub makespan: u32,
    /// The most steps that an agent needs alone.
    pub longest_trip: u32,
}

/// Makes a maze of up to 64 x 64 with up to 26 agents. It may have loops, and needs no outer wall.
pub fn maze(mazes: &Mazes, rules: Rules, options: &Options) -> Result<MazePuzzle, GenerateError> {
    require("the width", mazes.width, 1..=MOST_SIDE)?;
    require("the height", mazes.height, 1..=MOST_SIDE)?;
    require("the number of agents", mazes.agents, 1..=MOST_AGENTS)?;
    let mut maker = Maker::new(*mazes, Style::Free, rules, options)?;
    let (rng, budget) = (&mut Rng::with_seed(options.seed), &Budget::start(&options.limits));
    let (instance, makespan) = climb(&mut maker, rng, budget)?;
    let longest_trip = team::longest_trip(&instance).expect("there is a plan");
    Ok(MazePuzzle { instance, makespan, longest_trip })
}

pub(super) struct Maker {
    mazes: Mazes,
    style: Style,
    rules: Rules,
    options: Options,
    tuned: Tuned,
}

impl Maker {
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
    fn puzzle(&self, grid: Grid, ends: &[Cell]) -> Option<Instance> {
        let agents = ends.as_chunks().0.iter().map(|&[start, goal]| Agent::new(start, goal));
        Instance::new(grid, agents.collect(), self.rules).ok()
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
        if team::is_tuned_for(instance) {
            return self.tuned.fewest_steps(instance, &Budget::unlimited()).ok()?;
        }
        let outcome = if self.mazes.agents <= SMALL_TEAM {
            team::solve(instance, Engine::Auto, &Budget::start(&self.options.limits))
        } else {
            fleet::solve(instance, &self.options).outcome
        };
        outcome.lower_bound().filter(|_| outcome.status() == Status::Optimal)
    }
}

impl Landscape for Maker {
    type Puzzle = Instance;

    fn fresh(&self, rng: &mut Rng) -> Option<Instance> {
        let Mazes { width, height, agents, is_hard, .. } = self.mazes;
        let winding = if is_hard { 1.0 } else { rng.f64() };
        let mut grid = self.style.grow(width, height, winding, rng)?;
        // Some walls less make room for a crowd, and more so at times, for the crowd may be stuck.
        let openings = if self.style == Style::Free { below(agents * agents, rng) } else { 0 };
        for _ in 0..openings {
            let cell = random_cell(&grid, rng);
            grid.set_free(cell, grid.is_free(cell) || neighbours(&grid, cell).next().is_some());
        }
        let mut cells = self.cells_for_ends(&grid, any(grid.free_cells(), rng)?);
        if cells.len() < 2 * agents {
            return None;
        }
        self.puzzle(grid, sample(&mut cells, 2 * agents, rng))
    }

    fn changed(&self, instance: &Instance, rng: &mut Rng) -> Option<Instance> {
        let (grid, agents) = (instance.grid(), instance.agents());
        let mut ends: Vec<_> = agents.iter().flat_map(|agent| [agent.start, agent.goal]).collect();
        let end = below(ends.len(), rng);
        let cell = match rng.u32(..4) {
            0 => return self.puzzle(self.style.toggled(grid, random_cell(grid, rng))?, &ends),
            1 if self.mazes.is_hard => {
                return self.puzzle(without_a_branch(grid, ends[end], rng)?, &ends);
            }
            2 => any(neighbours(grid, ends[end]), rng)?,
            _ => any(self.cells_for_ends(grid, ends[end]).into_iter(), rng)?,
        };
        match ends.iter().position(|&taken| taken == cell) {
            Some(other) => ends.swap(end, other),
            None => ends[end] = cell,
        }
        self.puzzle(grid.clone(), &ends)
    }

    fn rate(&mut self, instance: &Instance) -> Option<Rating> {
        let (Mazes { steps, is_hard, .. }, optimum) = (self.mazes, self.least_makespan(instance)?);
        let miss = steps.map_or(0, |steps| i64::from(steps.abs_diff(optimum)));
        let surplus = if is_hard {
            i64::from(optimum) - i64::from(HARD_FACTOR * team::longest_trip(instance)?)
        } else {
            0
        };
        let is_open_ended = is_hard && steps.is_none();
        let score = if is_open_ended { surplus } else { surplus.min(0) - miss };
        let fit = match score {
            ..0 => Fit::Amiss,
            AMPLE_SURPLUS.. if !team::is_tuned_for(instance) => Fit::Final,
            _ if is_open_ended => Fit::Acceptable,
            _ => Fit::Final,
        };
        Some(Rating { optimum, score, fit })
    }
}
