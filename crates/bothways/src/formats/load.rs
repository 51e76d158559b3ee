//! Finds the format of an instance's files and reads them.

use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::text::{parse_file, quote};
use super::{InputError, maze, movingai, read_file};
use crate::fleet::{Instance, Rules};

/// The files that a fleet instance came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The file of the board.
    pub map: PathBuf,
    /// The file of the agents, which may be the same.
    pub scenario: PathBuf,
}

/// Reads the first `agents` agents, or all, from a MovingAI map and its `scenario`, or from `file`
/// alone: a drawn maze, a libMultiRobotPlanning YAML file, or a scenario with its map beside it.
pub fn load_fleet(
    file: &Path,
    scenario: Option<&Path>,
    agents: Option<usize>,
    rules: Rules,
) -> Result<(Instance, Origin), InputError> {
    let (draft, origin) = load_draft(file, scenario, agents)?;
    let instance = draft.finish(agents, rules).map_err(|error| error.in_file(&origin.scenario))?;
    Ok((instance, origin))
}

pub(crate) fn load_draft(
    file: &Path,
    scenario: Option<&Path>,
    agents: Option<usize>,
) -> Result<(Draft, Origin), InputError> {
    let (map, scenario) = match scenario {
        Some(map) if extension(file) == "scen" => (Some(map), file),
        Some(scenario) => (Some(file), scenario),
        None => (None, file),
    };
    let text = read_file(scenario)?;
    let mut origin = Origin { map: map.unwrap_or(file).to_owned(), scenario: scenario.to_owned() };
    let mut read = || {
        if map.is_none() {
            if extension(file) != "scen" && !movingai::is_scenario(&text) {
                return self_contained(file, &text);
            }
            origin.map = map_beside(scenario, &text)?;
        }
        movingai::draft(parse_file(&origin.map, movingai::parse_map)?, &text, agents)
    };
    Ok((read().map_err(|error| error.in_file(scenario))?, origin))
}

/// Reads a file that holds both board and agents.
fn self_contained(_file: &Path, text: &str) -> Result<Draft, InputError> {
    if movingai::parse_map(text).is_ok() {
        return Err(InputError::new("a map holds no agents; give its scenario after it"));
    }
    maze::draft(text)
}

fn map_beside(scenario: &Path, text: &str) -> Result<PathBuf, InputError> {
    let (name, line) = movingai::map_name(text)?;
    // The folders in the name are those of the machine that wrote it.
    let map = scenario.with_file_name(name.rsplit(['/', '\\']).next().unwrap_or(name));
    if map.is_file() {
        return Ok(map);
    }
    Err(line.error(format!("the map {} is not beside the scenario; give its path", quote(name))))
}

/// The extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
