//! The CSV of the MAPF tracker: a row a plan, with a line of moves for each agent in one cell.

use std::io::{self, Write};

use csv::StringRecord;

use super::Tally;
use super::route::{Route, spell};
use crate::fleet::{Instance, Plan};
use crate::formats::error::quote;
use crate::formats::spreadsheet::{as_text, csv_error};
use crate::formats::{InputError, Line, Lines, Origin};
use crate::geometry::steps_apart;

const COLUMNS: [&str; 7] =
    ["map_name", "scen_type", "type_id", "agents", "lower_cost", "solution_cost", "solution_plan"];

/// Reads the plan for `instance`. Of several rows it takes the one with the instance's agent count
/// and, if that is not enough, with the map and scenario of `origin`.
pub fn parse(text: &str, instance: &Instance, origin: &Origin) -> Result<Plan, InputError> {
    let table = Table::parse(text)?;
    let Some(row) = table.row_for(instance.agents().len(), origin)? else {
        return Ok(Plan::new(Vec::new()));
    };
    let (agents, is_flipped) = (instance.agents(), table.is_flipped(row)?);
    let texts = route_lines(table.field(row, "solution_plan"), agents.len());
    let (mut routes, mut tally) = (Vec::new(), Tally::default());
    for (line, text) in (line_of(row)..).zip(texts) {
        let route = Route::parse(text).map_err(|cause| InputError::at(line, cause))?;
        tally.add_path(route.cells).map_err(|cause| InputError::at(line, cause))?;
        routes.push(route);
    }
    // A route too many has no start, but keeps its place so that the checker can count it.
    let paths = routes.iter().enumerate().map(|(index, route)| {
        agents.get(index).map_or(Vec::new(), |agent| route.follow(agent.start, is_flipped))
    });
    Ok(Plan::new(paths.collect()))
}

pub(super) fn is_header(line: Line<'_>) -> bool {
    line.text.to_ascii_lowercase().contains("solution_plan")
}

/// The lines of a plan. An empty one is an agent that stays put, unless there are too many.
fn route_lines(plan: &str, agents: usize) -> Vec<&str> {
    if plan.is_empty() && agents > 1 {
        return Vec::new();
    }
    let mut routes: Vec<_> = plan.split('\n').map(str::trim).collect();
    while routes.len() > agents && routes.last() == Some(&"") {
        routes.pop();
    }
    if routes.len() > agents {
        routes.retain(|route| !route.is_empty());
    }
    routes
}

struct Table {
    header: StringRecord,
    rows: Vec<StringRecord>,
}

impl Table {
    fn parse(text: &str) -> Result<Self, InputError> {
        // With one kind of line ending, the CSV reader counts lines rightly.
        let text = Lines::new(text).map(|line| line.text).collect::<Vec<_>>().join("\n");
        // Spreadsheets in many countries save with semicolons.
        let delimiter = text.bytes().find(|mark| b",;\t".contains(mark)).unwrap_or(b',');
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let rows = builder.from_reader(text.as_bytes()).into_records();
        let mut rows = rows.collect::<Result<Vec<_>, _>>().map_err(csv_error)?;
        rows.retain(|row| row.iter().any(|field| !field.trim().is_empty()));
        let header = if rows.is_empty() { StringRecord::new() } else { rows.remove(0) };
        let table = Self { header, rows };
        let missing = || InputError::at(line_of(&table.header), "no column is named solution_plan");
        let plan = table.column("solution_plan").ok_or_else(missing)?;
        match table.rows.iter().find(|row| row.len() <= plan) {
            Some(row) => Err(InputError::at(line_of(row), "the row ends before its solution_plan")),
            None => Ok(table),
        }
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|title| title.trim().eq_ignore_ascii_case(name))
    }

    fn field<'a>(&self, row: &'a StringRecord, name: &str) -> &'a str {
        self.column(name).and_then(|column| row.get(column)).unwrap_or_default()
    }

    fn is_flipped(&self, row: &StringRecord) -> Result<bool, InputError> {
        match &*self.field(row, "flip_up_down").trim().to_ascii_lowercase() {
            "true" => Ok(true),
            "false" | "" => Ok(false),
            other => {
                let cause = format!("flip_up_down is {}, not TRUE or FALSE", quote(other));
                Err(InputError::at(line_of(row), cause))
            }
        }
    }

    fn row_for(&self, agents: usize, origin: &Origin) -> Result<Option<&StringRecord>, InputError> {
        let [map, kind, id] = labels(origin);
        let mut rows: Vec<_> = self.rows.iter().collect();
        let clues = [
            ("agents", agents.to_string()),
            ("map_name", map),
            ("scen_type", kind),
            ("type_id", id),
        ];
        for (name, wanted) in clues {
            if rows.len() > 1 {
                rows.retain(|row| self.field(row, name).trim() == wanted);
                if rows.is_empty() {
                    let cause = format!("no plan in the file has {name} = {}", quote(&wanted));
                    return Err(InputError::new(cause));
                }
            }
        }
        if let [first, second, ..] = rows[..] {
            let cause = format!("line {} has a plan for the same instance", line_of(first));
            return Err(InputError::at(line_of(second), cause));
        }
        Ok(rows.pop())
    }
}

fn line_of(row: &StringRecord) -> usize {
    row.position().map_or(1, |position| position.line() as usize)
}

/// The map's name, and the type and number of a scenario file named like `den312d-even-7.scen`.
fn labels(origin: &Origin) -> [String; 3] {
    let [map, scenario] = [&origin.map, &origin.scenario]
        .map(|path| path.file_stem().unwrap_or_default().to_string_lossy());
    let (kind, id) = match scenario.rsplitn(3, '-').collect::<Vec<_>>()[..] {
        [id, kind, _] if id.parse::<u32>().is_ok() => (kind, id),
        _ => ("custom", "0"),
    };
    [&map, kind, id].map(as_text)
}

/// Writes a valid plan as one row. Its `lower_cost` is the sum of the agents' Manhattan distances,
/// since the tracker's costs are sums and the solver bounds only the makespan.
pub fn write(plan: &Plan, origin: &Origin, out: impl Write) -> io::Result<()> {
    let routes = plan.paths().iter().map(|path| spell(path)).collect::<io::Result<Vec<_>>>()?;
    let ends = plan.paths().iter().filter_map(|path| path.first().zip(path.last()));
    let distances = ends.map(|(&from, &to)| steps_apart(from, to));
    let counts = [routes.len() as u64, distances.map(u64::from).sum(), plan.sum_of_costs()];
    let fields = labels(origin).into_iter().chain(counts.map(|count| count.to_string()));
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(COLUMNS)?;
    writer.write_record(fields.chain([routes.join("\n")]))?;
    writer.flush()
}
