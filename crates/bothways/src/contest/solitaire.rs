//! "Solitaire": pairs of positions in, `YES` or `NO` out.
//!
//! A case is two lines of four `row column` pairs, from 1 to 8. Some judges give one case, some run
//! to the end of the file, and some begin with the number of cases on a line of its own.

use std::io::Write;

use super::{Judge, JudgeError};
use crate::formats::{InputError, Line, Lines, boards};
use crate::hop::solitaire::{Position, SIDE, Solitaire};
use crate::hop::{self, Puzzle, Rules};
use crate::{Cell, Engine, Grid};

/// The most moves that still make a `YES`.
pub const MOVES: u32 = 8;

pub fn answer(judge: &Judge, input: &str, out: &mut impl Write) -> Result<(), JudgeError> {
    let (budget, mut solver, mut cases) = (judge.start(), Solitaire::default(), Cases::new(input)?);
    let is_tuned = judge.options.engine == Engine::Auto && !judge.shows_plans;
    while let Some(ends) = cases.next()? {
        let stopped = |stop| JudgeError::Stopped { case: cases.count, stop };
        if is_tuned {
            let is_within =
                solver.is_within(ends, MOVES, &budget).map_err(|stop| stopped(Some(stop)))?;
            out.write_all(verdict(is_within).as_bytes())?;
            continue;
        }
        let puzzle = puzzle_of(ends);
        let outcome = hop::solve(&puzzle, &judge.options_within(&budget, Some(MOVES))).outcome;
        if outcome.plan().is_none() && outcome.lower_bound().is_some_and(|bound| bound <= MOVES) {
            return Err(stopped(outcome.stop()));
        }
        out.write_all(verdict(outcome.plan().is_some()).as_bytes())?;
        if let Some(plan) = outcome.plan().filter(|_| judge.shows_plans) {
            boards::write_hop(&puzzle, plan, &mut *out)?;
            writeln!(out)?;
        }
    }
    Ok(())
}

/// The line that answers a case.
pub fn verdict(is_within: bool) -> &'static str {
    if is_within { "YES\n" } else { "NO\n" }
}

pub fn puzzle_of(ends: [Position; 2]) -> Puzzle {
    let grid =
        Grid::from_fn(SIDE as usize, SIDE as usize, |_| true).expect("the size is a constant");
    let [start, goal] = ends.map(|end| end.cells().to_vec());
    Puzzle::new(grid, start, goal, Rules::default()).expect("a position is valid")
}

/// Reads the cases one by one.
struct Cases<'a> {
    lines: Lines<'a>,
    /// The line that gives the number of cases, and that number.
    promise: Option<(Line<'a>, usize)>,
    /// The cases read so far.
    count: usize,
}

impl<'a> Cases<'a> {
    fn new(input: &'a str) -> Result<Self, InputError> {
        let (mut lines, mut promise) = (Lines::new(input), None);
        if let Some(first) = lines.clone().next_filled()
            && first.text.split_whitespace().count() == 1
        {
            promise = Some((
                first,
                first.whole_number(first.text.trim(), "the number of cases")? as usize,
            ));
            lines.next_filled();
        }
        Ok(Self { lines, promise, count: 0 })
    }

    fn next(&mut self) -> Result<Option<[Position; 2]>, InputError> {
        let first = self.lines.next_filled();
        match (self.promise, first) {
            (Some((header, promised)), Some(line)) if promised == self.count => {
                let (case, header) = (promised + 1, header.number);
                return Err(line.error(format!(
                    "case {case} begins here, but the count on line {header} is {promised}"
                )));
            }
            (Some((header, promised)), None) if promised > self.count => {
                return Err(header.error(format!(
                    "the count of cases is {promised}, but the input has {}",
                    self.count
                )));
            }
            _ => {}
        }
        let Some(first) = first else { return Ok(None) };
        self.count += 1;
        let mut numbers = Numbers::default();
        numbers.read(first)?;
        let start = numbers.position(0, first)?;
        // The judges' own programs take a case on one line just as well.
        if numbers.count == 16 {
            return Ok(Some([start, numbers.position(8, first)?]));
        }
        let second = self
            .lines
            .next_filled()
            .ok_or_else(|| first.error("this start has no goal after it"))?;
        numbers.read(second)?;
        Ok(Some([start, numbers.position(8, second)?]))
    }
}

/// The numbers of one case.
#[derive(Default)]
struct Numbers {
    values: [u32; 16],
    count: usize,
}

impl Numbers {
    /// Adds the numbers of `line`, which must be those of whole positions.
    fn read(&mut self, line: Line<'_>) -> Result<(), InputError> {
        let before = self.count;
        if let Some(digits) = spaced_digits(line.text) {
            self.values[before..before + 8].copy_from_slice(&digits);
            self.count += 8;
            return Ok(());
        }
        for word in line.text.split_whitespace() {
            let value = line.whole_number(word, ["the row", "the column"][self.count % 2])?;
            self.values[self.count.min(15)] = value;
            self.count += 1;
        }
        if !matches!(self.count, 8 | 16) {
            let found = self.count - before;
            return Err(line.error(format!(
                "expected 8 numbers, a row and a column for each of 4 pieces, found {found}"
            )));
        }
        Ok(())
    }

    fn position(&self, first: usize, line: Line<'_>) -> Result<Position, InputError> {
        let (mut cells, mut occupied) = ([Cell::new(0, 0); 4], 0_u64);
        for (cell, &[row, column]) in cells.iter_mut().zip(self.values[first..].as_chunks().0) {
            *cell = Cell::new(column.wrapping_sub(1), row.wrapping_sub(1));
            if cell.x.max(cell.y) >= SIDE {
                let cause = format!(
                    "the piece at row {row}, column {column} is off the board of 1 to {SIDE}"
                );
                return Err(line.error(cause));
            }
            let bit = 1 << (cell.y * SIDE + cell.x);
            if occupied & bit != 0 {
                return Err(line.error(format!("two pieces are at row {row}, column {column}")));
            }
            occupied |= bit;
        }
        Ok(Position::new(cells))
    }
}

/// The numbers of a line as the judges write it. Splitting it into words would take longer than
/// solving its case.
fn spaced_digits(text: &str) -> Option<[u32; 8]> {
    let bytes: &[u8; 15] = text.trim_ascii_end().as_bytes().try_into().ok()?;
    let digits: [u32; 8] = std::array::from_fn(|at| bytes[2 * at].wrapping_sub(b'0').into());
    let is_spaced = (0..7).all(|at| bytes[2 * at + 1] == b' ');
    (is_spaced && digits.iter().all(|&digit| digit < 10)).then_some(digits)
}
