//! Reads a result into a [`Claim`], without judging it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{FORMAT, STOPS};
use crate::claim::{Claim, Subject};
use crate::formats::draft::check_name;
use crate::formats::drawing::Legend;
use crate::formats::plan::Tally;
use crate::formats::text::quote;
use crate::formats::{InputError, Line};
use crate::{Cell, Grid, Status, fleet, hop};

/// Reads a result. [`Claim::check`] tells whether what it says is true.
pub fn parse(text: &str) -> Result<Claim, InputError> {
    if !text.trim_start().starts_with('{') {
        return Err(InputError::new(
            "this is not a JSON result; for another tool's plan, give the instance and `--plan`",
        ));
    }
    let fields = Fields::parse(text)?;
    let format: u32 = fields.get("format")?;
    if format != FORMAT {
        let cause =
            format!("this version reads format {FORMAT}, and the result has format {format}");
        return Err(fields.error("format", None, cause));
    }
    let statuses = [Status::Optimal, Status::Feasible, Status::Unsolvable, Status::Unknown];
    let status: String = fields.get("status")?;
    let unknown =
        |key, word: &str| fields.error(key, None, format!("unknown {key} {}", quote(word)));
    let known = statuses.into_iter().find(|known| known.to_string() == status);
    let stop: Option<String> = fields.get("stopped_by")?;
    Ok(Claim {
        status: known.ok_or_else(|| unknown("status", &status))?,
        lower_bound: fields.get("lower_bound")?,
        stop: STOPS.iter().find(|(_, name)| Some(*name) == stop.as_deref()).map(|&(stop, _)| stop),
        subject: match &*fields.get::<String>("problem")? {
            "fleet" => fields.fleet()?,
            "hop" => fields.hop()?,
            other => return Err(unknown("problem", other)),
        },
    })
}

/// Reads only the `paths` of a JSON object.
pub(crate) fn parse_paths(text: &str) -> Result<fleet::Plan, InputError> {
    Ok(Fields::parse(text)?.paths()?.unwrap_or(fleet::Plan::new(Vec::new())))
}

struct Marks;

impl Legend for Marks {
    const HELP: &str = "a board has '.' for a free cell and '#' for a blocked one";

    fn is_free(mark: u8) -> bool {
        mark == b'.'
    }

    fn is_blocked(mark: u8) -> bool {
        mark == b'#'
    }
}

#[derive(Deserialize)]
struct Entry {
    name: Option<String>,
    start: Cell,
    goal: Cell,
}

/// The top level, with each value still text. A field's type depends on other fields, and a
/// value's place in the text gives the line for an error.
struct Fields<'a> {
    text: &'a str,
    values: BTreeMap<String, &'a RawValue>,
}

impl<'a> Fields<'a> {
    fn parse(text: &'a str) -> Result<Self, InputError> {
        let values = serde_json::from_str(text);
        Ok(Self {
            text,
            values: values.map_err(|error| InputError::at(error.line(), cause(&error)))?,
        })
    }

    /// A missing field reads as `null`.
    fn get<T: DeserializeOwned>(&self, key: &str) -> Result<T, InputError> {
        let Some(value) = self.values.get(key) else {
            let missing = |_| InputError::new(format!("the result has no \"{key}\""));
            return serde_json::from_str("null").map_err(missing);
        };
        serde_json::from_str(value.get()).map_err(|error| {
            let line = self.line_of(value) + error.line().saturating_sub(1);
            InputError::at(line, format!("in \"{key}\": {}", cause(&error)))
        })
    }

    /// An error on the line of a field, or of one item in its list.
    fn error(&self, key: &str, item: Option<usize>, cause: impl ToString) -> InputError {
        let line = self.values.get(key).map(|&value| {
            let items = serde_json::from_str::<Vec<&RawValue>>(value.get()).unwrap_or_default();
            self.line_of(item.and_then(|item| items.get(item)).unwrap_or(&value))
        });
        InputError { line, ..InputError::new(cause) }
    }

    fn line_of(&self, value: &RawValue) -> usize {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        1 + self.text[..offset].matches('\n').count()
    }

    fn board(&self) -> Result<Grid, InputError> {
        let texts: Vec<String> = self.get("board")?;
        let rows: Vec<_> =
            texts.iter().zip(0..).map(|(text, number)| Line { number, text }).collect();
        let checked = rows.iter().try_for_each(|&row| Marks::check_exact(row, texts[0].len()));
        let grid = checked.and_then(|()| Marks::grid(&rows));
        grid.map_err(|error| self.error("board", error.line, error.cause))
    }

    fn paths(&self) -> Result<Option<fleet::Plan>, InputError> {
        let paths: Option<Vec<Vec<Cell>>> = self.get("paths")?;
        let mut tally = Tally::default();
        for (agent, path) in paths.iter().flatten().enumerate() {
            tally.add_path(path.len()).map_err(|cause| self.error("paths", Some(agent), cause))?;
        }
        Ok(paths.map(fleet::Plan::new))
    }

    fn fleet(&self) -> Result<Subject, InputError> {
        let refuse = |agent, cause: String| self.error("agents", Some(agent), cause);
        let mut agents = Vec::new();
        for Entry { name, start, goal } in self.get::<Vec<_>>("agents")? {
            check_name(name.as_deref()).map_err(|cause| refuse(agents.len(), cause))?;
            agents.push(fleet::Agent { name, start, goal });
        }
        let instance = fleet::Instance::new(self.board()?, agents, self.get("rules")?);
        Ok(Subject::Fleet {
            instance: instance.map_err(|error| refuse(error.agent, error.to_string()))?,
            plan: self.paths()?,
            proof: self.get("proof")?,
            makespan: self.get("makespan")?,
            sum_of_costs: self.get("sum_of_costs")?,
        })
    }

    fn hop(&self) -> Result<Subject, InputError> {
        let (start, goal): (Vec<Cell>, Vec<Cell>) = (self.get("start")?, self.get("goal")?);
        let puzzle = hop::Puzzle::new(self.board()?, start, goal, self.get("rules")?);
        Ok(Subject::Hop {
            puzzle: puzzle.map_err(|error| self.error("start", None, error))?,
            plan: self.get::<Option<_>>("moves")?.map(hop::Plan::new),
            proof: self.get("proof")?,
            length: self.get("length")?,
        })
    }
}

/// The message of `error`, less its place.
fn cause(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().replace(&place, "")
}
