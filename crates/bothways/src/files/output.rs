//! Saves a report in the format that a file's extension names.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use bothways_search::thread_pool;

use super::extension::must_be;
use super::{Destination, OutputError};
use crate::Report;
use crate::fleet::{Dependencies, Instance};
use crate::formats::plan::{agent_lines, metres, step_lines, tracker};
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
    /// A table of waypoints in metres, for a ROS map.
    Metres,
    /// The [`Dependencies`] of a fleet's moves, in JSON.
    Dependencies,
    /// The viewer, a still or an animation.
    Picture(Picture),
}

/// The first that fits is taken.
const EXTENSIONS: &[(&str, Format)] = &[
    ("deps.json", Format::Dependencies),
    ("json", Format::Json),
    ("html", Format::Picture(Picture::Html)),
    ("svg", Format::Picture(Picture::Svg)),
    ("gif", Format::Picture(Picture::Gif)),
    ("yaml", Format::Yaml),
    ("yml", Format::Yaml),
    ("metres.csv", Format::Metres),
    ("meters.csv", Format::Metres),
    ("csv", Format::Tracker),
    ("txt", Format::StepLines),
    ("paths", Format::AgentLines),
];

impl Format {
    /// The format that the extension of `path` names, in any letter case.
    fn of(path: &Path) -> Result<Self, OutputError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let found = EXTENSIONS.iter().find(|(known, _)| name.ends_with(&format!(".{known}")));
        let refused = || OutputError::refused(path, must_be(EXTENSIONS.iter().map(|it| it.0)));
        found.map(|&(_, format)| format).ok_or_else(refused)
    }

    /// Whether it holds a fleet's plan and nothing else, so that a hop puzzle or a result without
    /// a plan cannot be written in it.
    pub fn needs_fleet_plan(self) -> bool {
        !matches!(self, Self::Json | Self::Picture(_))
    }

    /// Why it can hold no plan for `instance`, if that is so.
    fn objection(self, instance: &Instance, origin: &Origin) -> Option<&'static str> {
        match self {
            Self::Tracker if !instance.is_plain() => {
                Some("the MAPF tracker's format cannot hold lanes or jobs")
            }
            Self::Metres if origin.frame.is_none() => Some("only a ROS map gives metres"),
            _ => None,
        }
    }

    /// Writes `report`, through a buffer of its own.
    ///
    /// # Errors
    ///
    /// If `out` fails, if the format [needs a fleet plan](Self::needs_fleet_plan) and there is none,
    /// or if it [cannot hold](Output::admit) this one.
    pub fn write(self, report: &Report, origin: &Origin, mut out: impl Write) -> io::Result<()> {
        let mut buffered = BufWriter::with_capacity(BUFFER_BYTES, &mut out as &mut dyn Write);
        let out = &mut buffered;
        match self {
            Self::Json => json::write(report, out),
            Self::Picture(picture) => picture.write(&Scene::new(report, &origin.title()), out),
            _ => self.write_plan(report, origin, out),
        }?;
        buffered.flush()
    }

    fn write_plan(self, report: &Report, origin: &Origin, out: &mut impl Write) -> io::Result<()> {
        let (Report::Fleet(_, solution), Some((instance, plan))) = (report, report.fleet_plan())
        else {
            return Err(io::Error::other("there is no fleet plan"));
        };
        if let Some(cause) = self.objection(instance, origin) {
            return Err(io::Error::other(cause));
        }
        match (self, &origin.frame) {
            (Self::Yaml, _) => yaml::write_schedule(instance, plan, origin.runtime, out),
            (Self::Tracker, _) => tracker::write(instance, solution, plan, origin, out),
            (Self::StepLines, _) => step_lines::write(plan, out),
            (Self::AgentLines, _) => agent_lines::write(plan, out),
            (Self::Dependencies, _) => {
                json::write_dependencies(instance, &Dependencies::of(instance, plan), out)
            }
            (Self::Metres, Some(frame)) => metres::write(instance, plan, frame, out),
            (Self::Metres | Self::Json | Self::Picture(_), _) => {
                unreachable!("it holds no bare plan")
            }
        }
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

    /// Checks that the format can hold a plan for `instance`.
    ///
    /// # Errors
    ///
    /// For lanes or jobs in the tracker's format, and for metres without a ROS map.
    pub fn admit(&self, instance: &Instance, origin: &Origin) -> Result<(), OutputError> {
        let objection = self.format.objection(instance, origin);
        objection.map_or(Ok(()), |cause| Err(OutputError::refused(self.path(), cause)))
    }

    /// Replaces the file with `report`, in one step.
    ///
    /// # Errors
    ///
    /// As for [`Format::write`]. The old file is then left whole.
    pub fn save(&self, report: &Report, origin: &Origin) -> Result<(), OutputError> {
        report.fleet_plan().map_or(Ok(()), |(instance, _)| self.admit(instance, origin))?;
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
