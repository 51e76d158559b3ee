//! Mazes whose least makespan is known, and as long or as surprising as asked.

use bothways_search::Budget;
use fastrand::Rng;

use super::climb::{Landscape, Rating, candidate_options, climb};
use super::layout::{Style, below, nearest, neighbours, random_cell, sample, without_a_dead_end};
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

/// The mazes wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mazes {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The number of agents.
    pub agents: usize,
    /// What their least makespan is to be.
    pub difficulty: Difficulty,
}

/// What a maze's least makespan is to be. The default is any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Difficulty {
    /// Exactly this.
    pub steps: Option<u32>,
    /// At least twice the longest single trip; without `steps`, as far above it as can be found.
    pub is_hard: bool,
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
    climb(&mut maker, &mut Rng::with_seed(options.seed), &Budget::start(&options.limits))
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
        let Mazes { width, height, agents, difficulty } = mazes;
        let border = if style == Style::Contest { 2 } else { 0 };
        let refusal = if 2 * agents > (width - border) * (height - border) {
            format!(
                "a maze of {width} x {height} has no room for {agents} starts and as many goals"
            )
        } else if difficulty.is_hard && agents == 1 {
            "a hard maze needs at least 2 agents".to_owned()
        } else if difficulty.steps == Some(0) {
            "a maze takes at least 1 step".to_owned()
        } else {
            let options = candidate_options(options, POLLS_PER_CANDIDATE);
            return Ok(Self { mazes, style, rules, options, tuned: Tuned::default() });
        };
        Err(GenerateError::Request(refusal))
    }

    /// The puzzle, still unrated, whose agents have these `ends`: a start and a goal in turn.
    fn puzzle(&self, grid: Grid, ends: &[Cell]) -> Option<MazePuzzle> {
        let agents = ends.as_chunks().0.iter().map(|&[start, goal]| Agent::new(start, goal));
        let instance = Instance::new(grid, agents.collect(), self.rules).ok()?;
        Some(MazePuzzle { instance, makespan: 0, longest_trip: 0 })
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
    type Puzzle = MazePuzzle;

    fn fresh(&self, rng: &mut Rng) -> Option<MazePuzzle> {
        let Mazes { width, height, agents, difficulty } = self.mazes;
        let winding = if difficulty.is_hard { 1.0 } else { rng.f64() };
        let mut grid = self.style.grow(width, height, winding, rng)?;
        // Some walls less make room for a crowd, and more so at times, for the crowd may be stuck.
        let openings = if self.style == Style::Free { below(agents * agents, rng) } else { 0 };
        for _ in 0..openings {
            let cell = random_cell(&grid, rng);
            grid.set_free(cell, grid.is_free(cell) || neighbours(&grid, cell).next().is_some());
        }
        let mut cells: Vec<_> = grid.free_cells().collect();
        if cells.len() < 2 * agents {
            return None;
        }
        // Agents that start and end close together have short trips, and are in each other's way.
        if difficulty.is_hard {
            cells = nearest(&grid, cells[below(cells.len(), rng)]);
            cells.truncate(3 * agents);
        }
        self.puzzle(grid, sample(&mut cells, 2 * agents, rng))
    }

    fn changed(&self, puzzle: &MazePuzzle, rng: &mut Rng) -> Option<MazePuzzle> {
        let (grid, agents) = (puzzle.instance.grid(), puzzle.instance.agents());
        let mut ends: Vec<_> = agents.iter().flat_map(|agent| [agent.start, agent.goal]).collect();
        let end = below(ends.len(), rng);
        let cell = match rng.u32(..4) {
            3 if self.mazes.difficulty.is_hard => {
                return self.puzzle(without_a_dead_end(grid, rng)?, &ends);
            }
            0 => return self.puzzle(self.style.toggled(grid, random_cell(grid, rng))?, &ends),
            1 => neighbours(grid, ends[end]).nth(below(2, rng))?,
            _ => grid.free_cells().nth(below(grid.free_cells().count(), rng))?,
        };
        match ends.iter().position(|&taken| taken == cell) {
            Some(other) => ends.swap(end, other),
            None => ends[end] = cell,
        }
        self.puzzle(grid.clone(), &ends)
    }

    fn rate(&mut self, puzzle: &mut MazePuzzle) -> Option<Rating> {
        puzzle.makespan = self.least_makespan(&puzzle.instance)?;
        puzzle.longest_trip = team::longest_trip(&puzzle.instance)?;
        let Difficulty { steps, is_hard } = self.mazes.difficulty;
        let miss = steps.map_or(0, |steps| i64::from(steps.abs_diff(puzzle.makespan)));
        let surplus = i64::from(puzzle.makespan) - i64::from(HARD_FACTOR * puzzle.longest_trip);
        let is_open_ended = is_hard && steps.is_none();
        let hardness = match (is_open_ended, is_hard) {
            (true, _) => surplus,
            (false, true) => surplus.min(0),
            (false, false) => 0,
        };
        let is_acceptable = miss == 0 && hardness >= 0;
        Some(Rating {
            score: hardness - miss,
            is_acceptable,
            is_perfect: is_acceptable && !is_open_ended,
        })
    }
}
