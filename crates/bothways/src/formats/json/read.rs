//! Reads a result into a [`Claim`], without judging it.

use super::fields::Fields;
use super::{Entry, FORMAT, STOPS, paths, stop_name};
use crate::claim::{Claim, Subject, Verdict};
use crate::fleet::{Agent, Instance, Plan};
use crate::formats::drawing::Legend;
use crate::formats::error::quote;
use crate::formats::plan::Tally;
use crate::formats::{InputError, check_names};
use crate::{Cell, Grid, Status, hop};

const STATUSES: [Status; 4] =
    [Status::Optimal, Status::Feasible, Status::Unsolvable, Status::Unknown];

struct Marks;

impl Legend for Marks {
    const FREE: &[u8] = b".";
    const BLOCKED: &[u8] = b"#";
    const HELP: &str = "a board has '.' for a free cell and '#' for a blocked one";
}

/// Reads a result. [`Claim::check`] tells whether what it says is true.
pub fn parse(text: &str) -> Result<Claim, InputError> {
    if !text.trim_start().starts_with('{') {
        return Err(InputError::new(
            "this is not a JSON result; for another tool's plan, give the instance and `--plan`",
        ));
    }
    let (rest, lifted) = paths::lift(text).unzip();
    let fields = Fields::parse(rest.as_deref().unwrap_or(text))?;
    let format: u32 = fields.get("format")?;
    if format != FORMAT {
        let cause =
            format!("this version reads format {FORMAT}, and the result has format {format}");
        return Err(fields.error("format", None, cause));
    }
    let verdict = verdict(&fields)?;
    let subject = match &*fields.get::<String>("problem")? {
        "fleet" => fleet(&fields, lifted)?,
        "hop" => hop(&fields)?,
        other => return Err(unknown(&fields, "problem", other)),
    };
    Ok(Claim { verdict, subject })
}

/// Reads only the `paths` of a JSON object.
pub fn parse_plan(text: &str) -> Result<Plan, InputError> {
    let (rest, lifted) = paths::lift(text).unzip();
    let fields = Fields::parse(rest.as_deref().unwrap_or(text))?;
    Ok(lifted.or(plan(&fields)?).unwrap_or(Plan::new(Vec::new())))
}

fn unknown(fields: &Fields<'_>, key: &str, word: &str) -> InputError {
    fields.error(key, None, format!("unknown {key} {}", quote(word)))
}

fn verdict(fields: &Fields<'_>) -> Result<Verdict, InputError> {
    let (status, stop): (String, Option<String>) =
        (fields.get("status")?, fields.get("stopped_by")?);
    let known = STATUSES.into_iter().find(|known| known.to_string() == status);
    Ok(Verdict {
        status: known.ok_or_else(|| unknown(fields, "status", &status))?,
        lower_bound: fields.get("lower_bound")?,
        // A later release may know more reasons to stop, and no check depends on one.
        stop: STOPS.into_iter().find(|&known| Some(stop_name(known)) == stop.as_deref()),
    })
}

fn board(fields: &Fields<'_>) -> Result<Grid, InputError> {
    let rows: Vec<String> = fields.get("board")?;
    let grid = Marks::rectangle(rows.iter().map(String::as_str));
    grid.map_err(|error| fields.error("board", error.line, error.cause))
}

fn plan(fields: &Fields<'_>) -> Result<Option<Plan>, InputError> {
    let paths: Option<Vec<Vec<Cell>>> = fields.get("paths")?;
    let mut tally = Tally::default();
    for (agent, path) in paths.iter().flatten().enumerate() {
        tally.add_path(path.len()).map_err(|cause| fields.error("paths", Some(agent), cause))?;
    }
    Ok(paths.map(Plan::new))
}

fn fleet(fields: &Fields<'_>, lifted: Option<Plan>) -> Result<Subject, InputError> {
    let entries = fields.get::<Vec<Entry>>("agents")?.into_iter();
    let agents: Vec<_> =
        entries.map(|Entry { name, start, goal }| Agent { name, start, goal }).collect();
    check_names(&agents).map_err(|error| fields.error("agents", Some(error.agent), error))?;
    let instance = Instance::new(board(fields)?, agents, fields.get("rules")?);
    Ok(Subject::Fleet {
        instance: instance.map_err(|error| fields.error("agents", Some(error.agent), error))?,
        plan: lifted.or(plan(fields)?),
        proof: fields.get("proof")?,
        makespan: fields.get("makespan")?,
        sum_of_costs: fields.get("sum_of_costs")?,
    })
}

fn hop(fields: &Fields<'_>) -> Result<Subject, InputError> {
    let (start, goal): (Vec<Cell>, Vec<Cell>) = (fields.get("start")?, fields.get("goal")?);
    let puzzle = hop::Puzzle::new(board(fields)?, start, goal, fields.get("rules")?);
    Ok(Subject::Hop {
        puzzle: puzzle.map_err(|error| fields.error("start", None, error))?,
        plan: fields.get::<Option<_>>("moves")?.map(hop::Plan::new),
        proof: fields.get("proof")?,
        length: fields.get("length")?,
    })
}
