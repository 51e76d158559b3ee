//! The CSV of the MAPF tracker: a row a plan, with a line of moves for each agent in one cell.

use std::io::{self, Write};

use csv::StringRecord;

use super::Tally;
use super::scanner::take_number;
use crate::Cell;
use crate::fleet::{Instance, Plan};
use crate::formats::spreadsheet::{as_text, csv_error};
use crate::formats::text::quote;
use crate::formats::{InputError, Lines, Origin};

const COLUMNS: [&str; 7] =
    ["map_name", "scen_type", "type_id", "agents", "lower_cost", "solution_cost", "solution_plan"];

/// Each letter with its change in x and y.
const MOVES: [(u8, [i32; 2]); 5] =
    [(b'u', [0, -1]), (b'd', [0, 1]), (b'l', [-1, 0]), (b'r', [1, 0]), (b'w', [0, 0])];

/// Reads the plan for `instance`. Of several rows it takes the one with the instance's agent count
/// and, if that is not enough, with the map and scenario of `origin`.
pub fn parse(text: &str, instance: &Instance, origin: &Origin) -> Result<Plan, InputError> {
    let table = Table::parse(text)?;
    let Some(row) = table.row_for(instance.agents().len(), origin)? else {
        return Ok(Plan::new(Vec::new()));
    };
    let line = line_of(row);
    let flipped = match &*table.field(row, "flip_up_down").trim().to_ascii_lowercase() {
        "true" => true,
        "false" | "" => false,
        other => {
            let cause = format!("flip_up_down is {}, not TRUE or FALSE", quote(other));
            return Err(InputError::at(line, cause));
        }
    };
    let routes = routes(table.field(row, "solution_plan"), instance.agents().len());
    let mut tally = Tally::default();
    for (agent, route) in routes.iter().enumerate() {
        let cells = runs(route).try_fold(1, |cells: usize, run| Ok(cells.saturating_add(run?.0)));
        let counted = cells.and_then(|cells| tally.add_path(cells));
        counted.map_err(|cause| InputError::at(line + agent, cause))?;
    }
    let paths = routes.iter().enumerate().map(|(agent, route)| {
        let start = instance.agents().get(agent).map(|agent| agent.start);
        start.map_or(Vec::new(), |start| follow(start, route, flipped))
    });
    Ok(Plan::new(paths.collect()))
}

/// The lines of a plan. An empty one is an agent that stays put, unless there are too many.
fn routes(plan: &str, agents: usize) -> Vec<&str> {
    if plan.is_empty() && agents > 1 {
        return Vec::new();
    }
    let mut routes: Vec<_> = plan.split('\n').map(str::trim).collect();
    while routes.len() > agents && routes.pop_if(|route| route.is_empty()).is_some() {}
    if routes.len() > agents {
        routes.retain(|route| !route.is_empty());
    }
    routes
}

/// The runs of a route such as `5r2d`, each as a count and a change in x and y.
fn runs(route: &str) -> impl Iterator<Item = Result<(usize, [i32; 2]), String>> {
    let mut rest = route.as_bytes();
    std::iter::from_fn(move || {
        let run = Some(rest).filter(|rest| !rest.is_empty())?;
        let count = take_number(&mut rest).unwrap_or(1);
        let letter = rest.split_off_first().map(u8::to_ascii_lowercase);
        let found = MOVES.iter().find(|(known, _)| Some(*known) == letter);
        Some(found.map(|&(_, change)| (count as usize, change)).ok_or_else(|| {
            let found = quote(&String::from_utf8_lossy(run));
            format!("expected u, d, l, r or w after a count of up to 9 digits, found {found}")
        }))
    })
}

fn follow(start: Cell, route: &str, flipped: bool) -> Vec<Cell> {
    let (mut path, mut cell) = (vec![start], start);
    for (count, [across, down]) in runs(route).flatten() {
        let down = if flipped { -down } else { down };
        path.extend((0..count).map(|_| {
            cell = Cell::new(cell.x.wrapping_add_signed(across), cell.y.wrapping_add_signed(down));
            cell
        }));
    }
    path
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

    fn row_for(&self, agents: usize, origin: &Origin) -> Result<Option<&StringRecord>, InputError> {
        let [map, kind, id] = labels(origin);
        let mut rows: Vec<_> = self.rows.iter().collect();
        let count = agents.to_string();
        for (name, wanted) in
            [("agents", count), ("map_name", map), ("scen_type", kind), ("type_id", id)]
        {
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
    let routes = plan.paths().iter().map(|path| route(path)).collect::<io::Result<Vec<_>>>()?;
    let ends = plan.paths().iter().filter_map(|path| path.first().zip(path.last()));
    let distances = ends.map(|(from, to)| from.x.abs_diff(to.x) + from.y.abs_diff(to.y));
    let counts = [routes.len() as u64, distances.map(u64::from).sum(), plan.sum_of_costs()];
    let fields = labels(origin).into_iter().chain(counts.map(|count| count.to_string()));
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(COLUMNS)?;
    writer.write_record(fields.chain([routes.join("\n")]))?;
    writer.flush()
}

fn route(path: &[Cell]) -> io::Result<String> {
    let letters = path.array_windows().map(|[from, to]| {
        let change = [to.x.wrapping_sub(from.x), to.y.wrapping_sub(from.y)].map(u32::cast_signed);
        let found = MOVES.iter().find(|(_, known)| *known == change);
        let jump = || io::Error::other(format!("no letter leads from {from} to {to}"));
        found.map(|&(letter, _)| char::from(letter)).ok_or_else(jump)
    });
    letters.collect()
}
