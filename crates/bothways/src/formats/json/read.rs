//! Reads a result into a [`Claim`], without judging it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::fields::Fields;
use super::{FORMAT, STOPS, agents, stop_name};
use crate::claim::{Claim, Statement, Subject};
use crate::fleet::{Initial, Instance, Plan, Proof};
use crate::formats::drawing::Legend;
use crate::formats::error::quote;
use crate::formats::tally::Tally;
use crate::formats::{InputError, Remedy};
use crate::{Cell, Grid, Status, hop};

const STATUSES: [Status; 4] =
    [Status::Optimal, Status::Feasible, Status::Unsolvable, Status::Unknown];

struct Marks;

impl Legend for Marks {
    const FREE: &[u8] = b".><^v";
    const BLOCKED: &[u8] = b"#";
    const HELP: &str = "a board has '.' for a free cell, '#' for a blocked one, and arrows";
}

/// Reads a result. [`Claim::check`] tells whether what it says is true.
///
/// # Errors
///
/// If the text is no result, or has a format, rule or kind of proof that this release does not know.
pub fn parse(text: &str) -> Result<Claim, InputError> {
    if !text.trim_start().starts_with('{') {
        return Err(InputError::new("this is not a JSON result").mended_by(Remedy::ReadAsPlan));
    }
    let fields = Fields::parse(text)?;
    let format: u32 = fields.get("format")?;
    if !(1..=FORMAT).contains(&format) {
        let cause =
            format!("this version reads formats 1 to {FORMAT}, and the result has format {format}");
        return Err(fields.error("format", None, cause));
    }
    let statement = statement(&fields)?;
    let subject = match &*fields.get::<String>("problem")? {
        "fleet" => fleet(&fields)?,
        "hop" => hop(&fields)?,
        other => return Err(unknown(&fields, "problem", other)),
    };
    Ok(Claim { statement, subject })
}

/// Reads only the `paths` of a JSON object.
pub fn parse_plan(text: &str) -> Result<Plan, InputError> {
    Ok(plan(&Fields::parse(text)?)?.unwrap_or(Plan::new(Vec::new())))
}

/// Reads the `paths`, with the names and the floor if they are a result's.
pub fn parse_initial(text: &str) -> Result<Initial, InputError> {
    let fields = Fields::parse(text)?;
    let initial = Initial::new(plan(&fields)?.unwrap_or(Plan::new(Vec::new())));
    let is_result = fields.get::<Option<u32>>("format")?.is_some();
    Ok(if is_result { initial.made_for(&instance(&fields)?) } else { initial })
}

fn unknown(fields: &Fields<'_>, key: &str, word: &str) -> InputError {
    fields.error(key, None, format!("unknown {key} {}", quote(word)))
}

fn statement(fields: &Fields<'_>) -> Result<Statement, InputError> {
    let (status, stop): (String, Option<String>) =
        (fields.get("status")?, fields.get("stopped_by")?);
    let known = STATUSES.into_iter().find(|known| known.to_string() == status);
    Ok(Statement {
        status: known.ok_or_else(|| unknown(fields, "status", &status))?,
        lower_bound: fields.get("lower_bound")?,
        // A later release may know more reasons to stop, and no check depends on one.
        stop: STOPS.into_iter().find(|&known| Some(stop_name(known)) == stop.as_deref()),
    })
}

/// Refuses a rule that `R` has no place for, since a check that ignored it would be wrong.
fn rules<R: DeserializeOwned + Serialize>(fields: &Fields<'_>) -> Result<R, InputError> {
    let (rules, given): (R, Map<String, Value>) = (fields.get("rules")?, fields.get("rules")?);
    let known = json!(rules);
    let Some(name) = given.keys().find(|&name| known.get(name).is_none()) else { return Ok(rules) };
    Err(fields.error("rules", None, format!("this release does not know the rule {}", quote(name))))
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

fn instance(fields: &Fields<'_>) -> Result<Instance, InputError> {
    let instance = Instance::new(board(fields)?, agents::read(fields)?, rules(fields)?);
    instance.map_err(|error| fields.error("agents", Some(error.agent), error))
}

fn fleet(fields: &Fields<'_>) -> Result<Subject, InputError> {
    let instance = instance(fields)?;
    let proof: Proof = fields.get("proof")?;
    if fields.get::<Option<u32>>("max_steps")? != proof.within() {
        return Err(fields.error("proof", None, "max_steps is not the proof's limit"));
    }
    Ok(Subject::Fleet {
        instance,
        plan: plan(fields)?,
        proof,
        objective: fields.get::<Option<_>>("objective")?.unwrap_or_default(),
        sum_of_moves: fields.get("sum_of_moves")?,
        sum_of_distances: fields.get("sum_of_distances")?,
        makespan: fields.get("makespan")?,
        sum_of_costs: fields.get("sum_of_costs")?,
    })
}

fn hop(fields: &Fields<'_>) -> Result<Subject, InputError> {
    let (start, goal): (Vec<Cell>, Vec<Cell>) = (fields.get("start")?, fields.get("goal")?);
    let puzzle = hop::Puzzle::new(board(fields)?, start, goal, rules(fields)?);
    let field = |error: &_| if *error == hop::PuzzleError::Lanes { "board" } else { "start" };
    Ok(Subject::Hop {
        puzzle: puzzle.map_err(|error| fields.error(field(&error), None, error))?,
        plan: fields.get::<Option<_>>("moves")?.map(hop::Plan::new),
        proof: fields.get("proof")?,
        length: fields.get("length")?,
    })
}
