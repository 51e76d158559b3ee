//! Reads a fleet instance from one file or two, in whichever formats they turn out to have.

use std::path::{Path, PathBuf};

use bothways_search::Budget;

use super::extension::extension;
use super::floor::{Kind, load_floor, read_text};
use crate::Limits;
use crate::fleet::{Instance, Rules};
use crate::formats::floor::CellSize;
use crate::formats::yaml::RosMap;
use crate::formats::{InputError, Origin, Remedy, maze, movingai, robots, yaml};

/// Reads the first `agents` agents, or all, of a fleet instance. A [`Loader`] has further settings.
///
/// With a `scenario`, which is a MovingAI scenario or a [table of robots](robots), `file` is its
/// [floor](load_floor) or a folder that holds its map. Alone, `file` is a drawn maze, a YAML
/// instance, or a scenario with its map beside it.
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
    Loader { agents, rules, ..Loader::default() }.load(file, scenario)
}

/// How to read a fleet instance. Start from the default, and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Loader {
    /// How many of the first agents to take; `None` for all.
    pub agents: Option<usize>,
    /// How they move.
    pub rules: Rules,
    /// For a floor in a file of its own. It overrides that of a YAML instance.
    pub cell_size: Option<CellSize>,
    /// Its time and cancellation hold for YAML, of which a large file takes seconds to read.
    pub limits: Limits,
}

impl Loader {
    /// Reads the files that [`load_fleet`] does.
    ///
    /// # Errors
    ///
    /// As for [`load_fleet`]; or one with a [`stop`](InputError::stop), if a limit came first.
    pub fn load(
        &self,
        file: impl AsRef<Path>,
        scenario: Option<&Path>,
    ) -> Result<(Instance, Origin), InputError> {
        let file = file.as_ref();
        let (floor, agents) = match scenario {
            // People give the two in either order.
            Some(floor) if is_swapped(file, floor) => (Some(floor), file),
            Some(agents) => (Some(file), agents),
            None => (None, file),
        };
        self.read(floor, agents).map_err(|error| error.in_file(agents))
    }

    fn read(&self, floor: Option<&Path>, file: &Path) -> Result<(Instance, Origin), InputError> {
        let budget = Budget::start(&self.limits);
        if Kind::of(file) == Kind::Image {
            return Err(no_agents());
        }
        let text = &read_text(file)?;
        let is_scenario = extension(file) == "scen" || movingai::is_scenario(text);
        let map = match floor {
            Some(folder) if folder.is_dir() => map_in(folder, text)?,
            Some(map) => map.to_owned(),
            None if is_scenario => map_in(file.parent().unwrap_or(file), text)?,
            None => return self.alone(file, text, &budget),
        };
        let floor = load_floor(&map, self.cell_size)?;
        let mut origin = Origin::of_file(file).on_floor(&map, &floor);
        if !is_scenario && (Kind::of(file) == Kind::Table || text.contains([',', ';'])) {
            return Ok((robots::parse(floor, text, self.agents, self.rules)?, origin));
        }
        origin.is_benchmark = true;
        origin.warnings.extend(other_map(&map, text).map(|warning| warning.in_file(file)));
        Ok((movingai::parse_scenario(floor.grid, text, self.agents, self.rules)?, origin))
    }

    /// Reads a file that holds the agents, and holds or names the board.
    fn alone(
        &self,
        file: &Path,
        text: &str,
        budget: &Budget,
    ) -> Result<(Instance, Origin), InputError> {
        let mut origin = Origin { map: file.to_owned(), ..Origin::of_file(file) };
        // No maze has a colon, every YAML instance has agents, and only a result has a status.
        let is_yaml = text.contains(':') && text.contains("agents") && !text.contains("\"status\"");
        let draft = match Kind::of(file) {
            Kind::Table => {
                let cause = "a table holds a floor or its agents, not both; give the floor, then the agents";
                Err(InputError::new(cause).mended_by(Remedy::Agents))
            }
            _ if movingai::is_map(text) || RosMap::is_in(text) => Err(no_agents()),
            kind if kind == Kind::Yaml || is_yaml => {
                let mut load = |name: &str, cell_size| {
                    let map = file.with_file_name(name);
                    let floor = load_floor(&map, self.cell_size.or(cell_size))?;
                    origin = Origin::of_file(file).on_floor(&map, &floor);
                    Ok(floor.grid)
                };
                yaml::draft(text, &mut load, budget)
            }
            _ if extension(file) == "json" => {
                Err(InputError::new("expected an instance, but JSON is the format of results"))
            }
            _ => maze::draft(text),
        }?;
        if self.cell_size.is_some() && origin.map == file {
            return Err(InputError::new("a cell size is only for a floor in a file of its own"));
        }
        Ok((draft.finish(self.agents, self.rules)?, origin))
    }
}

/// Whether the extensions show that the agents were given before their floor.
fn is_swapped(first: &Path, second: &Path) -> bool {
    let is_floor =
        extension(second) == "map" || matches!(Kind::of(second), Kind::Image | Kind::Yaml);
    extension(first) == "scen" || (Kind::of(first) == Kind::Table && is_floor)
}

fn no_agents() -> InputError {
    InputError::new("a map holds no agents; give its scenario, or a table of robots, after it")
        .mended_by(Remedy::Agents)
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
