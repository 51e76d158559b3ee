//! The proportions that all pictures share. The page's script is handed them with the scene.

use serde::Serialize;

/// Sizes are in pixels unless they say otherwise.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Look {
    /// Left around the board.
    pub margin: f32,
    /// Pixels per cell below which lines between cells would only grey the floor.
    pub lattice_scale: f32,
    /// Pixels per cell below which a lane's arrows cannot be made out.
    pub lane_scale: f32,
    /// Half the breadth of an arrow, and the width of its line.
    pub arrow: Size,
    pub arrow_line: Size,
    /// From a hexagonal cell's centre to the sides of its floor, and of the wall that rims it, in
    /// cells.
    pub tile: f32,
    pub rim: f32,
    /// A piece's radius.
    pub piece: Size,
    /// The least radius of a piece that is singled out.
    pub least_bold_radius: f32,
    /// Pieces that share a cell stand this many radii from its centre, and shrink to as many.
    pub huddle: f32,
    /// The width of a trip that is singled out.
    pub trip: Size,
    /// The radius of the ring around a bottleneck or a fault, and the width of its line.
    pub alarm: Size,
    pub alarm_line: Size,
    /// Half the side of a goal's square, in radii: it shows around a piece that is home.
    pub goal_reach: f32,
    /// The opacity of a goal's colour, which leaves its label easy to read.
    pub goal_tint: f32,
    /// The opacity of the dearest priced cell. That of the others falls in proportion.
    pub price_tint: f32,
    /// From the centre of a `via` cell's diamond to its sides, in radii.
    pub via_reach: f32,
    /// The size of the hole in an idle agent, in radii.
    pub hole: f32,
    /// The radius of the dot on a start or a landing, in radii of a piece.
    pub dot: f32,
    /// The height of a label in radii, by its number of characters, so that it fits on its piece.
    pub label_sizes: [f32; 5],
    /// Ticks of its way that trail behind a piece, to show where it is heading.
    pub tail: f32,
    pub tail_tint: f32,
    /// How far a jump swings aside, in cells, so that the piece is seen to clear its neighbour.
    pub swing: f32,
    /// The arc of a jump is drawn as straight lines through this many points.
    pub arc_corners: u32,
}

pub(super) const LOOK: Look = Look {
    margin: 14.0,
    lattice_scale: 9.0,
    lane_scale: 4.0,
    arrow: Size { cells: 0.16, least: 1.4 },
    arrow_line: Size { cells: 0.04, least: 0.8 },
    tile: 0.48,
    rim: 0.56,
    piece: Size { cells: 0.36, least: 2.4 },
    least_bold_radius: 6.0,
    huddle: 0.68,
    trip: Size { cells: 0.08, least: 2.0 },
    alarm: Size { cells: 0.8, least: 12.0 },
    alarm_line: Size { cells: 0.08, least: 3.0 },
    goal_reach: 1.17,
    goal_tint: 0.16,
    price_tint: 0.7,
    via_reach: 0.65,
    hole: 0.76,
    dot: 0.6,
    label_sizes: [1.1, 1.1, 1.1, 0.9, 0.7],
    tail: 1.5,
    tail_tint: 0.3,
    swing: 0.55,
    arc_corners: 12,
};

/// A length that grows with the cells, but shows however small they are.
#[derive(Serialize)]
pub(super) struct Size {
    cells: f32,
    least: f32,
}

impl Size {
    /// In pixels, at `scale` pixels per cell.
    pub fn at(&self, scale: f32) -> f32 {
        (self.cells * scale).max(self.least)
    }
}
