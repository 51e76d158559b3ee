//! Instances.

use std::io::{self, Write};

use bothways_search::Budget;
use serde::Deserialize;
use serde_saphyr::Spanned;

use super::keys::{OtherKeys, refusal};
use super::syntax::{deserialize, line_of, scalar};
use crate::fleet::{Agent, Instance, Rules};
use crate::formats::InputError;
use crate::formats::draft::Draft;
use crate::formats::names::name_or_number;
use crate::formats::pattern::Pattern;
use crate::{Cell, Grid};

#[derive(Deserialize)]
struct InstanceFile {
    #[serde(alias = "Map", alias = "MAP")]
    map: Map,
    #[serde(alias = "Agents", alias = "AGENTS")]
    agents: Vec<AgentEntry>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
struct Map {
    #[serde(alias = "Dimensions", alias = "DIMENSIONS")]
    dimensions: Coordinates,
    #[serde(alias = "Obstacles", alias = "OBSTACLES")]
    obstacles: Option<Vec<Coordinates>>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
struct AgentEntry {
    #[serde(alias = "Name", alias = "NAME")]
    name: Option<String>,
    #[serde(alias = "Start", alias = "START")]
    start: Coordinates,
    #[serde(alias = "Goal", alias = "GOAL")]
    goal: Coordinates,
    #[serde(flatten)]
    others: OtherKeys,
}

/// `[x, y]` and its line. It is signed so that a negative number gets a plain message.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "Spanned<[i32; 2]>")]
struct Coordinates {
    numbers: [i32; 2],
    line: usize,
}

impl From<Spanned<[i32; 2]>> for Coordinates {
    fn from(pair: Spanned<[i32; 2]>) -> Self {
        Self { line: line_of(&pair), numbers: pair.value }
    }
}

impl Coordinates {
    fn cell(self, what: &str) -> Result<Cell, InputError> {
        let [x, y] = self.numbers;
        let negative = || InputError::at(self.line, format!("{what} [{x}, {y}] is negative"));
        x.try_into().ok().zip(y.try_into().ok()).map(Cell::from).ok_or_else(negative)
    }
}

/// Reads an instance.
pub fn parse_instance(text: &str, rules: Rules) -> Result<Instance, InputError> {
    draft(text, &Budget::unlimited())?.finish(None, rules)
}

pub fn draft(text: &str, budget: &Budget) -> Result<Draft, InputError> {
    // A roadmap's file differs in every part, so the parser's complaint would mislead.
    let has_roadmap = || text.contains("roadmap:") && !text.to_lowercase().contains("dimensions");
    let InstanceFile { map, agents, others } = deserialize(text, budget).map_err(|error| {
        if error.stop.is_none() && has_roadmap() { refusal("roadmap", text, 1) } else { error }
    })?;
    others.refuse(text, 1)?;
    map.others.refuse(text, map.dimensions.line)?;
    let mut draft = Draft::new(grid(&map)?);
    for AgentEntry { name, start, goal, others } in agents {
        others.refuse(text, start.line)?;
        let agent = Agent { name, ..Agent::new(start.cell("the start")?, goal.cell("the goal")?) };
        draft.push(agent, [start.line, goal.line])?;
    }
    draft.check_names()?;
    Ok(draft)
}

fn grid(map: &Map) -> Result<Grid, InputError> {
    let size = map.dimensions.cell("the size")?;
    let (width, height) = (size.x as usize, size.y as usize);
    let open = Grid::from_fn(width, height, |_| true);
    let mut grid = open.map_err(|error| InputError::at(map.dimensions.line, error))?;
    for obstacle in map.obstacles.iter().flatten() {
        let cell = obstacle.cell("the obstacle")?;
        if !grid.contains(cell) {
            let cause = format!("the obstacle {cell} is off the {width} x {height} map");
            return Err(InputError::at(obstacle.line, cause));
        }
        grid.set_free(cell, false);
    }
    Ok(grid)
}

/// Writes an instance.
pub fn write_instance(instance: &Instance, out: impl Write) -> io::Result<()> {
    let (grid, mut out) = (instance.grid(), io::BufWriter::new(out));
    writeln!(out, "map:\n  dimensions: [{}, {}]", grid.width(), grid.height())?;
    let is_open = grid.rows().flatten().all(|&free| free);
    writeln!(out, "  obstacles:{}", if is_open { " []" } else { "" })?;
    for (row, y) in grid.rows().zip(0..) {
        let walls = row.iter().zip(0..).filter(|&(&free, _)| !free).map(|(_, x)| [x, y]);
        Pattern::new(["    - [", ", "], "]\n").write_each(walls, &mut out)?;
    }
    writeln!(out, "agents:")?;
    for (index, agent @ Agent { name, start, .. }) in instance.agents().iter().enumerate() {
        let goal = agent.destination();
        writeln!(out, "  - name: {}", scalar(&name_or_number(name.as_deref(), index)))?;
        writeln!(out, "    start: [{}, {}]", start.x, start.y)?;
        writeln!(out, "    goal: [{}, {}]", goal.x, goal.y)?;
    }
    out.flush()
}
