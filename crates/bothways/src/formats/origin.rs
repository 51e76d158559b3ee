//! What some plan formats record beside the plan.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::floor::Floor;
use super::{Frame, InputError};

/// Where a fleet's result came from, for the plan formats that record it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The file of the board.
    pub map: PathBuf,
    /// The file of the agents, which may be the same.
    pub scenario: PathBuf,
    /// Whether that is a MovingAI scenario, whose first few agents are an instance too.
    pub is_benchmark: bool,
    /// Where the cells lie in metres, if the board is a ROS map.
    pub frame: Option<Frame>,
    /// How long the plan took to find. It is zero until the caller sets it.
    pub runtime: Duration,
    /// What looks amiss in the files, though they could be read. Show these to the user.
    pub warnings: Vec<InputError>,
}

impl Origin {
    /// That of a hop puzzle or a saved result.
    pub fn of_file(file: &Path) -> Self {
        Self { scenario: file.to_owned(), ..Self::default() }
    }

    /// The same, for agents on the `floor` that was read from `file`.
    #[must_use]
    pub fn on_floor(self, file: &Path, floor: &Floor) -> Self {
        Self { map: file.to_owned(), frame: floor.frame, warnings: floor.warnings.clone(), ..self }
    }

    /// The files that were read, which an output must not overwrite.
    pub fn files(&self) -> [&Path; 2] {
        [&self.map, &self.scenario]
    }

    /// What a picture is headed with: the name of the file, without its folders.
    pub fn title(&self) -> String {
        self.scenario.file_name().map_or("Plan".into(), |name| name.to_string_lossy().into())
    }
}
