//! Where a floor lies in the world.

use crate::{Cell, Grid};

/// Where the cells of a ROS map lie, in metres. Its y axis points up, whereas rows count down.
///
/// ```
/// use bothways::{Cell, Grid, formats::Frame};
///
/// let frame = Frame { corner: [-1.0, 0.0], yaw: 0.0, cell_size: 0.5, rows: 4 };
/// assert_eq!(frame.to_metres(Cell::new(0, 3)), [-0.75, 0.25]);
/// assert_eq!(frame.locate([0.1, 1.9], &Grid::from_fn(4, 4, |_| true)?)?, Cell::new(2, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The lower left corner of the floor.
    pub corner: [f64; 2],
    /// How far the floor is turned about that corner, anticlockwise in radians.
    pub yaw: f64,
    /// The side of a cell.
    pub cell_size: f64,
    /// The height of the floor in cells.
    pub rows: u32,
}

/// The readers allow only finite numbers.
impl Eq for Frame {}

/// Positions are rounded to millionths, so that 0.3 / 0.1 is 3 and 0.1 + 0.2 is written as 0.3.
fn rounded(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 1e6).round() / 1e6 + 0.0
}

impl Frame {
    /// The centre of a cell.
    pub fn to_metres(&self, cell: Cell) -> [f64; 2] {
        self.point([f64::from(cell.x) + 0.5, f64::from(self.rows) - f64::from(cell.y) - 0.5])
    }

    /// The cell of `grid` that holds a point.
    ///
    /// # Errors
    ///
    /// If the point is off the floor.
    pub fn locate(&self, [x, y]: [f64; 2], grid: &Grid) -> Result<Cell, String> {
        let (dx, dy, (sin, cos)) = (x - self.corner[0], y - self.corner[1], self.yaw.sin_cos());
        let [right, up] = [dx * cos + dy * sin, dy * cos - dx * sin];
        let [right, up] = [right, up].map(|metres| rounded(metres / self.cell_size));
        let [columns, rows] = [grid.width(), self.rows].map(f64::from);
        if (0.0..columns).contains(&right) && (0.0..rows).contains(&up) {
            return Ok(Cell::new(right as u32, self.rows - 1 - up as u32));
        }
        let ([x0, y0], [x1, y1]) = (self.corner, self.point([columns, rows]));
        Err(format!(
            "({x} m, {y} m) is off the map, whose corners are ({x0}, {y0}) and ({x1}, {y1})"
        ))
    }

    /// The point that is so many cells right and up from the corner.
    fn point(&self, cells: [f64; 2]) -> [f64; 2] {
        let ([right, up], (sin, cos)) = (cells.map(|it| it * self.cell_size), self.yaw.sin_cos());
        let [x, y] = self.corner;
        [x + right * cos - up * sin, y + right * sin + up * cos].map(rounded)
    }
}
