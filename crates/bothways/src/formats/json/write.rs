//! Writes a result with a field a line and a path a line, so that it can be read and compared.

use std::io::{self, Write};

use serde::Serialize;

use super::{FORMAT, stop_name};
use crate::formats::drawing::draw_row;
use crate::formats::sink::Sink;
use crate::{Cell, Grid, Report, fleet, hop};

/// Writes `report` as a JSON result.
pub fn write(report: &Report, out: impl Write) -> io::Result<()> {
    let mut json = Json(Sink::new(out));
    json.0.text("{\n\"format\": ").number(FORMAT);
    json.field("status", report.status().to_string())?;
    json.field("lower_bound", report.lower_bound())?;
    json.field("stopped_by", report.stop().and_then(stop_name))?;
    match report {
        Report::Fleet(instance, solution) => json.fleet(instance, solution, report.reason())?,
        Report::Hop(puzzle, solution) => json.hop(puzzle, solution, report.reason())?,
    }
    json.0.text("\n}\n");
    json.0.finish()
}

#[derive(Serialize)]
struct Explained<'a, P> {
    #[serde(flatten)]
    proof: &'a P,
    explanation: String,
}

struct Json<W>(Sink<W>);

impl<W: Write> Json<W> {
    fn fleet(
        &mut self,
        instance: &fleet::Instance,
        solution: &fleet::Solution,
        explanation: String,
    ) -> io::Result<()> {
        let plan = solution.outcome.plan();
        self.field("proof", Explained { proof: &solution.proof, explanation })?;
        self.field("makespan", plan.map(fleet::Plan::makespan))?;
        self.field("sum_of_costs", plan.map(fleet::Plan::sum_of_costs))?;
        self.field("problem", "fleet")?;
        self.field("rules", instance.rules())?;
        self.board(instance.grid())?;
        self.rows("agents", instance.agents(), |sink, agent| {
            sink.text("{");
            if let Some(name) = &agent.name {
                serde_json::to_writer(&mut sink.text("\"name\":").buffer, name)?;
                sink.text(",");
            }
            sink.text("\"start\":").pair(b"[]", agent.start.x, agent.start.y);
            sink.text(",\"goal\":").pair(b"[]", agent.goal.x, agent.goal.y).text("}");
            Ok(())
        })?;
        self.cell_lists("paths", plan.map(fleet::Plan::paths))
    }

    fn hop(
        &mut self,
        puzzle: &hop::Puzzle,
        solution: &hop::Solution,
        explanation: String,
    ) -> io::Result<()> {
        let moves = solution.outcome.plan().map(hop::Plan::moves);
        self.field("proof", Explained { proof: &solution.proof, explanation })?;
        self.field("length", moves.map(<[_]>::len))?;
        self.field("problem", "hop")?;
        self.field("rules", puzzle.rules())?;
        self.board(puzzle.grid())?;
        self.field("start", puzzle.start())?;
        self.field("goal", puzzle.goal())?;
        self.cell_lists("moves", moves)
    }

    fn key(&mut self, key: &str) -> &mut Sink<W> {
        self.0.text(",\n\"").text(key).text("\": ")
    }

    fn field(&mut self, key: &str, value: impl Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut self.key(key).buffer, &value)?)
    }

    /// A list with an item a line.
    fn rows<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        mut append: impl FnMut(&mut Sink<W>, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.key(key).text("[").list(items, ",", |sink, item| append(sink.text("\n  "), item))?;
        self.0.text("\n]");
        Ok(())
    }

    fn board(&mut self, grid: &Grid) -> io::Result<()> {
        self.rows("board", grid.rows(), |sink, row| {
            draw_row(row, b'.', b'#', &mut sink.text("\"").buffer);
            sink.text("\"");
            Ok(())
        })
    }

    fn cell_lists(&mut self, key: &str, lists: Option<&[Vec<Cell>]>) -> io::Result<()> {
        let Some(lists) = lists else { return self.field(key, ()) };
        self.rows(key, lists, |sink, cells| {
            sink.text("[").list(cells, ",", |sink, &place| {
                sink.pair(b"[]", place.x, place.y);
                Ok(())
            })?;
            sink.text("]");
            Ok(())
        })
    }
}
