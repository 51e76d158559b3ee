//! Test files for the two contest problems, true to their statements.

use std::fmt::Write;

use bothways_search::Budget;
use fastrand::Rng;

use super::climb::climb;
use super::layout::Style;
use super::maze::MazeMaker;
use super::random::sample;
use super::{GenerateError, Mazes, require};
use crate::contest::solitaire::{MOVES, verdict};
use crate::fleet::Rules;
use crate::formats::maze;
use crate::hop::solitaire::{Position, SIDE, Solitaire};
use crate::{Cell, Options};

/// The most cases in a file, which is held in memory.
const MOST_CASES: usize = 1_000_000;
/// A Solitaire case is kept only if it takes within this many moves of the limit; the rest are easy.
const MARGIN: u32 = 3;

/// A judge's input, and the output that it expects.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TestFile {
    /// The cases.
    pub input: String,
    /// A line for each case.
    pub answers: String,
}

/// Makes `cases` mazes for "The Morning after Halloween". Each has sides of 4 to 16, up to three
/// agents, an outer wall, connected corridors, connected walls, a wall in every 2 x 2 block and
/// a plan.
///
/// # Errors
///
/// If the request cannot be met, or the search for it gives up or meets a limit.
pub fn halloween(
    mazes: &Mazes,
    cases: usize,
    options: &Options,
) -> Result<TestFile, GenerateError> {
    require("the number of cases", cases, 1..=MOST_CASES)?;
    require("the width", mazes.width, 4..=16)?;
    require("the height", mazes.height, 4..=16)?;
    require("the number of agents", mazes.agents, 1..=3)?;
    let mut maker = MazeMaker::new(*mazes, Style::Contest, Rules::default(), options)?;
    let (rng, mut file) = (&mut Rng::with_seed(options.seed), TestFile::default());
    for _ in 0..cases {
        let budget = &Budget::start(&options.limits);
        let ((instance, makespan), mut drawing) = (climb(&mut maker, rng, budget)?, Vec::new());
        maze::write_case(&instance, &mut drawing).expect("a puzzle can be drawn");
        file.input += &String::from_utf8_lossy(&drawing);
        file.answers += &format!("{makespan}\n");
    }
    file.input += "0 0 0\n";
    Ok(file)
}

/// Makes `cases` games of "Solitaire". Each takes 6 to 11 moves, and is as likely `YES` as `NO`. If
/// `is_counted`, the number of cases comes first, as on SPOJ.
///
/// # Errors
///
/// If the request cannot be met, or the search for it gives up or meets a limit.
pub fn solitaire(
    cases: usize,
    is_counted: bool,
    options: &Options,
) -> Result<TestFile, GenerateError> {
    require("the number of cases", cases, 1..=MOST_CASES)?;
    let rng = &mut Rng::with_seed(options.seed);
    let (mut solver, mut file) = (Solitaire::default(), TestFile::default());
    if is_counted {
        file.input = format!("{cases}\n");
    }
    for _ in 0..cases {
        let (is_within, budget) = (rng.bool(), &Budget::start(&options.limits));
        let too_few = if is_within { MOVES - MARGIN } else { MOVES };
        let ends = loop {
            let ends = [random_position(rng), random_position(rng)];
            if !solver.is_within(ends, too_few, budget)?
                && solver.is_within(ends, too_few + MARGIN, budget)?
            {
                break ends;
            }
        };
        for end in ends {
            for (Cell { x, y }, after) in end.cells().into_iter().zip([' ', ' ', ' ', '\n']) {
                write!(file.input, "{} {}{after}", y + 1, x + 1).expect("a string takes any text");
            }
        }
        file.answers += verdict(is_within);
    }
    Ok(file)
}

/// Four pieces within a square of any size, so that some positions have many jumps.
pub(crate) fn random_position(rng: &mut Rng) -> Position {
    let side = rng.u32(2..=SIDE);
    let (left, top) = (rng.u32(..=SIDE - side), rng.u32(..=SIDE - side));
    let mut cells: Vec<_> =
        (0..side * side).map(|at| Cell::new(left + at % side, top + at / side)).collect();
    let pieces = sample(&mut cells, 4, rng);
    Position::new(std::array::from_fn(|piece| pieces[piece]))
}
