//! The CSV of the MAPF tracker: a row a plan, with a line of moves for each agent in one cell.

use std::io::{self, Write};

use csv::StringRecord;

use super::route::{Route, spell};
use crate::fleet::{Agent, Instance, Plan, Solution, check_plan};
use crate::formats::error::quote;
use crate::formats::spreadsheet::{self, as_text, line_of, stated_delimiter};
use crate::formats::tally::Tally;
use crate::formats::{InputError, Lines, Origin};
use crate::geometry::steps_apart;

const COLUMNS: [&str; 7] =
    ["map_name", "scen_type", "type_id", "agents", "lower_cost", "solution_cost", "solution_plan"];

/// Reads the plan for `instance`. Of several rows it takes the one with the instance's agent count
/// and, if that is not enough, with the map and scenario of `origin`.
pub fn parse(text: &str, instance: &Instance, origin: &Origin) -> Result<Plan, InputError> {
    let sheet = Sheet::parse(text)?;
    let Some(row) = sheet.row_for(instance.agents().len(), origin)? else {
        return Ok(Plan::new(Vec::new()));
    };
    let (agents, is_flipped) = (instance.agents(), sheet.is_flipped(row)?);
    let texts = route_lines(row.get(sheet.plan_column).unwrap_or_default(), agents.len());
    let (mut routes, mut tally) = (Vec::new(), Tally::with_implied_cells(text));
    for (line, text) in (line_of(row)..).zip(texts) {
        let route = Route::parse(text).map_err(|cause| InputError::at(line, cause))?;
        tally.add_path(route.cells).map_err(|cause| InputError::at(line, cause))?;
        routes.push(route);
    }
    let follow = |is_flipped| {
        // A route too many has no start, but keeps its place so that the checker can count it.
        let paths = routes.iter().enumerate().map(|(index, route)| {
            agents.get(index).map_or(Vec::new(), |agent| route.follow(agent.start, is_flipped))
        });
        Plan::new(paths.collect())
    };
    let stated = follow(is_flipped);
    if check_plan(instance, &stated).is_ok() {
        return Ok(stated);
    }
    // Files disagree on which way is up, whatever they state. Of two invalid plans, the one meant
    // brings more agents to their goals, and only its fault is worth telling.
    let mirrored = follow(!is_flipped);
    let is_meant = check_plan(instance, &mirrored).is_ok()
        || arrivals(&mirrored, agents) > arrivals(&stated, agents);
    Ok(if is_meant { mirrored } else { stated })
}

fn arrivals(plan: &Plan, agents: &[Agent]) -> usize {
    let ends =
        plan.paths().iter().zip(agents).filter_map(|(path, agent)| Some((path.last()?, agent)));
    ends.filter(|(end, agent)| agent.goal.cells().contains(end)).count()
}

/// Whether a text begins with the tracker's header, or with Excel's line above one.
pub(super) fn is_tracker(text: &str) -> bool {
    Lines::new(text).filled().next().is_some_and(|first| {
        let titles = first.text.to_ascii_lowercase();
        let has = |title| titles.contains(title);
        stated_delimiter(first.text).is_some()
            || has("solution_plan")
            || (has("solution_cost") && has("path"))
    })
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

struct Sheet {
    header: StringRecord,
    rows: Vec<StringRecord>,
    plan_column: usize,
}

impl Sheet {
    fn parse(text: &str) -> Result<Self, InputError> {
        let mut rows = spreadsheet::rows(text).collect::<Result<Vec<_>, _>>()?;
        rows.retain(|row| !spreadsheet::is_empty(row));
        let mut rows = rows.into_iter();
        let header = rows.next().unwrap_or_default();
        // The download of one instance has the second name.
        let plan_column = column(&header, "solution_plan").or_else(|| column(&header, "path"));
        let missing = || InputError::at(line_of(&header), "no column is named solution_plan");
        Ok(Self { plan_column: plan_column.ok_or_else(missing)?, header, rows: rows.collect() })
    }

    /// Empty if the row ends early, as that of an unsolved instance does.
    fn field<'a>(&self, row: &'a StringRecord, name: &str) -> &'a str {
        column(&self.header, name).and_then(|column| row.get(column)).unwrap_or_default()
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

fn column(header: &StringRecord, name: &str) -> Option<usize> {
    header.iter().position(|title| title.trim().eq_ignore_ascii_case(name))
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

/// A bound on the sum of costs as the tracker counts it: under the default rules, in plans of any
/// length, and with 1 for an agent that never moves.
fn lower_cost(instance: &Instance, solution: &Solution) -> u64 {
    let spans = instance.agents().iter().map(|agent| steps_apart(agent.start, agent.destination()));
    let distances = solution.sum_of_distances.unwrap_or(spans.clone().map(u64::from).sum());
    let at_home = spans.filter(|&steps| steps == 0).count() as u64;
    let rules = instance.rules();
    let applies = rules.following && rules.rotations && solution.proof.within().is_none();
    let proven = solution.outcome.lower_bound().filter(|_| applies).unwrap_or(0);
    // The proven bound may count on those at home making way, so their 1 cannot be added to it.
    (distances + at_home).max(proven.into())
}

/// Writes the valid `plan` of a solution as one row.
pub fn write(
    instance: &Instance,
    solution: &Solution,
    plan: &Plan,
    origin: &Origin,
    out: impl Write,
) -> io::Result<()> {
    let routes = plan.paths().iter().map(|path| spell(path)).collect::<io::Result<Vec<_>>>()?;
    let moves: usize = routes.iter().map(String::len).sum();
    let counts = [routes.len() as u64, lower_cost(instance, solution), moves as u64];
    let fields = labels(origin).into_iter().chain(counts.map(|count| count.to_string()));
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(COLUMNS)?;
    writer.write_record(fields.chain([routes.join("\n")]))?;
    writer.flush()
}
