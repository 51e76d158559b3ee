//! Saves a report in the format that a file's extension names.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::load::extension;
use super::{Destination, OutputError};
use crate::Report;
use crate::formats::plan::{agent_lines, step_lines, tracker};
use crate::formats::{Origin, json, yaml};
use crate::render::{Picture, Scene};

/// Fills a pipe in one write, and stays in the processor's cache.
const BUFFER_BYTES: usize = 64 << 10;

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
    fn of(path: &Path) -> Result<Self, OutputError> {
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

    /// Writes `report`, through a buffer of its own.
    pub fn write(self, report: &Report, origin: &Origin, mut out: impl Write) -> io::Result<()> {
        let mut buffered = BufWriter::with_capacity(BUFFER_BYTES, &mut out as &mut dyn Write);
        let out = &mut buffered;
        match (self, report.fleet_plan()) {
            (Self::Json, _) => json::write(report, out),
            (Self::Picture(picture), _) => picture.write(&Scene::new(report, &origin.title()), out),
            (_, None) => Err(io::Error::other("there is no fleet plan")),
            (Self::Yaml, Some((instance, plan))) => {
                yaml::write_schedule(instance, plan, origin.runtime, out)
            }
            (Self::Tracker, Some((_, plan))) => tracker::write(plan, origin, out),
            (Self::StepLines, Some((_, plan))) => step_lines::write(plan, out),
            (Self::AgentLines, Some((_, plan))) => agent_lines::write(plan, out),
        }?;
        buffered.flush()
    }
}

/// A file that a [`Report`] is to be saved in. Make it before the search, so that none is wasted on
/// a file that cannot be written.
#[derive(Clone, Debug)]
pub struct Output {
    destination: Destination,
    format: Format,
}

impl Output {
    /// Checks that `path` names a format, can be written and is none of `inputs`.
    pub fn new(path: impl AsRef<Path>, inputs: &[&Path]) -> Result<Self, OutputError> {
        Ok(Self {
            format: Format::of(path.as_ref())?,
            destination: Destination::new(path, inputs)?,
        })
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
