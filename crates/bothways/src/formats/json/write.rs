//! Writes a result with a field a line and a path a line, so that it can be read and compared.

use std::io::{self, Write};

use serde::Serialize;

use super::agents::Entry;
use super::{format_of, stop_name};
use crate::formats::drawing::draw_rows;
use crate::formats::jobs::SharedLists;
use crate::formats::pattern::Pattern;
use crate::{Cell, Grid, Report, fleet, hop};

pub fn write(report: &Report, mut out: impl Write) -> io::Result<()> {
    write!(out, "{{\n\"format\": {}", format_of(report))?;
    let mut json = Json { out };
    json.field("status", report.status().to_string())?;
    json.field("lower_bound", report.lower_bound())?;
    json.field("stopped_by", report.stop().map(stop_name))?;
    report.stats().map_or(Ok(()), |stats| json.field("stats", stats))?;
    match report {
        Report::Fleet(instance, solution) => json.fleet(instance, solution)?,
        Report::Hop(puzzle, solution) => json.hop(puzzle, solution)?,
    }
    json.out.write_all(b"\n}\n")
}

/// A rule that came after format 1 is named only where it is switched, so other results stay the same.
fn named_rules(rules: fleet::Rules) -> serde_json::Value {
    let mut named = serde_json::json!({"following": rules.following, "vanish": rules.vanish});
    if !rules.rotations {
        named["rotations"] = false.into();
    }
    named
}

/// Writes one path or move. These are nearly all of a large result.
fn write_cells(cells: &[Cell], out: &mut impl Write) -> io::Result<()> {
    const FIRST_CELL: Pattern<2> = Pattern::new(["[", ","], "]");
    const NEXT_CELL: Pattern<2> = Pattern::new([",[", ","], "]");
    let mut pairs = cells.iter().map(|cell| [cell.x, cell.y]);
    out.write_all(b"[")?;
    FIRST_CELL.write_each(pairs.next(), out)?;
    NEXT_CELL.write_each(pairs, out)?;
    out.write_all(b"]")
}

#[derive(Serialize)]
struct Explained<'a, P> {
    #[serde(flatten)]
    proof: &'a P,
    explanation: String,
}

/// An object that has its first field.
pub struct Json<W> {
    pub out: W,
}

impl<W: Write> Json<W> {
    fn fleet(&mut self, instance: &fleet::Instance, solution: &fleet::Solution) -> io::Result<()> {
        let (plan, proof) = (solution.outcome.plan(), &solution.proof);
        self.field("objective", solution.objective)?;
        proof.within().map_or(Ok(()), |steps| self.field("max_steps", steps))?;
        self.field("proof", Explained { proof, explanation: proof.explain(instance) })?;
        self.field("makespan", plan.map(fleet::Plan::makespan))?;
        self.field("sum_of_costs", plan.map(fleet::Plan::sum_of_costs))?;
        self.field("sum_of_moves", plan.map(fleet::Plan::sum_of_moves))?;
        self.field("sum_of_distances", solution.sum_of_distances)?;
        solution.kept.map_or(Ok(()), |paths| self.field("kept", paths))?;
        self.field("problem", "fleet")?;
        self.field("rules", named_rules(instance.rules()))?;
        self.board(instance.grid())?;
        let SharedLists { distinct, of_agent } = SharedLists::of(instance.agents());
        if !distinct.is_empty() {
            self.list("goal_lists", distinct, write_cells)?;
        }
        self.list("agents", instance.agents().iter().zip(of_agent), |(agent, list), out| {
            Ok(serde_json::to_writer(out, &Entry::new(agent, list))?)
        })?;
        self.cell_lists("paths", plan.map(fleet::Plan::paths))
    }

    fn hop(&mut self, puzzle: &hop::Puzzle, solution: &hop::Solution) -> io::Result<()> {
        let (moves, proof) = (solution.outcome.plan().map(hop::Plan::moves), &solution.proof);
        self.field("proof", Explained { proof, explanation: proof.explain() })?;
        self.field("length", moves.map(<[_]>::len))?;
        self.field("problem", "hop")?;
        self.field("rules", puzzle.rules())?;
        self.board(puzzle.grid())?;
        self.field("start", puzzle.start())?;
        self.field("goal", puzzle.goal())?;
        self.cell_lists("moves", moves)
    }

    fn board(&mut self, grid: &Grid) -> io::Result<()> {
        self.list("board", draw_rows(grid, b'#'), |row, out| {
            out.write_all(&[b"\"", &row[..], b"\""].concat())
        })
    }

    fn cell_lists(&mut self, key: &str, lists: Option<&[Vec<Cell>]>) -> io::Result<()> {
        match lists {
            Some(lists) => self.list(key, lists, |cells, out| write_cells(cells, out)),
            None => self.field(key, serde_json::Value::Null),
        }
    }

    pub fn field(&mut self, key: &str, value: impl Serialize) -> io::Result<()> {
        write!(self.out, ",\n\"{key}\": ")?;
        Ok(serde_json::to_writer(&mut self.out, &value)?)
    }

    /// A field that is a list, with an item a line.
    pub fn list<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        write_item: impl Fn(T, &mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        write!(self.out, ",\n\"{key}\": [")?;
        for (index, item) in items.into_iter().enumerate() {
            self.out.write_all(if index == 0 { b"\n  " } else { b",\n  " })?;
            write_item(item, &mut self.out)?;
        }
        self.out.write_all(b"\n]")
    }
}
