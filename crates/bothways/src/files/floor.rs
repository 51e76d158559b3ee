//! Reads a floor, in the format that its extension names.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use super::extension::extension;
use super::text::read_file;
use crate::formats::floor::{CellSize, Floor, Pixels, Shading, parse_sheet};
use crate::formats::yaml::RosMap;
use crate::formats::{InputError, movingai};

/// What an extension says of a file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Of any format, so that one that cannot be read is told from text.
    Image,
    Yaml,
    Table,
    Workbook,
    Other,
}

impl Kind {
    pub fn of(file: &Path) -> Self {
        match &*extension(file) {
            "png" | "pgm" | "pbm" | "ppm" | "pnm" | "bmp" | "jpg" | "jpeg" | "tif" | "tiff" => {
                Self::Image
            }
            "yaml" | "yml" => Self::Yaml,
            "csv" | "tsv" => Self::Table,
            "xlsx" | "xls" | "ods" => Self::Workbook,
            _ => Self::Other,
        }
    }
}

/// Reads a ROS map (`.yaml`), an image (`.png`, `.pgm`), a spreadsheet's grid (`.csv`, `.tsv`) or
/// else a MovingAI map. Without a `cell_size`, a pixel is a cell.
///
/// # Errors
///
/// If a file cannot be read, or is malformed or past a limit.
pub fn load_floor(
    file: impl AsRef<Path>,
    cell_size: Option<CellSize>,
) -> Result<Floor, InputError> {
    let file = file.as_ref();
    let mut floor = read_floor(file, cell_size).map_err(|error| error.in_file(file))?;
    floor.warnings = floor.warnings.into_iter().map(|warning| warning.in_file(file)).collect();
    Ok(floor)
}

fn read_floor(file: &Path, size: Option<CellSize>) -> Result<Floor, InputError> {
    let floor = match Kind::of(file) {
        Kind::Image => return Ok(read_image(file, Shading::default())?.cells(size)?.into()),
        Kind::Yaml => return read_ros_map(file, size),
        Kind::Table | Kind::Workbook => parse_sheet(&read_text(file)?)?,
        Kind::Other => movingai::parse_map(&read_file(file)?)?.into(),
    };
    match size {
        None => Ok(floor),
        Some(_) if floor.grid.has_lanes() => {
            Err(InputError::new("a floor with lanes takes no cell size"))
        }
        Some(_) => Ok(Floor { grid: Pixels::of(&floor.grid).cells(size)?, ..floor }),
    }
}

fn read_ros_map(file: &Path, size: Option<CellSize>) -> Result<Floor, InputError> {
    let text = read_file(file)?;
    if !RosMap::is_in(&text) {
        return Err(InputError::new("expected a ROS map, with `image`, `resolution` and `origin`"));
    }
    RosMap::floor(&text, size, |name, shading| {
        // ROS often saves the image's full path on the robot, which a copy of the two files lacks.
        let [named, beside] = [name, movingai::file_name(name)].map(|it| file.with_file_name(it));
        read_image(if !named.exists() && beside.exists() { &beside } else { &named }, shading)
    })
}

fn read_image(file: &Path, shading: Shading) -> Result<Pixels, InputError> {
    let opened = File::open(file).map_err(InputError::new);
    opened.and_then(|image| shading.read(BufReader::new(image))).map_err(|it| it.in_file(file))
}

/// Like [`read_file`], with a plain message for a spreadsheet's own format.
pub(super) fn read_text(file: &Path) -> Result<String, InputError> {
    if Kind::of(file) == Kind::Workbook {
        return Err(InputError::new("save the sheet as CSV first").in_file(file));
    }
    read_file(file)
}
