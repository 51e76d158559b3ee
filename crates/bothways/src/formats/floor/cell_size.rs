//! How many pixels make a cell.

use std::fmt;
use std::str::FromStr;

use crate::formats::InputError;

/// The side of a cell, on a floor whose pixels are finer than a robot.
///
/// ```
/// use bothways::formats::floor::CellSize;
///
/// assert_eq!("50 cm".parse(), Ok(CellSize::Metres(0.5)));
/// assert_eq!("10px".parse(), Ok(CellSize::Pixels(10.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellSize {
    /// In the floor's own unit: metres on a ROS map, and pixels on any other.
    Bare(f64),
    /// Only for a ROS map.
    Metres(f64),
    /// It need not be a whole number.
    Pixels(f64),
}

impl CellSize {
    /// The side in pixels, on a floor that may have a `resolution` in metres a pixel.
    pub(crate) fn in_pixels(self, resolution: Option<f64>) -> Result<f64, InputError> {
        let pixels = match (self, resolution) {
            (Self::Pixels(pixels), _) | (Self::Bare(pixels), None) => pixels,
            (Self::Metres(metres) | Self::Bare(metres), Some(resolution)) => metres / resolution,
            (Self::Metres(_), None) => {
                return Err(InputError::new(
                    "only a ROS map has metres; give the cell size in pixels",
                ));
            }
        };
        // A resolution that was stored as a 32-bit float is off by a part in millions.
        let is_whole = (pixels / pixels.round() - 1.0).abs() < 1e-6;
        let pixels = Some(if is_whole { pixels.round() } else { pixels }).filter(|&it| it >= 1.0);
        pixels.ok_or_else(|| InputError::new(format!("the cell size {self} is less than a pixel")))
    }
}

impl FromStr for CellSize {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let number = number.trim().parse::<f64>().ok().filter(|&it| it > 0.0 && it.is_finite());
        match (number, &*unit.to_ascii_lowercase()) {
            (Some(number), "") => Ok(Self::Bare(number)),
            (Some(number), "px") => Ok(Self::Pixels(number)),
            (Some(number), "m") => Ok(Self::Metres(number)),
            (Some(number), "cm") => Ok(Self::Metres(number / 100.0)),
            (Some(number), "mm") => Ok(Self::Metres(number / 1000.0)),
            _ => Err(InputError::new("expected a cell size such as 0.5m or 10px")),
        }
    }
}

impl fmt::Display for CellSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bare(number) => write!(formatter, "{number}"),
            Self::Metres(number) => write!(formatter, "{number}m"),
            Self::Pixels(number) => write!(formatter, "{number}px"),
        }
    }
}
