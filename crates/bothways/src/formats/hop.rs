//! Hop files: two drawings of one board, start then goal, with an empty line between.
//!
//! ```
//! use bothways::{formats, hop::Rules};
//!
//! let puzzle = formats::hop::parse("oo.\n.#.\n\n.oo\n.#.\n", Rules::default())?;
//! assert_eq!(puzzle.start().len(), 2);
//! # Ok::<(), bothways::formats::InputError>(())
//! ```

use std::io::{self, Write};

use super::drawing::{Legend, draw_board, find_marks};
use super::{InputError, Line, Lines};
use crate::hop::{Puzzle, Rules};
use crate::{Cell, Grid};

struct HopLegend;

impl Legend for HopLegend {
    const FREE: &[u8] = b".o";
    const BLOCKED: &[u8] = b"#";
    const HELP: &str = "a hop puzzle has '.' for an empty cell, 'o' for a piece and '#' for a hole";
}

/// Reads a puzzle.
pub fn parse(text: &str, rules: Rules) -> Result<Puzzle, InputError> {
    let mut lines = Lines::new(text);
    let start = drawing(&mut lines)?.ok_or(InputError::new("the file is empty"))?;
    let missing = "the goal is missing; draw it below the start, after an empty line";
    let goal = drawing(&mut lines)?.ok_or_else(|| lines.error(missing))?;
    if let Some(line) = lines.next_filled() {
        return Err(line.error("a third drawing begins here, but a puzzle has two"));
    }
    let (grid, goal_grid) = (HopLegend::grid(&start)?, HopLegend::grid(&goal)?);
    compare(&grid, &goal_grid, &goal)?;
    let (from, to) = (pieces(&start), pieces(&goal));
    if from.len() != to.len() {
        let (from, to) = (from.len(), to.len());
        let cause = format!("the number of pieces is {from} at the start but {to} in the goal");
        return Err(goal[0].error(cause));
    }
    Puzzle::new(grid, from, to, rules).map_err(|error| start[0].error(error))
}

/// The next run of lines that are not blank.
fn drawing<'a>(lines: &mut Lines<'a>) -> Result<Option<Vec<Line<'a>>>, InputError> {
    let Some(first) = lines.next_filled() else { return Ok(None) };
    let width = first.text.trim().len();
    let rows = [first].into_iter().chain(lines.take_while(|line| !line.is_blank()));
    let checked = rows.enumerate().map(|(above, line)| {
        let row = Line { text: line.text.trim(), ..line };
        HopLegend::check_exact(row, width)?;
        Grid::check_size(width, above + 1).map(|()| row).map_err(|error| row.error(error))
    });
    checked.collect::<Result<_, _>>().map(Some)
}

fn compare(start: &Grid, goal: &Grid, goal_rows: &[Line<'_>]) -> Result<(), InputError> {
    let [start_size, goal_size] =
        [start, goal].map(|it| format!("{} x {}", it.width(), it.height()));
    if start_size != goal_size {
        let cause = format!("the size is {start_size} at the start but {goal_size} in the goal");
        return Err(goal_rows[0].error(cause));
    }
    for (y, (before, after)) in start.rows().zip(goal.rows()).enumerate() {
        if let Some(x) = before.iter().zip(after).position(|(before, after)| before != after) {
            let only = if before[x] { "goal" } else { "start" };
            let cause = format!("the holes differ: ({x}, {y}) is a hole only in the {only}");
            return Err(goal_rows[y].error(cause));
        }
    }
    Ok(())
}

fn pieces(rows: &[Line<'_>]) -> Vec<Cell> {
    find_marks(rows, |mark| mark == b'o').map(|(_, cell)| cell).collect()
}

/// Writes a puzzle, less its rules, for which the format has no place.
pub fn write(puzzle: &Puzzle, mut out: impl Write) -> io::Result<()> {
    let drawings = [puzzle.start(), puzzle.goal()].map(|pieces| {
        draw_board(puzzle.grid(), pieces.iter().map(|&cell| (cell, b'o'))).join(&b'\n')
    });
    out.write_all(&[&drawings[0][..], b"\n\n", &drawings[1], b"\n"].concat())
}
