//! The YAML file of a ROS occupancy map, with the meanings that `nav2_map_server` gives its keys.

use bothways_search::Budget;
use serde::Deserialize;
use serde_saphyr::Spanned;

use super::syntax::{deserialize, line_of};
use crate::formats::floor::{CellSize, Floor, Pixels, Shading};
use crate::formats::{Frame, InputError, Lines, Remedy};

/// Few robots are narrower than this many metres, so smaller cells are likely an oversight.
const NARROW_ROBOT: f64 = 0.2;

/// Other keys are passed over, as ROS does. `occupied_thresh` only tells occupied from unknown.
#[derive(Deserialize)]
pub struct RosMap {
    image: Spanned<String>,
    resolution: Spanned<f64>,
    origin: Spanned<Vec<f64>>,
    free_thresh: Option<Spanned<f64>>,
    negate: Option<Switch>,
    mode: Option<Mode>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected 0, 1, true or false")]
enum Switch {
    Number(u8),
    Word(bool),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    #[serde(alias = "Trinary", alias = "TRINARY")]
    Trinary,
    #[serde(alias = "Scale", alias = "SCALE")]
    Scale,
    #[serde(alias = "Raw", alias = "RAW")]
    Raw,
}

impl RosMap {
    /// Whether a YAML text is one, rather than an instance.
    pub fn is_in(text: &str) -> bool {
        let has = |key| Lines::new(text).filled().any(|line| line.text.starts_with(key));
        text.contains("resolution") && has("image") && !has("agents")
    }

    /// Reads the floor, given a reader of the image that it names.
    pub fn floor(
        text: &str,
        size: Option<CellSize>,
        read_image: impl FnOnce(&str, Shading) -> Result<Pixels, InputError>,
    ) -> Result<Floor, InputError> {
        let map: Self = deserialize(text, &Budget::unlimited())?;
        let (resolution, line) = (map.resolution.value, line_of(&map.resolution));
        if !(resolution > 0.0 && resolution.is_finite()) {
            return Err(InputError::at(line, "the resolution must be above 0, in metres a pixel"));
        }
        let (corner, yaw) = map.pose()?;
        let side = size.map_or(Ok(1.0), |size| size.in_pixels(Some(resolution)))?;
        let pixels = read_image(&map.image.value, map.shading()?);
        let pixels = pixels.map_err(|error| error.seen_from(line_of(&map.image)))?;
        let grid = pixels.coarsen(side, true)?;
        let frame = Frame { corner, yaw, cell_size: side * resolution, rows: grid.height() };
        let warning = (size.is_none() && resolution < NARROW_ROBOT).then(|| {
            let cause = format!("each robot is taken to fit one pixel of {resolution} m");
            InputError::at(line, cause).mended_by(Remedy::CellSize)
        });
        Ok(Floor { grid, frame: Some(frame), warnings: warning.into_iter().collect() })
    }

    fn pose(&self) -> Result<([f64; 2], f64), InputError> {
        match self.origin.value[..] {
            [x, y, yaw] if (x + y + yaw).is_finite() => Ok(([x, y], yaw)),
            _ => Err(InputError::at(line_of(&self.origin), "the origin must be [x, y, yaw]")),
        }
    }

    fn shading(&self) -> Result<Shading, InputError> {
        let threshold = match &self.free_thresh {
            Some(given) if (0.0..=1.0).contains(&given.value) => given.value,
            Some(given) => {
                return Err(InputError::at(line_of(given), "free_thresh must be from 0 to 1"));
            }
            None => Shading::USUAL_THRESHOLD,
        };
        Ok(match (&self.mode, &self.negate) {
            (Some(Mode::Raw), _) => Shading::Raw,
            (_, Some(Switch::Number(1..) | Switch::Word(true))) => Shading::DarkIsFree(threshold),
            _ => Shading::LightIsFree(threshold),
        })
    }
}
