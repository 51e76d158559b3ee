//! A plan for people to read: a board for each step, side by side.
//!
//! In a fleet an agent is a small letter, and its goal the capital; `?` is a listed goal and `+` a
//! `via` cell. In a hop puzzle `o` is a piece, `O` the piece just moved, and `+` a cell that it stood
//! on during the move.

use std::io::{self, Write};

use super::drawing::draw_board;
use super::jobs::SharedLists;
use crate::fleet::{Agent, Instance, Plan};
use crate::{Cell, Grid, Report, hop};

/// The width of a terminal that nobody has resized.
const PAGE_COLUMNS: usize = 80;
/// The spaces between two boards.
const GUTTER: usize = 3;

/// Writes the boards of the report's plan, or nothing if it has none.
pub fn write(report: &Report, out: impl Write) -> io::Result<()> {
    match report {
        Report::Fleet(instance, solution) => {
            solution.outcome.plan().map_or(Ok(()), |plan| write_fleet(instance, plan, out))
        }
        Report::Hop(puzzle, solution) => {
            solution.outcome.plan().map_or(Ok(()), |plan| write_hop(puzzle, plan, out))
        }
    }
}

/// Whether the report has a plan whose boards take at most `lines` lines of a usual terminal and
/// tell all its agents apart.
pub fn fit(report: &Report, lines: usize) -> bool {
    let Some(length) = report.steps() else { return false };
    let (grid, layout) = (report.grid(), Layout::new(report.grid(), length));
    let bands = (length as usize + 1).div_ceil(layout.across);
    report.fleet_plan().is_none_or(|(instance, _)| instance.agents().len() <= alphabet(grid).len())
        && layout.columns <= PAGE_COLUMNS
        && bands * (grid.height() as usize + 2) <= lines
}

/// Writes the boards of a fleet's plan. Past the last letter, agents are `*` and their goals unmarked.
pub(crate) fn write_fleet(instance: &Instance, plan: &Plan, mut out: impl Write) -> io::Result<()> {
    let (agents, alphabet) = (instance.agents(), alphabet(instance.grid()));
    let own_letters: Option<Vec<u8>> = agents.iter().map(|it| own_letter(it, &alphabet)).collect();
    let is_named = agents.iter().any(|agent| agent.name.is_some());
    if is_named && own_letters.is_none() {
        let key = alphabet.iter().copied().map(char::from).zip(0..agents.len());
        let key: Vec<_> =
            key.map(|(letter, agent)| format!("{letter} = {}", instance.name(agent))).collect();
        writeln!(out, "{}\n", key.join(", "))?;
    }
    let letters = own_letters.unwrap_or(alphabet);
    let lists = SharedLists::of(agents);
    let listed = lists.distinct.iter().copied().flatten().map(|&cell| (cell, b'?'));
    let visited = agents.iter().flat_map(|agent| &agent.via).map(|&cell| (cell, b'+'));
    let goals = agents.iter().zip(&letters);
    let goals =
        goals.filter_map(|(it, letter)| Some((it.goal.cell()?, letter.to_ascii_uppercase())));
    let floor: Vec<_> = listed.chain(visited).chain(goals).collect();
    let boards = (0..=plan.makespan()).map(|step| {
        let marks = letters.iter().copied().chain(std::iter::repeat(b'*'));
        let places = (0..agents.len()).zip(marks);
        let places =
            places.filter_map(|(agent, mark)| Some((plan.cell_at(instance, agent, step)?, mark)));
        draw_board(instance.grid(), floor.iter().copied().chain(places))
    });
    Layout::new(instance.grid(), plan.makespan()).write("step", boards, out)
}

/// The letters that agents may have. Among lanes, `v` is an arrow.
fn alphabet(grid: &Grid) -> Vec<u8> {
    (b'a'..=b'z').filter(|&letter| letter != b'v' || !grid.has_lanes()).collect()
}

/// The agent's name, if that is one letter of the alphabet.
fn own_letter(agent: &Agent, alphabet: &[u8]) -> Option<u8> {
    match agent.name.as_ref()?.as_bytes() {
        [letter] if alphabet.contains(letter) => Some(*letter),
        _ => None,
    }
}

/// Writes the boards of a hop puzzle's plan.
pub(crate) fn write_hop(puzzle: &hop::Puzzle, plan: &hop::Plan, out: impl Write) -> io::Result<()> {
    let mut pieces = puzzle.start().to_vec();
    let no_move: &[Cell] = &[];
    let moves = [no_move].into_iter().chain(plan.moves().iter().map(|cells| &cells[..]));
    let boards = moves.map(|cells| {
        pieces.retain(|piece| Some(piece) != cells.first());
        pieces.extend(cells.last());
        let trail = cells.iter().map(|&cell| (cell, b'+'));
        let resting = pieces.iter().map(|&cell| (cell, b'o'));
        draw_board(
            puzzle.grid(),
            trail.chain(resting).chain(cells.last().map(|&cell| (cell, b'O'))),
        )
    });
    Layout::new(puzzle.grid(), plan.moves().len() as u32).write("move", boards, out)
}

struct Layout {
    /// The width of one board or of its heading.
    columns: usize,
    /// How many boards stand side by side.
    across: usize,
}

impl Layout {
    fn new(grid: &Grid, length: u32) -> Self {
        let columns = format!("step {length}").len().max(grid.width() as usize);
        Self { columns, across: ((PAGE_COLUMNS + GUTTER) / (columns + GUTTER)).max(1) }
    }

    fn write(
        &self,
        unit: &str,
        boards: impl Iterator<Item = Vec<Vec<u8>>>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let mut boards = boards.enumerate().peekable();
        while let Some((first, rows)) = boards.peek() {
            let mut band = vec![Vec::new(); rows.len() + 1];
            let mut text = if *first == 0 { Vec::new() } else { vec![b'\n'] };
            for (place, (number, rows)) in boards.by_ref().take(self.across).enumerate() {
                let heading = format!("{unit} {number}").into_bytes();
                for (line, row) in band.iter_mut().zip([heading].iter().chain(&rows)) {
                    line.resize(place * (self.columns + GUTTER), b' ');
                    line.extend(row);
                }
            }
            text.extend(band.join(&b'\n'));
            text.push(b'\n');
            out.write_all(&text)?;
        }
        Ok(())
    }
}
