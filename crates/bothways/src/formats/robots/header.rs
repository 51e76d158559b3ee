//! What the columns of a table of robots hold.

use std::collections::BTreeMap;

use csv::StringRecord;

use crate::formats::InputError;
use crate::formats::error::quote;
use crate::formats::spreadsheet::line_of;

/// What a pair of columns holds. Those of one kind go by their numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Start,
    Via(u32),
    Goal,
    PotentialGoal(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Cells,
    Metres,
}

enum Column {
    Name,
    Fixed,
    /// The axis is 0 for x and 1 for y.
    Position {
        place: Place,
        axis: usize,
        unit: Option<Unit>,
    },
    Notes,
    Unknown,
}

impl Column {
    /// Only letters and digits count, so `Start X (m)` is `start_x_m`.
    fn titled(title: &str) -> Self {
        let title: String = title.to_lowercase().matches(char::is_alphanumeric).collect();
        match &*title {
            "name" | "id" | "robot" | "agent" | "robotid" | "agentid" | "robotname" => Self::Name,
            "fixed" => Self::Fixed,
            _ if ["note", "comment", "remark"].iter().any(|it| title.starts_with(it)) => {
                Self::Notes
            }
            _ => Self::position(&title).unwrap_or(Self::Unknown),
        }
    }

    fn position(title: &str) -> Option<Self> {
        let (place, rest) = title.split_at(title.rfind(['x', 'y'])?);
        let unit = match &rest[1..] {
            "" => None,
            "m" | "metres" | "meters" => Some(Unit::Metres),
            "cell" | "cells" => Some(Unit::Cells),
            _ => return None,
        };
        let (word, digits) = place.split_at(place.find(char::is_numeric).unwrap_or(place.len()));
        let number = if digits.is_empty() { None } else { Some(digits.parse().ok()?) };
        let place = match (word, number) {
            ("" | "start", None) => Place::Start,
            ("via" | "pickup", _) => Place::Via(number.unwrap_or(0)),
            ("goal" | "dropoff", None) => Place::Goal,
            ("potentialgoal", _) => Place::PotentialGoal(number.unwrap_or(0)),
            _ => return None,
        };
        Some(Self::Position { place, axis: usize::from(rest.starts_with('y')), unit })
    }
}

#[derive(Default)]
pub struct Header {
    pub titles: StringRecord,
    pub name: Option<usize>,
    pub fixed: Option<usize>,
    /// The columns of x and y.
    pub places: BTreeMap<Place, [usize; 2]>,
    pub unit: Option<Unit>,
    /// For each column, whether it may hold anything.
    is_known: Vec<bool>,
    /// How many fields a row needs to reach every column that is read.
    fields: usize,
}

impl Header {
    /// Reads up to the first row that names a position. Any above it are headings.
    pub fn find(
        rows: &mut impl Iterator<Item = Result<StringRecord, InputError>>,
    ) -> Result<Self, InputError> {
        let is_position = |title: &str| matches!(Column::titled(title), Column::Position { .. });
        for row in rows {
            let titles = row?;
            if titles.iter().filter(|&title| is_position(title)).count() > 1 {
                let line = line_of(&titles);
                return Self::new(titles).map_err(|cause| InputError::at(line, cause));
            }
        }
        Err(InputError::at(1, "expected a header such as name,start_x,start_y,goal_x,goal_y"))
    }

    fn new(titles: StringRecord) -> Result<Self, String> {
        let (mut header, mut places) = (Self::default(), BTreeMap::<_, [Option<usize>; 2]>::new());
        for (index, title) in titles.iter().enumerate() {
            let column = Column::titled(title);
            // A data frame saves its index in a first column without a title.
            header.is_known.push(!matches!(column, Column::Unknown) || (index, title) == (0, ""));
            let slot = match column {
                Column::Name => &mut header.name,
                Column::Fixed => &mut header.fixed,
                Column::Position { unit: Some(unit), .. }
                    if *header.unit.get_or_insert(unit) != unit =>
                {
                    return Err("some columns are in metres and some in cells".to_owned());
                }
                Column::Position { place, axis, .. } => &mut places.entry(place).or_default()[axis],
                Column::Notes | Column::Unknown => continue,
            };
            if let Some(first) = slot.replace(index) {
                return Err(format!(
                    "the columns {} and {} mean the same",
                    quote(&titles[first]),
                    quote(title)
                ));
            }
            header.fields = index + 1;
        }
        for (place, [x, y]) in places {
            let lone = || {
                format!(
                    "the column {} needs both an x and a y",
                    quote(&titles[x.or(y).unwrap_or(0)])
                )
            };
            header.places.insert(place, x.zip(y).ok_or_else(lone)?.into());
        }
        if !header.places.contains_key(&Place::Start) {
            return Err("the columns start_x and start_y are missing".to_owned());
        }
        if header.places.keys().all(|&place| place < Place::Goal) {
            return Err("the columns goal_x and goal_y are missing; they may be empty".to_owned());
        }
        Ok(Self { titles, ..header })
    }

    /// Refuses a row that is cut short, or that fills an unknown column, which may be a constraint.
    pub fn check(&self, row: &StringRecord) -> Result<(), String> {
        if row.len() < self.fields {
            return Err(format!("the row has {} fields, not {}", row.len(), self.titles.len()));
        }
        let is_stray = |&column: &usize| {
            !row[column].trim().is_empty() && self.is_known.get(column) != Some(&true)
        };
        let Some(column) = (0..row.len()).find(is_stray) else { return Ok(()) };
        Err(match self.titles.get(column).filter(|title| !title.trim().is_empty()) {
            Some(title) => format!(
                "unknown column {}, which a plan would ignore; begin the titles of your own with `notes`",
                quote(title)
            ),
            None => format!("column {} has no title", column + 1),
        })
    }
}
