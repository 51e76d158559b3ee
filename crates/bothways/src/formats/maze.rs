//! Drawn mazes in the marks of the Halloween contest problem.
//!
//! ```
//! use bothways::{fleet::Rules, formats::maze};
//!
//! let instance = maze::parse("a.#\n#.A", Rules::default())?;
//! assert_eq!(instance.agents()[0].goal, (2, 1).into());
//! # Ok::<(), bothways::formats::InputError>(())
//! ```

use std::io::{self, Write};

use super::draft::Draft;
use super::drawing::{Legend, among, draw_board, find_marks};
use super::error::quote;
use super::jobs::plain_ends;
use super::{InputError, Line, Lines};
use crate::fleet::{Agent, Instance, Rules};
use crate::{Cell, Grid};

struct MazeLegend;

impl Legend for MazeLegend {
    const FREE: &[u8] = b" .";
    const BLOCKED: &[u8] = b"#";
    const HELP: &str = "a maze has '#' for a wall, a space or '.' for floor, \
                        a to z for starts and A to Z for goals";

    fn is_free(mark: u8) -> bool {
        among(mark, Self::FREE) | mark.is_ascii_alphabetic()
    }
}

/// Reads a text of one maze, with or without a `w h n` line. Agents are named by their letters and
/// come in alphabetical order.
pub fn parse(text: &str, rules: Rules) -> Result<Instance, InputError> {
    draft(text)?.finish(None, rules)
}

/// Reads the next maze of a contest file: a `w h n` line and `h` rows. `None` means the end of the
/// text or a line `0 0 0`.
pub(crate) fn next_case(
    lines: &mut Lines<'_>,
    rules: Rules,
) -> Result<Option<Instance>, InputError> {
    sized_draft(lines)?.map(|draft| draft.finish(None, rules)).transpose()
}

pub(crate) fn draft(text: &str) -> Result<Draft, InputError> {
    let mut lines = Lines::new(text);
    let first = lines.clone().next_filled().ok_or(InputError::new("the file is empty"))?;
    if !first.text.trim_start().starts_with(|first: char| first.is_ascii_digit()) {
        return with_letters(&free_rows(lines)?);
    }
    let draft = sized_draft(&mut lines)?.ok_or(first.error("the file holds no maze"))?;
    match lines.next_filled().map(|line| (line, size_line(line))) {
        None | Some((_, Ok([0, 0, 0]))) => Ok(draft),
        Some((line, Ok(_))) => {
            Err(line
                .error("a second maze begins here; a file of several is for the Halloween judge"))
        }
        Some((line, Err(_))) => {
            Err(line.error(format!("there are more rows than line {} says", first.number)))
        }
    }
}

fn size_line(line: Line<'_>) -> Result<[u32; 3], InputError> {
    let mut words = line.text.split_whitespace();
    let [Some(width), Some(height), Some(agents), None] = std::array::from_fn(|_| words.next())
    else {
        let found = quote(line.text);
        return Err(line.error(format!("expected width, height and agent count, found {found}")));
    };
    Ok([
        line.whole_number(width, "the width")?,
        line.whole_number(height, "the height")?,
        line.whole_number(agents, "the agent count")?,
    ])
}

fn sized_draft(lines: &mut Lines<'_>) -> Result<Option<Draft>, InputError> {
    let Some(header) = lines.next_filled() else { return Ok(None) };
    let [width, height, agents] = size_line(header)?.map(|number| number as usize);
    if [width, height, agents] == [0; 3] {
        return Ok(None);
    }
    Grid::check_size(width, height).map_err(|error| header.error(error))?;
    let mut rows = Vec::with_capacity(height);
    while rows.len() < height {
        // A line of spaces that is wide enough is a row of floor.
        let row = lines.find(|line| line.text.len() >= width || !line.is_blank());
        let Some(mut row) = row.filter(|row| !is_size_line(*row)) else {
            let (found, promise) = (rows.len(), header.number);
            let cause = format!(
                "the maze ends after {found} of the {height} rows that line {promise} says"
            );
            return Err(lines.error(cause));
        };
        if row.text.len() > width {
            row.text = &row.text[..row.text.trim_ascii_end().len().max(width)];
        }
        MazeLegend::check_exact(row, width)?;
        rows.push(row);
    }
    let draft = with_letters(&rows)?;
    match draft.agent_count() {
        0 => Err(header.error("the maze has no agents")),
        drawn if drawn == agents => Ok(Some(draft)),
        drawn => {
            Err(header.error(format!("the agent count is {agents}, but the maze has {drawn}")))
        }
    }
}

