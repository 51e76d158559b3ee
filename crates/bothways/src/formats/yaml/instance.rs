//! Reads instances.

use bothways_search::Budget;
use serde::Deserialize;
use serde_saphyr::Spanned;

use super::coordinates::Coordinates;
use super::keys::{OtherKeys, refusal};
use super::map::{Map, MapFiles};
use super::syntax::{deserialize, line_of};
use crate::fleet::{Agent, Instance, Rules};
use crate::formats::draft::Draft;
use crate::formats::jobs::present;
use crate::formats::{GoalKeys, GoalLists, InputError};
use crate::{Cell, Grid};

#[derive(Deserialize)]
struct InstanceFile {
    #[serde(alias = "Map", alias = "MAP")]
    map: Spanned<Map>,
    #[serde(alias = "Agents", alias = "AGENTS")]
    agents: Vec<AgentEntry>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
struct AgentEntry {
    #[serde(alias = "Name", alias = "NAME")]
    name: Option<String>,
    #[serde(alias = "Start", alias = "START")]
    start: Coordinates,
    #[serde(alias = "Via", alias = "VIA")]
    via: Option<Vec<Coordinates>>,
    #[serde(alias = "Goal", alias = "GOAL", default, deserialize_with = "present")]
    goal: Option<Option<Coordinates>>,
    #[serde(rename = "potentialGoals", alias = "potential_goals")]
    #[serde(alias = "PotentialGoals", alias = "POTENTIALGOALS")]
    potential_goals: Option<Vec<Coordinates>>,
    #[serde(alias = "Fixed", alias = "FIXED")]
    fixed: Option<bool>,
    #[serde(flatten)]
    others: OtherKeys,
}

/// Reads an instance that holds its board. For one with `file` under `map`, use
/// [`load_fleet`](crate::files::load_fleet).
pub fn parse_instance(text: &str, rules: Rules) -> Result<Instance, InputError> {
    let mut no_files = |_: &str, _| Err(InputError::new("only a file can name a map file"));
    draft(text, &mut no_files, &Budget::unlimited())?.finish(None, rules)
}

pub fn draft(text: &str, files: MapFiles<'_>, budget: &Budget) -> Result<Draft, InputError> {
    // A roadmap's file differs in every part, so the parser's complaint would mislead.
    let has_roadmap = || text.contains("roadmap:") && !text.to_lowercase().contains("dimensions");
    let InstanceFile { map, agents, others } = deserialize(text, budget).map_err(|error| {
        if error.stop.is_none() && has_roadmap() { refusal("roadmap", text, 1) } else { error }
    })?;
    others.refuse(text, 1)?;
    let mut draft = Draft::new(map.value.grid(text, line_of(&map), files)?);
    let mut lists = GoalLists::default();
    for (index, entry) in agents.into_iter().enumerate() {
        entry.others.refuse(text, entry.start.line)?;
        let lines = entry.lines(draft.grid());
        draft.push(entry.into_agent(index, lines[2], &mut lists)?, lines)?;
    }
    draft.check_names()?;
    Ok(draft)
}

impl AgentEntry {
    /// Those of its start, `via` cells and goal. A list's is that of its first cell that is not free.
    fn lines(&self, grid: &Grid) -> [usize; 3] {
        let is_misplaced = |place: &&Coordinates| !place.cell("").is_ok_and(|it| grid.is_free(it));
        let line = |list: &Option<Vec<Coordinates>>| {
            let list = list.as_ref()?;
            Some(list.iter().find(is_misplaced).or(list.first())?.line)
        };
        let goal =
            self.goal.flatten().map(|goal| goal.line).or_else(|| line(&self.potential_goals));
        [None, line(&self.via), goal].map(|line| line.unwrap_or(self.start.line))
    }

    fn into_agent(
        self,
        index: usize,
        goal_line: usize,
        lists: &mut GoalLists,
    ) -> Result<Agent, InputError> {
        let cells = |list: Option<Vec<Coordinates>>, what| -> Result<Option<Vec<Cell>>, _> {
            list.map(|list| list.iter().map(|place| place.cell(what)).collect()).transpose()
        };
        let start = self.start.cell("the start")?;
        let goal = self.goal.flatten().map(|goal| goal.cell("the goal")).transpose()?;
        let keys = GoalKeys {
            goal: self.goal.map(|_| goal),
            potential_goals: cells(self.potential_goals, "the goal")?.map(|it| lists.share(&it)),
            fixed: self.fixed.unwrap_or(false),
        };
        let goal = keys.resolve(start).map_err(|cause| {
            let name = self.name.clone().unwrap_or_else(|| index.to_string());
            InputError::at(goal_line, format!("agent {} {cause}", name.escape_debug()))
        })?;
        let via = cells(self.via, "the via cell")?.unwrap_or_default();
        Ok(Agent { name: self.name, start, via, goal })
    }
}
