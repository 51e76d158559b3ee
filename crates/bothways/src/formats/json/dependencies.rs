//! The order of a plan's moves, for the program that drives the robots.

use std::io::{self, Write};

use serde::Serialize;

use super::write::Json;
use crate::Cell;
use crate::fleet::{Action, Dependencies, Instance};

#[derive(Serialize)]
struct Entry<'a> {
    name: String,
    start: Cell,
    moves: &'a [Action],
}

/// Writes the dependencies of a plan for `instance`, with an agent a line.
///
/// # Errors
///
/// If `out` fails.
pub fn write_dependencies(
    instance: &Instance,
    order: &Dependencies,
    mut out: impl Write,
) -> io::Result<()> {
    out.write_all(b"{\n\"kind\": \"dependencies\"")?;
    let mut json = Json { out };
    json.field("warning", order.warning())?;
    json.field("rings", &order.rings)?;
    json.list("agents", order.moves.iter().enumerate(), |(agent, moves), out| {
        let (name, start) = (instance.name(agent), instance.agents()[agent].start);
        Ok(serde_json::to_writer(out, &Entry { name, start, moves })?)
    })?;
    json.out.write_all(b"\n}\n")
}
