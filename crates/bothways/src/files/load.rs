//! Reads the files that are not a fleet's instance.

use std::path::Path;

use super::text::{read_file, read_plan_file};
use crate::fleet::{Initial, Instance, Plan};
use crate::formats::{InputError, Origin, hop, json, movingai, plan};
use crate::hop::Puzzle;
use crate::{Claim, Grid};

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
