//! Floors as people have them: a ROS map, an image, or a grid saved from a spreadsheet.
//! [`load_floor`](crate::files::load_floor) reads any of them.
//!
//! ```
//! use bothways::formats::{floor, rows};
//!
//! let grid = floor::parse_sheet("0;0;>;0\n0;1;1;0")?.grid;
//! assert_eq!(rows::draw(&grid), ["..>.", ".##."]);
//! # Ok::<(), bothways::formats::InputError>(())
//! ```

mod cell_size;
mod image;
mod pixels;
mod sheet;

use std::path::Path;

pub use self::cell_size::CellSize;
pub(crate) use self::image::Shading;
pub(crate) use self::pixels::Pixels;
pub use self::sheet::parse_sheet;
use super::{Frame, InputError, Origin};
use crate::Grid;
use crate::fleet::{Instance, Rules};

/// A board without agents.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Floor {
    /// Its cells.
    pub grid: Grid,
    /// Where they lie in metres, if it is a ROS map.
    pub frame: Option<Frame>,
    /// What looks amiss, though it could be read. Show these to the user.
    pub warnings: Vec<InputError>,
}

impl Floor {
    /// The floor of `file` as an instance without agents, to be drawn or saved.
    pub fn into_instance(self, file: &Path) -> (Instance, Origin) {
        let origin = Origin::of_file(file).on_floor(file, &self);
        let instance = Instance::new(self.grid, Vec::new(), Rules::default());
        (instance.expect("only agents can be at fault"), origin)
    }
}

impl From<Grid> for Floor {
    fn from(grid: Grid) -> Self {
        Self { grid, frame: None, warnings: Vec::new() }
    }
}
