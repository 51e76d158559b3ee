//! The readers and writers, through the public API.

mod bad_input;
mod claims;
mod files;
mod floors;
mod jobs;
mod other_tools;
mod robots;
mod round_trips;
mod saved_forms;

use std::io;

use bothways::Report;
use bothways::files::Format;
use bothways::fleet::{Instance, Plan, Rules};
use bothways::formats::{self, InputError, Origin, maze};

/// What a writer writes.
fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn written_as(format: Format, report: &Report) -> String {
    written(|out| format.write(report, &Origin::default(), out))
}

/// Two agents on a board that is wider than high, so that swapped coordinates show.
fn crossing() -> Instance {
    maze::parse("a.Ab\n#.#B", Rules::default()).unwrap()
}

fn read_plan(text: &str) -> Result<Plan, InputError> {
    formats::plan::parse(text, &crossing(), &Origin::default())
}

fn plan(paths: &[&[(u32, u32)]]) -> Plan {
    Plan::new(paths.iter().map(|path| path.iter().map(|&cell| cell.into()).collect()).collect())
}
