//! Reads files, in whichever format they turn out to have.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::draft::Draft;
use super::text::parse_file;
use super::{InputError, hop, json, maze, movingai, plan, read_file, yaml};
use crate::Claim;
use crate::fleet::{Instance, Plan, Rules};
use crate::hop::Puzzle;

/// Where a fleet's result came from, for the plan formats that record it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The file of the board.
    pub map: PathBuf,
    /// The file of the agents, which may be the same.
    pub scenario: PathBuf,
    /// How long the plan took to find. It is zero until the caller sets it.
    pub runtime: Duration,
}

impl Origin {
    /// That of a hop puzzle or a saved result.
    pub fn of_file(file: &Path) -> Self {
        Self { scenario: file.to_owned(), ..Self::default() }
    }

    /// What a picture is headed with: the name of the file, without its folders.
    pub fn title(&self) -> String {
        self.scenario.file_name().map_or("Plan".into(), |name| name.to_string_lossy().into())
    }
}

/// Reads the first `agents` agents, or all, of a fleet instance.
///
/// With a MovingAI `scenario`, `file` is its map or a folder that holds it. Alone, `file` is a drawn
/// maze, a libMultiRobotPlanning YAML file, or a scenario with its map beside it.
pub fn load_fleet(
    file: &Path,
    scenario: Option<&Path>,
    agents: Option<usize>,
    rules: Rules,
) -> Result<(Instance, Origin), InputError> {
    let (map, scenario) = match scenario {
        Some(map) if extension(file) == "scen" => (Some(map), file),
        Some(scenario) => (Some(file), scenario),
        None => (None, file),
    };
    let text = read_file(scenario)?;
    let read = || {
        let map = match map {
            Some(folder) if folder.is_dir() => map_in(folder, &text)?,
            Some(map) => map.to_owned(),
            None if extension(file) == "scen" || movingai::is_scenario(&text) => {
                map_in(file.parent().unwrap_or(file), &text)?
            }
            None => {
                return Ok((self_contained(file, &text)?.finish(agents, rules)?, file.to_owned()));
            }
        };
        let grid = parse_file(&map, movingai::parse_map)?;
        Ok((movingai::parse_scenario(grid, &text, agents, rules)?, map))
    };
    let (instance, map) = read().map_err(|error: InputError| error.in_file(scenario))?;
    Ok((instance, Origin { map, scenario: scenario.to_owned(), runtime: Duration::ZERO }))
}

/// Reads a hop file.
pub fn load_hop(file: &Path, rules: crate::hop::Rules) -> Result<Puzzle, InputError> {
    parse_file(file, |text| hop::parse(text, rules))
}

/// Reads a JSON result.
pub fn load_result(file: &Path) -> Result<Claim, InputError> {
    parse_file(file, json::parse)
}

/// Reads a plan for `instance` in any of the [plan formats](plan).
pub fn load_plan(file: &Path, instance: &Instance, origin: &Origin) -> Result<Plan, InputError> {
    parse_file(file, |text| plan::parse(text, instance, origin))
}

/// Reads a file that holds both board and agents.
fn self_contained(file: &Path, text: &str) -> Result<Draft, InputError> {
    let extension = extension(file);
    // No maze has a colon, and every YAML instance names its dimensions.
    if matches!(&*extension, "yaml" | "yml") || (text.contains(':') && text.contains("dimensions"))
    {
        yaml::draft(text)
    } else if movingai::is_map(text) {
        Err(InputError::new("a map holds no agents; give its scenario after it"))
    } else if extension == "json" {
        Err(InputError::new(
            "expected an instance; `bothways check` and `view` take a result alone",
        ))
    } else {
        maze::draft(text)
    }
}

/// The file in `folder` of the map that a scenario names.
fn map_in(folder: &Path, scenario: &str) -> Result<PathBuf, InputError> {
    let (name, line) = movingai::map_name(scenario)?;
    // The folders in the name are those of the machine that wrote it.
    let map = folder.join(name.rsplit(['/', '\\']).next().unwrap_or(name));
    if map.is_file() {
        return Ok(map);
    }
    Err(line.error(format!("its map {map:?} does not exist; give the map's path too")))
}

/// The extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
