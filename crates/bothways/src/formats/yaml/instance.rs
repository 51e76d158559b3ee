//! Instances.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_saphyr::Spanned;

use super::obstacles::Run;
use super::{deserialize, line_of, scalar};
use crate::fleet::{Agent, Instance, Rules};
use crate::formats::draft::Draft;
use crate::formats::error::quote;
use crate::formats::names::name_or_number;
use crate::formats::pattern::Pattern;
use crate::formats::{InputError, Lines};
use crate::{Cell, Grid};

#[derive(Deserialize)]
struct Document {
    #[serde(alias = "Map", alias = "MAP")]
    map: Map,
    #[serde(alias = "Agents", alias = "AGENTS")]
    agents: Vec<Entry>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
struct Map {
    #[serde(alias = "Dimensions", alias = "DIMENSIONS")]
    dimensions: Pair,
    #[serde(alias = "Obstacles", alias = "OBSTACLES")]
    obstacles: Option<Vec<Pair>>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
struct Entry {
    #[serde(alias = "Name", alias = "NAME")]
    name: Option<String>,
    #[serde(alias = "Start", alias = "START")]
    start: Pair,
    #[serde(alias = "Goal", alias = "GOAL")]
    goal: Pair,
}

/// `[x, y]` and its line. It is signed so that a negative number gets a plain message.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "Spanned<[i32; 2]>")]
pub(super) struct Pair {
    pub numbers: [i32; 2],
    pub line: usize,
}

impl From<Spanned<[i32; 2]>> for Pair {
    fn from(pair: Spanned<[i32; 2]>) -> Self {
        Self { line: line_of(&pair), numbers: pair.value }
    }
}

impl Pair {
    fn cell(self, what: &str) -> Result<Cell, InputError> {
        let [x, y] = self.numbers;
        let negative = || InputError::at(self.line, format!("{what} [{x}, {y}] is negative"));
        x.try_into().ok().zip(y.try_into().ok()).map(Cell::from).ok_or_else(negative)
    }
}

/// Reads an instance.
pub fn parse_instance(text: &str, rules: Rules) -> Result<Instance, InputError> {
    draft(text)?.finish(None, rules)
}

pub fn draft(text: &str) -> Result<Draft, InputError> {
    let Document { map, agents, others } = quickly(text).map_or_else(|| deserialize(text), Ok)?;
    // Other keys are ignored, but walls under a misspelt or misplaced one must not go unseen.
    let mut unknown = others.keys().chain(map.others.keys());
    if let Some(stray) = unknown.find(|key| key.to_lowercase().contains("obst")) {
        let line = Lines::new(text).find(|line| line.text.contains(stray)).map(|line| line.number);
        let cause = format!("unknown key {}; walls go in `obstacles` under `map`", quote(stray));
        return Err(InputError { line, ..InputError::new(cause) });
    }
    let mut draft = Draft::new(grid(&map)?);
    for Entry { name, start, goal } in agents {
        let agent = Agent { name, ..Agent::new(start.cell("the start")?, goal.cell("the goal")?) };
        draft.push(agent, [start.line, goal.line])?;
    }
    draft.check_names()?;
    Ok(draft)
}

/// The document, if its obstacles are written in a usual way and nothing is wrong with its syntax.
fn quickly(text: &str) -> Option<Document> {
    let run = Run::lift(text)?;
    let mut document: Document = deserialize(&run.rest).ok()?;
    run.restore(document.map.obstacles.as_mut()?)?;
    Some(document)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn obstacles(document: Document) -> Vec<[i32; 2]> {
        document.map.obstacles.into_iter().flatten().map(|pair| pair.numbers).collect()
    }

    #[test]
    fn the_quick_reader_agrees_with_the_general_one() {
        let shapes = [
            "- [X, Y]",
            "- !!python/tuple [X,Y]\r",
            "- - X\n    - Y",
            "- !!python/tuple\n    - X\n    - Y",
        ];
        for shape in shapes {
            let item =
                |x: u32| format!("  {}\n", shape.replace('X', &x.to_string()).replace('Y', "7"));
            let items: String = (8..12).map(item).collect();
            let text =
                format!("map:\n  obstacles:\n{items}  - [1,  1]\n  dimensions: [9, 9]\nagents: []");
            let (quick, general) =
                (quickly(&text).unwrap(), deserialize::<Document>(&text).unwrap());
            assert_eq!(quick.map.dimensions.line, general.map.dimensions.line);
            assert_eq!(obstacles(quick), obstacles(general));
        }
    }

    #[test]
    fn the_quick_reader_declines_a_list_under_another_key() {
        let text = "old:\n  obstacles:\n  - [1, 1]\n  - [2, 2]\n\
                    map:\n  dimensions: [9, 9]\n  obstacles:\n  - [1, 1]\nagents: []";
        assert!(quickly(text).is_none());
    }
}
