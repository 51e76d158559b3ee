//! Mazes whose least makespan is known, and as long or as surprising as asked.

mod maker;

use bothways_search::Budget;
use fastrand::Rng;

pub(super) use self::maker::MazeMaker;
use super::climb::climb;
use super::layout::Style;
use super::{GenerateError, require};
use crate::Options;
use crate::fleet::{Instance, Rules};

/// The most columns or rows: a puzzle is solved thousands of times as it is made.
const MOST_SIDE: usize = 64;
/// A drawn maze has a letter for each agent.
const MOST_AGENTS: usize = 26;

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
#[non_exhaustive]
pub struct MazePuzzle {
    /// The board and its agents.
    pub instance: Instance,
    /// The least makespan, proven.
    pub makespan: u32,
    /// The most steps that an agent needs alone.
    pub longest_trip: u32,
}

/// Makes a maze of up to 64 x 64 with up to 26 agents. It may have loops, and needs no outer wall.
///
/// # Errors
///
/// If the request cannot be met, or the search for it gives up or meets a limit.
pub fn maze(mazes: &Mazes, rules: Rules, options: &Options) -> Result<MazePuzzle, GenerateError> {
    require("the width", mazes.width, 1..=MOST_SIDE)?;
    require("the height", mazes.height, 1..=MOST_SIDE)?;
    require("the number of agents", mazes.agents, 1..=MOST_AGENTS)?;
    let mut maker = MazeMaker::new(*mazes, Style::Free, rules, options)?;
    let (rng, budget) = (&mut Rng::with_seed(options.seed), &Budget::start(&options.limits));
    let (instance, makespan) = climb(&mut maker, rng, budget)?;
    let longest_trip = maker::longest_trip(&instance).expect("there is a plan");
    Ok(MazePuzzle { instance, makespan, longest_trip })
}
