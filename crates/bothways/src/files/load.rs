//! Reads files, in whichever format they turn out to have.

use std::path::{Path, PathBuf};

use bothways_search::Budget;

use super::extension::extension;
use super::text::{read_file, read_plan_file};
use crate::fleet::{Initial, Instance, Plan, Rules};
use crate::formats::{Draft, InputError, Origin, hop, json, maze, movingai, plan, yaml};
use crate::hop::Puzzle;
use crate::{Claim, Grid, Limits};

/// Reads the first `agents` agents, or all, of a fleet instance.
///
/// With a MovingAI `scenario`, `file` is its map or a folder that holds it. Alone, `file` is a drawn
/// maze, a libMultiRobotPlanning YAML file, or a scenario with its map beside it.
///
/// # Errors
///
/// If a file cannot be read, is malformed or past a limit, or its agents do not fit its board.
pub fn load_fleet(
    file: impl AsRef<Path>,
    scenario: Option<&Path>,
    agents: Option<usize>,
    rules: Rules,
) -> Result<(Instance, Origin), InputError> {
    load_fleet_within(file, scenario, agents, rules, &Limits::default())
}

/// Like [`load_fleet`], within the time and cancellation of `limits`. A large YAML file takes
/// seconds to read.
///
/// # Errors
///
/// As for [`load_fleet`]; or one with a [`stop`](InputError::stop), if a limit came first.
pub fn load_fleet_within(
    file: impl AsRef<Path>,
    scenario: Option<&Path>,
    agents: Option<usize>,
    rules: Rules,
    limits: &Limits,
) -> Result<(Instance, Origin), InputError> {
    let (file, budget) = (file.as_ref(), &Budget::start(limits));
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
                let (draft, map) = self_contained(file, text, budget)?;
                return Ok((draft.finish(agents, rules)?, origin(map)));
            }
        };
        let instance = movingai::parse_scenario(load_map(&map)?, text, agents, rules)?;
        let warnings = Vec::from_iter(other_map(&map, text).map(|it| it.in_file(scenario)));
        Ok((instance, Origin { warnings, is_benchmark: true, ..origin(map) }))
    })
}

/// Reads a MovingAI map.
///
/// # Errors
///
/// If the file cannot be read, or is malformed or past a limit.
pub fn load_map(file: impl AsRef<Path>) -> Result<Grid, InputError> {
    parse_file(file.as_ref(), movingai::parse_map)
}

/// Reads a hop file.
///
/// # Errors
///
/// If the file cannot be read, or is malformed or past a limit.
pub fn load_hop(file: impl AsRef<Path>, rules: crate::hop::Rules) -> Result<Puzzle, InputError> {
    parse_file(file.as_ref(), |text| hop::parse(text, rules))
}

/// Reads a JSON result.
///
/// # Errors
///
/// If the file cannot be read, or is malformed or past a limit.
pub fn load_result(file: impl AsRef<Path>) -> Result<Claim, InputError> {
    json::parse(&read_plan_file(file.as_ref())?).map_err(|error| error.in_file(file))
}

/// Reads a plan for `instance` in any of the [plan formats](plan).
///
/// # Errors
///
/// If the file cannot be read, or is malformed or past a limit.
pub fn load_plan(
    file: impl AsRef<Path>,
    instance: &Instance,
    origin: &Origin,
) -> Result<Plan, InputError> {
    plan::parse(&read_plan_file(file.as_ref())?, instance, origin).map_err(|it| it.in_file(file))
}

/// Reads an earlier plan in any of the [plan formats](plan), for [`replan`](crate::fleet::replan).
///
/// # Errors
///
/// If the file cannot be read, is malformed or past a limit, or holds no paths.
pub fn load_initial(
    file: impl AsRef<Path>,
    instance: &Instance,
    origin: &Origin,
) -> Result<Initial, InputError> {
    let text = read_plan_file(file.as_ref())?;
    plan::parse_initial(&text, instance, origin).map_err(|error| error.in_file(file))
}

/// Reads a file with `parse`, and names the file in any error.
fn parse_file<T>(
    file: &Path,
    parse: impl FnOnce(&str) -> Result<T, InputError>,
) -> Result<T, InputError> {
    parse(&read_file(file)?).map_err(|error| error.in_file(file))
}

/// Reads a file that holds the agents, and holds or names the board. Returns the board's file too.
fn self_contained(
    file: &Path,
    text: &str,
    budget: &Budget,
) -> Result<(Draft, PathBuf), InputError> {
    let (extension, mut map) = (extension(file), file.to_owned());
    // No maze has a colon, every YAML instance has agents, and only a result has a status.
    let is_yaml = text.contains(':') && text.contains("agents") && !text.contains("\"status\"");
    let draft = if matches!(&*extension, "yaml" | "yml") || is_yaml {
        let mut load = |name: &str| {
            map = file.with_file_name(name);
            load_map(&map)
        };
        yaml::draft(text, &mut load, budget)
    } else if movingai::is_map(text) {
        Err(InputError::new("a map holds no agents; give its scenario after it"))
    } else if extension == "json" {
        Err(InputError::new("expected an instance, but JSON is the format of results"))
    } else {
        maze::draft(text)
    }?;
    Ok((draft, map))
}

/// The file in `folder` of the map that a scenario names.
fn map_in(folder: &Path, scenario: &str) -> Result<PathBuf, InputError> {
    let (name, line) = movingai::map_name(scenario)?;
    let map = folder.join(name);
    if map.is_file() {
        return Ok(map);
    }
    Err(line.error(format!("its map {map:?} does not exist; give the map's path too")))
}

/// A warning, if a scenario names another map than the one `given`. It is no error, as people
/// rename and edit maps.
fn other_map(given: &Path, scenario: &str) -> Option<InputError> {
    let (name, line) = movingai::map_name(scenario).ok()?;
    let is_same = Path::new(name).file_stem()?.eq_ignore_ascii_case(given.file_stem()?);
    (!is_same).then(|| line.error(format!("the scenario is for the map {name:?}, not {given:?}")))
}