fn is_size_line(line: Line<'_>) -> bool {
    line.text.starts_with(|first: char| first.is_ascii_digit()) && size_line(line).is_ok()
}

/// The rows of a maze that has no size line.
fn free_rows(lines: Lines<'_>) -> Result<Vec<Line<'_>>, InputError> {
    let mut rows: Vec<Line<'_>> = Vec::new();
    // One row past the limit is enough for the board to be refused.
    for row in lines.filter(|line| !line.is_blank()).take(Grid::MAX_SIDE + 1) {
        // It could be floor, wall or mere spacing, and each gives another answer.
        if let Some(above) = rows.last().filter(|above| above.number + 1 < row.number) {
            let cause = "an empty line splits the maze; delete it, or draw the row with '.' or '#' \
                         (two drawings are a hop puzzle)";
            return Err(InputError::at(above.number + 1, cause));
        }
        let row = Line { text: row.text.trim_end(), ..row };
        MazeLegend::check(row)?;
        rows.push(row);
    }
    Ok(rows)
}

/// The board of `rows`, with an agent for each pair of letters.
fn with_letters(rows: &[Line<'_>]) -> Result<Draft, InputError> {
    let mut draft = Draft::new(MazeLegend::grid(rows)?);
    let row_of = |cell: Cell| rows[cell.y as usize];
    let mut ends = [[None; 2]; 26];
    for (mark, cell) in find_marks(rows, |mark| mark.is_ascii_alphabetic()) {
        let agent = usize::from(mark.to_ascii_lowercase() - b'a');
        if let Some(first) = ends[agent][usize::from(mark.is_ascii_uppercase())].replace(cell) {
            let cause = format!("'{}' is drawn twice, at {first} and {cell}", char::from(mark));
            return Err(row_of(cell).error(cause));
        }
    }
    for (ends, (small, capital)) in ends.into_iter().zip(('a'..='z').zip('A'..='Z')) {
        let (cell, cause) = match ends {
            [None, None] => continue,
            [Some(start), Some(goal)] => {
                let agent = Agent::new(start, goal).named(small);
                draft.push(agent, [start, start, goal].map(|cell| row_of(cell).number))?;
                continue;
            }
            [Some(start), None] => (start, format!("the start '{small}' has no goal '{capital}'")),
            [None, Some(goal)] => (goal, format!("the goal '{capital}' has no start '{small}'")),
        };
        return Err(row_of(cell).error(cause));
    }
    Ok(draft)
}

/// Writes a maze, lettering the agents from `a`. It fails for lanes, jobs, more than 26 agents, or
/// two letters on one cell.
pub fn write(instance: &Instance, mut out: impl Write) -> io::Result<()> {
    out.write_all(&draw(instance)?)
}

/// Writes a maze as the contest has it: after a `w h n` line, and with spaces for floor.
pub(crate) fn write_case(instance: &Instance, mut out: impl Write) -> io::Result<()> {
    let (grid, mut text) = (instance.grid(), draw(instance)?);
    text.iter_mut().filter(|mark| **mark == b'.').for_each(|floor| *floor = b' ');
    writeln!(out, "{} {} {}", grid.width(), grid.height(), instance.agents().len())?;
    out.write_all(&text)
}

fn draw(instance: &Instance) -> io::Result<Vec<u8>> {
    if instance.grid().has_lanes() {
        return Err(io::Error::other("a maze cannot hold lanes; use YAML"));
    }
    let agents = plain_ends(instance, "a maze")?;
    let letters = agents.iter().zip(b'a'..=b'z').flat_map(|(&[start, goal], letter)| {
        [(start, letter), (goal, letter.to_ascii_uppercase())]
    });
    let mut text = draw_board(instance.grid(), letters).join(&b'\n');
    if text.iter().filter(|mark| mark.is_ascii_alphabetic()).count() < 2 * agents.len() {
        return Err(io::Error::other("a maze needs a letter and two cells for each agent"));
    }
    text.push(b'\n');
    Ok(text)
}
