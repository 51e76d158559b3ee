//! Agents as a table with a header, in cells or in metres.
//!
//! ```
//! use bothways::{Grid, fleet::Rules, formats::robots};
//!
//! let floor = "...\n...".parse::<Grid>()?.into();
//! let table = "name,start_x,start_y,goal_x,goal_y\npicker,0,0,2,1\nidle,1,1,,\n";
//! let instance = robots::parse(floor, table, None, Rules::default())?;
//! assert_eq!(instance.agents()[0].goal, (2, 1).into());
//! # Ok::<(), bothways::formats::InputError>(())
//! ```

mod header;

use csv::StringRecord;

use self::header::{Header, Place, Unit};
use super::error::quote;
use super::floor::Floor;
use super::spreadsheet::{self, is_empty, line_of, number};
use super::{Draft, Frame, GoalKeys, GoalLists, InputError};
use crate::fleet::{Agent, Instance, Rules};
use crate::{Cell, Grid};

/// Reads the first `agents` rows of a table, or all, onto a floor.
pub fn parse(
    floor: Floor,
    text: &str,
    agents: Option<usize>,
    rules: Rules,
) -> Result<Instance, InputError> {
    let mut rows = spreadsheet::rows(text).filter(|row| !row.as_ref().is_ok_and(is_empty));
    let header = Header::find(&mut rows)?;
    // One row past the limit is enough for the table to be refused.
    let rows = rows.take(Instance::MAX_AGENTS + 1).collect::<Result<Vec<_>, _>>()?;
    let table = Table { frame: frame(&header, &rows, floor.frame)?, header };
    let (mut draft, mut lists) = (Draft::new(floor.grid), GoalLists::default());
    for row in rows.iter().take(agents.unwrap_or(usize::MAX)) {
        let agent = table.agent(row, draft.grid(), &mut lists);
        draft
            .push(agent.map_err(|cause| InputError::at(line_of(row), cause))?, [line_of(row); 3])?;
    }
    draft.check_names()?;
    draft.finish(agents, rules)
}

/// The floor's frame, if the positions are in metres.
fn frame(
    header: &Header,
    rows: &[StringRecord],
    frame: Option<Frame>,
) -> Result<Option<Frame>, InputError> {
    let columns = || header.places.values().flatten();
    let fields = rows.iter().flat_map(|row| columns().filter_map(|&column| row.get(column)));
    let mut numbers = fields.filter_map(|field| number(field.trim()));
    let cause = match (header.unit, frame) {
        (Some(Unit::Cells), _) | (None, None) => return Ok(None),
        (Some(Unit::Metres), Some(_)) => return Ok(frame),
        (None, Some(_)) if numbers.any(|it| it < 0.0 || it.fract() != 0.0) => return Ok(frame),
        (None, Some(_)) => {
            "on a ROS map, whole numbers may be metres or cells; name the columns like \
             `start_x_m` or `start_x_cell`"
        }
        (Some(Unit::Metres), None) => "the positions are in metres, which only a ROS map has",
    };
    Err(InputError::at(line_of(&header.titles), cause))
}

struct Table {
    header: Header,
    frame: Option<Frame>,
}

impl Table {
    fn agent(
        &self,
        row: &StringRecord,
        grid: &Grid,
        lists: &mut GoalLists,
    ) -> Result<Agent, String> {
        self.header.check(row)?;
        let (mut start, mut goal, mut via, mut listed) = (None, None, Vec::new(), Vec::new());
        for (place, &columns) in &self.header.places {
            let cell = self.cell(row, columns, grid)?;
            match place {
                Place::Start => start = cell,
                Place::Via(_) => via.extend(cell),
                Place::Goal => goal = cell,
                Place::PotentialGoal(_) => listed.extend(cell),
            }
        }
        let field = |column: Option<usize>| column.map_or("", |column| row[column].trim());
        let fixed = match &*field(self.header.fixed).to_ascii_lowercase() {
            "true" | "yes" | "y" | "x" | "1" | "1.0" => true,
            "false" | "no" | "n" | "" | "0" | "0.0" => false,
            other => return Err(format!("fixed is {}, not true or false", quote(other))),
        };
        let start = start.ok_or("the start is empty")?;
        let keys =
            GoalKeys { goal: Some(goal), potential_goals: Some(lists.share(&listed)), fixed };
        let goal = keys.resolve(start).map_err(|cause| format!("the agent {cause}"))?;
        let name = Some(field(self.header.name).to_owned()).filter(|name| !name.is_empty());
        if name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("total")) {
            return Err("a row of totals is no agent; delete it".to_owned());
        }
        Ok(Agent { name, start, via, goal })
    }

    /// `None` if both fields are empty.
    fn cell(
        &self,
        row: &StringRecord,
        columns: [usize; 2],
        grid: &Grid,
    ) -> Result<Option<Cell>, String> {
        if columns.iter().all(|&column| row[column].trim().is_empty()) {
            return Ok(None);
        }
        let [x, y] = columns.map(|column| self.coordinate(row, column));
        let (x, y) = (x?, y?);
        let Some(frame) = self.frame else { return Ok(Some(Cell::new(x as u32, y as u32))) };
        frame.locate([x, y], grid).map(Some)
    }

    fn coordinate(&self, row: &StringRecord, column: usize) -> Result<f64, String> {
        let field = row[column].trim();
        // The comma of 1,000 may part thousands.
        let is_grouped = field.split_once(',').is_some_and(|(_, digits)| digits.len() == 3);
        let is_cell =
            |number: f64| f64::from(number as i32) == number && number >= 0.0 && !is_grouped;
        number(field).filter(|&number| self.frame.is_some() || is_cell(number)).ok_or_else(|| {
            let expected =
                if self.frame.is_some() { "a number" } else { "a plain whole number from 0 up" };
            format!(
                "{} is {}, not {expected}",
                quote(self.header.titles[column].trim()),
                quote(field)
            )
        })
    }
}
