//! Saves a problem, rather than its result.

use std::io;
use std::path::Path;

use super::extension::{extension, must_be};
use super::{Destination, OutputError};
use crate::fleet::Instance;
use crate::formats::{hop, maze, movingai, yaml};
use crate::hop::Puzzle;

/// Saves an instance as libMultiRobotPlanning `.yaml`, as a drawn maze in `.txt`, or half of it as
/// a MovingAI `.map` or `.scen`. A scenario names the map that has its own stem.
///
/// # Errors
///
/// If the extension names no format that can hold it, or the file cannot be written.
pub fn save_fleet(instance: &Instance, path: impl AsRef<Path>) -> Result<(), OutputError> {
    let path = path.as_ref();
    let map = path.with_extension("map");
    let map_name = map.file_name().unwrap_or_default().to_string_lossy();
    save(path, &[&extension(path)], |text| match &*extension(path) {
        "yaml" | "yml" => yaml::write_instance(instance, text),
        "txt" => maze::write(instance, text),
        "map" => movingai::write_map(instance.grid(), text),
        "scen" => movingai::write_scenario(instance, &map_name, text),
        _ => Err(io::Error::other(must_be(["yaml", "yml", "txt", "map", "scen"]))),
    })
}

/// Saves a hop file, as `.txt`, `.hop` or with no extension.
///
/// # Errors
///
/// If the extension names no format that can hold it, or the file cannot be written.
pub fn save_hop(puzzle: &Puzzle, path: impl AsRef<Path>) -> Result<(), OutputError> {
    save(path.as_ref(), &["hop"], |text| hop::write(puzzle, text))
}

/// Writes to memory first, where the only failure is a problem that does not fit the format.
fn save(
    path: &Path,
    extensions: &[&str],
    fill: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
) -> Result<(), OutputError> {
    let mut text = Vec::new();
    fill(&mut text).map_err(|cause| OutputError::refused(path, cause))?;
    Destination::for_text(path, &[], extensions)?.write(|out| out.write_all(&text))
}
