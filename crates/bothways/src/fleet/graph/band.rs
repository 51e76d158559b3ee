//! The tiles along the straight line between two far vertices.
//!
//! On open ground every cell of the rectangle between them lies on a shortest way, and searching it
//! all takes time for the square of the trip. A way in the band that is as short as on an empty board
//! is a shortest one too.

use super::{Graph, TILE, Vertex};

/// The cells to either side of the line: room to pass traffic and scattered walls.
pub const BAND: u32 = 32;
/// A narrower rectangle is not much larger than its band, which may fail.
const NARROWEST: u64 = 6 * BAND as u64;

#[derive(Clone, Copy)]
pub struct Band {
    origin: [i64; 2],
    course: [i64; 2],
}

impl Band {
    /// `None` unless the rectangle is wide, and no wall is known to make `estimate` longer than its sides.
    pub fn between(graph: &Graph, ends: [Vertex; 2], estimate: u32) -> Option<Self> {
        let [origin, end] = ends.map(|vertex| coordinates(graph, vertex));
        let course = [end[0] - origin[0], end[1] - origin[1]];
        let [across, down] = course.map(i64::unsigned_abs);
        (across.min(down) >= NARROWEST && across + down == u64::from(estimate))
            .then_some(Self { origin, course })
    }

    #[inline]
    pub fn holds(self, graph: &Graph, tile: usize) -> bool {
        let ([x, y], [across, down]) = (coordinates(graph, (tile * TILE) as Vertex), self.course);
        let area = (x - self.origin[0]) * down - (y - self.origin[1]) * across;
        area.abs() <= i64::from(BAND) * across.abs().max(down.abs())
    }
}

fn coordinates(graph: &Graph, vertex: Vertex) -> [i64; 2] {
    let cell = graph.cell(vertex);
    [cell.x.into(), cell.y.into()]
}
