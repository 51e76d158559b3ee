//! Reads files, in whichever format they turn out to have.

use std::path::{Path, PathBuf};

use super::read_file;
use crate::fleet::{Instance, Plan, Rules};
use crate::formats::{Draft, InputError, Origin, hop, json, maze, movingai, plan, yaml};
use crate::hop::Puzzle;
use crate::{Claim, Grid};

/// Reads the first `agents` agents, or all, of a fleet instance.
///
/// With a MovingAI `scenario`, `file` is its map or a folder that holds it. Alone, `file` is a drawn
/// maze, a libMultiRobotPlanning YAML file, or a scenario with its map beside it.
pub fn load_fleet(
    file: impl AsRef<Path>,
    scenario: Option<&Path>,
    agents: Option<usize>,
    rules: Rules,
) -> Result<(Instance, Origin), InputError> {
    let file = file.as_ref();
    let (map, scenario) = match scenario {
        // People give the two in either order.
        Some(map) if extension(file) == "scen" => (Some(map), file),
        Some(scenario) => (Some(file), scenario),
        None => (None, file),
    };
    parse_file(scenario, |text| {
        let origin = |map| Origin { map, ..Origin::of_file(scenario) };
        let map = match map {
            Some(folder) if folder.is_dir() => map_in(folder, text)?,
            Some(map) => map.to_owned(),
            None if extension(file) == "scen" || movingai::is_scenario(text) => {
                map_in(file.parent().unwrap_or(file), text)?
            }
            None => {
                let instance = self_contained(file, text)?.finish(agents, rules)?;
                return Ok((instance, origin(file.to_owned())));
            }
        };
        Ok((movingai::parse_scenario(load_map(&map)?, text, agents, rules)?, origin(map)))
    })
}

/// Reads a MovingAI map.
pub fn load_map(file: impl AsRef<Path>) -> Result<Grid, InputError> {
    parse_file(file.as_ref(), movingai::parse_map)
}

/// Reads a hop file.
pub fn load_hop(file: impl AsRef<Path>, rules: crate::hop::Rules) -> Result<Puzzle, InputError> {
    parse_file(file.as_ref(), |text| hop::parse(text, rules))
}

/// Reads a JSON result.
pub fn load_result(file: impl AsRef<Path>) -> Result<Claim, InputError> {
    parse_file(file.as_ref(), json::parse)
}

/// Reads a plan for `instance` in any of the [plan formats](plan).
pub fn load_plan(
    file: impl AsRef<Path>,
    instance: &Instance,
    origin: &Origin,
) -> Result<Plan, InputError> {
    parse_file(file.as_ref(), |text| plan::parse(text, instance, origin))
}

/// Reads a file with `parse`, and names the file in any error.
fn parse_file<T>(
    file: &Path,
    parse: impl FnOnce(&str) -> Result<T, InputError>,
) -> Result<T, InputError> {
    parse(&read_file(file)?).map_err(|error| error.in_file(file))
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
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
