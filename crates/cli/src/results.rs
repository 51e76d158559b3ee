//! Where the result of `solve` or `hop` goes: files, and standard output.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use bothways::Report;
use bothways::files::{Format, Output};
use bothways::fleet::Dependencies;
use bothways::formats::Origin;

use crate::exit::{Exit, Failure, despite_closed_pipe, note};
use crate::summary;

#[derive(clap::Args)]
pub struct Results {
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Print the plan as boards, step by step, however long it is
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    show: bool,
    /// Save the result; repeatable. The extension picks the format: .json, .html, .svg, .gif, and
    /// for fleets .yaml (libMultiRobotPlanning), .csv (MAPF tracker), .txt (LaCAM), .paths (CBSH2-RTC),
    /// .metres.csv (waypoints on a ROS map), .deps.json (which move waits for which)
    #[arg(short, long, value_name = "OUT", help_heading = "Output")]
    output: Vec<PathBuf>,
    /// Print the time and the states of the search on standard error, and add them to the result
    #[arg(long, help_heading = "Output")]
    pub stats: bool,
}

impl Results {
    /// The output files, tried out so that no search is wasted on one that cannot be written.
    pub fn prepare(
        &self,
        inputs: &[&Path],
        threads: Option<NonZeroUsize>,
    ) -> Result<Vec<Output>, Failure> {
        self.output
            .iter()
            .map(|path| Ok(Output::new(path, inputs)?.with_threads(threads)))
            .collect()
    }

    /// Saves before it prints, since the reader of the output may leave early. A file that fails
    /// keeps nothing else from being written.
    pub fn deliver(
        &self,
        report: &Report,
        origin: &Origin,
        outputs: &[Output],
    ) -> Result<Exit, Failure> {
        let mut exit = Exit::from(report.status());
        for output in outputs {
            if output.format().needs_fleet_plan() && report.fleet_plan().is_none() {
                note(format!("{} was not written, as there is no plan", output.path().display()));
            } else if let Err(error) = output.save(report, origin) {
                exit = Failure::from(error).report();
            }
        }
        let has_order = outputs.iter().any(|output| output.format() == Format::Dependencies);
        if let Some((instance, plan)) = report.fleet_plan().filter(|_| has_order)
            && let Some(warning) = Dependencies::of(instance, plan).warning()
        {
            note(format!("warning: {warning}"));
        }
        let printed = self.print(report, origin);
        report.stats().inspect(|stats| note(stats.to_string()));
        despite_closed_pipe(printed, exit)
    }

    fn print(&self, report: &Report, origin: &Origin) -> io::Result<()> {
        if self.json {
            return Format::Json.write(report, origin, io::stdout().lock());
        }
        let mut out = BufWriter::new(io::stdout().lock());
        summary::write_verdict(report, &mut out)?;
        summary::write_kept(report, &mut out)?;
        if self.show || self.output.is_empty() {
            summary::write_plan(report, self.show, &mut out)?;
        }
        out.flush()
    }
}
