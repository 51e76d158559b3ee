//! Saves a report in the format that a file's extension names.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use bothways_search::thread_pool;

use super::extension::{extension, must_be};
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
        let refused = || OutputError::refused(path, must_be(EXTENSIONS.iter().map(|it| it.0)));
        found.map(|&(_, format)| format).ok_or_else(refused)
    }

    /// Whether it holds a fleet's plan and nothing else, so that a hop puzzle or a result without
    /// a plan cannot be written in it.
    pub fn needs_fleet_plan(self) -> bool {
        matches!(self, Self::Yaml | Self::Tracker | Self::StepLines | Self::AgentLines)
    }

    /// Writes `report`, through a buffer of its own.
    ///
    /// # Errors
    ///
    /// If `out` fails, or the format [needs a fleet plan](Self::needs_fleet_plan) and there is none.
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
    threads: Option<NonZeroUsize>,
}

impl Output {
    /// Checks that `path` names a format, can be written and is none of `inputs`.
    ///
    /// # Errors
    ///
    /// If any of those does not hold.
    pub fn new(path: impl AsRef<Path>, inputs: &[&Path]) -> Result<Self, OutputError> {
        Ok(Self {
            format: Format::of(path.as_ref())?,
            destination: Destination::new(path, inputs)?,
            threads: None,
        })
    }

    /// Draws a GIF on at most so many threads, rather than on one per core.
    #[must_use]
    pub fn with_threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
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
    ///
    /// # Errors
    ///
    /// As for [`Format::write`]. The old file is then left whole.
    pub fn save(&self, report: &Report, origin: &Origin) -> Result<(), OutputError> {
        let save = || self.destination.write(|out| self.format.write(report, origin, out));
        let is_bound = self.threads.is_some() && self.format == Format::Picture(Picture::Gif);
        match is_bound.then(|| thread_pool(self.threads)).flatten() {
            Some(pool) => pool.install(save),
            None => save(),
        }
    }

    /// Like [`save`](Self::save), for the scene of an invalid plan, which only a picture can hold.
    pub fn draw(&self, scene: &Scene) -> Result<(), OutputError> {
        let Format::Picture(picture) = self.format else {
            return Err(OutputError::refused(self.path(), "use .html, .svg or .gif for this plan"));
        };
        self.destination.write(|out| picture.write(scene, out))
    }
}

impl Report {
    /// Saves it in the format that the extension of `path` names. Use an [`Output`] to head a
    /// picture, or label a row for the tracker, with the files that it came from.
    ///
    /// # Errors
    ///
    /// If the extension names no format, the format cannot hold this report, or the file cannot be
    /// written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), OutputError> {
        Output::new(path, &[])?.save(self, &Origin::default())
    }
}
