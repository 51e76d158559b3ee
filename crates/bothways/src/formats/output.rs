//! Saves a report in the format that a file's extension names.

use std::io::{self, Write};
use std::path::Path;

use super::load::extension;
use super::plan::{agent_lines, step_lines, tracker};
use super::{Destination, Origin, OutputError, json, yaml};
use crate::Report;
use crate::render::{Picture, Scene};

/// A format in which a [`Report`] can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The JSON result.
    Json,
    /// A libMultiRobotPlanning schedule.
    Yaml,
    /// A row for the MAPF tracker.
    Tracker,
    /// LaCAM's step lines.
    StepLines,
    /// CBSH2-RTC's agent lines.
    AgentLines,
    /// The viewer, a still or an animation.
    Picture(Picture),
}

const EXTENSIONS: &[(&str, Format)] = &[
    ("json", Format::Json),
    ("html", Format::Picture(Picture::Html)),
    ("svg", Format::Picture(Picture::Svg)),
    ("gif", Format::Picture(Picture::Gif)),
    ("yaml", Format::Yaml),
    ("yml", Format::Yaml),
    ("csv", Format::Tracker),
    ("txt", Format::StepLines),
    ("paths", Format::AgentLines),
];

impl Format {
    /// The format that the extension of `path` names, in any letter case.
    pub fn of(path: &Path) -> Result<Self, OutputError> {
        let given = extension(path);
        let found = EXTENSIONS.iter().find(|(known, _)| *known == given);
        found.map(|&(_, format)| format).ok_or_else(|| {
            let known: Vec<_> = EXTENSIONS.iter().map(|(known, _)| *known).collect();
            let cause = format!("the extension must be one of .{}", known.join(", ."));
            OutputError::refused(path, cause)
        })
    }

    /// Whether it holds a fleet's plan and nothing else, so that a hop puzzle or a result without
    /// a plan cannot be written in it.
    pub fn needs_fleet_plan(self) -> bool {
        matches!(self, Self::Yaml | Self::Tracker | Self::StepLines | Self::AgentLines)
    }

    /// Writes `report`.
    pub fn write(self, report: &Report, origin: &Origin, out: impl Write) -> io::Result<()> {
        let fleet = || report.fleet_plan().ok_or(io::Error::other("there is no fleet plan"));
        match self {
            Self::Json => json::write(report, out),
            Self::Yaml => yaml::write_schedule(fleet()?.0, fleet()?.1, origin.runtime, out),
            Self::Tracker => tracker::write(fleet()?.1, origin, out),
            Self::StepLines => step_lines::write(fleet()?.1, out),
            Self::AgentLines => agent_lines::write(fleet()?.1, out),
            Self::Picture(picture) => picture.write(&Scene::new(report, &origin.title()), out),
        }
    }
}

/// A file that a [`Report`] is to be saved in.
///
/// ```no_run
/// # use std::path::Path;
/// # use bothways::formats::{Origin, Output};
/// # fn save(report: &bothways::Report) -> Result<(), bothways::formats::OutputError> {
/// Output::new(Path::new("plan.json"), &["maze.txt"])?.save(report, &Origin::default())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Output {
    destination: Destination,
    format: Format,
}

impl Output {
    /// Checks that `path` names a format, can be written and is none of `inputs`.
    pub fn new(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<Self, OutputError> {
        Ok(Self { format: Format::of(path)?, destination: Destination::new(path, inputs)? })
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        self.destination.path()
    }

    /// The format that its extension names.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Replaces the file with `report`, in one step.
    pub fn save(&self, report: &Report, origin: &Origin) -> Result<(), OutputError> {
        self.destination.write(|out| self.format.write(report, origin, out))
    }

    /// Like [`save`](Self::save), for the scene of an invalid plan, which only a picture can hold.
    pub fn draw(&self, scene: &Scene) -> Result<(), OutputError> {
        let Format::Picture(picture) = self.format else {
            return Err(OutputError::refused(self.path(), "use .html, .svg or .gif for this plan"));
        };
        self.destination.write(|out| picture.write(scene, out))
    }
}
