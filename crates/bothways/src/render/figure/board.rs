//! The marks of the board itself.

use super::{Figure, Mark, Shape};
use crate::Lane;
use crate::render::ink::Ink;
use crate::render::look::LOOK;
use crate::render::scene::{Layout, Point};

impl Figure<'_> {
    /// The lines between square cells, which go beneath the walls; or a whole hexagonal board.
    pub fn lattice(&self) -> Vec<Mark> {
        match self.scene.layout {
            Layout::Hexagonal => self.hexagons(),
            Layout::Square if self.scale < LOOK.lattice_scale => Vec::new(),
            Layout::Square => self.lines(),
        }
    }

    /// The line around a board of squares.
    pub fn edge(&self) -> Option<Mark> {
        let ([left, top], [width, height]) = (self.origin, self.extent);
        let (right, bottom) = (left + width, top + height);
        let points = vec![[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
        let edge = Shape::Line { points, width: 2.0 }.inked(Ink::Wall);
        (self.scene.layout == Layout::Square).then_some(edge)
    }

    /// A tint on each cell that the proof puts a price on.
    pub fn prices(&self) -> impl Iterator<Item = Mark> {
        let (prices, reach) = (&self.scene.focus.prices, (self.scale / 2.0).max(0.5));
        prices.iter().filter(|price| price.steps > 0.0).map(move |price| {
            let tile =
                Shape::Round { centre: self.cell(price.cell), reach, corner: 0.0, outline: None };
            tile.tinted(Ink::Alarm, LOOK.price_tint * price.steps / prices[0].steps)
        })
    }

    /// An arrow on each one-way cell.
    pub fn lanes(&self) -> impl Iterator<Item = Mark> {
        let (reach, width) = (LOOK.arrow.at(self.scale), LOOK.arrow_line.at(self.scale));
        let lanes = (self.scale >= LOOK.lane_scale).then(|| self.scene.grid.lanes());
        lanes.into_iter().flatten().map(move |(cell, lane)| {
            let (dx, dy) = match lane {
                Lane::Right => (reach, 0.0),
                Lane::Left => (-reach, 0.0),
                Lane::Down => (0.0, reach),
                Lane::Up => (0.0, -reach),
            };
            let [x, y] = self.cell(cell);
            let corner = |(ahead, aside): (f32, f32)| {
                [x + ahead * dx - aside * dy, y + ahead * dy + aside * dx]
            };
            let points = [(-0.5, -1.0), (0.5, 0.0), (-0.5, 1.0)].map(corner).to_vec();
            Shape::Line { points, width }.inked(Ink::Grey)
        })
    }

    fn lines(&self) -> Vec<Mark> {
        let ([left, top], [width, height], grid) = (self.origin, self.extent, self.scene.grid);
        // A line along the middle of its pixels is sharp.
        let offsets = |cells: u32| (1..cells).map(|cell| cell as f32 * self.scale + 0.5);
        let down = offsets(grid.width()).map(|x| [[left + x, top], [left + x, top + height]]);
        let along = offsets(grid.height()).map(|y| [[left, top + y], [left + width, top + y]]);
        let line = |ends: [Point; 2]| Shape::Line { points: ends.to_vec(), width: 1.0 };
        down.chain(along).map(|ends| line(ends).inked(Ink::Lattice)).collect()
    }

    /// Tiles of floor on larger ones of wall, which rim the board and fill the holes within its rows.
    fn hexagons(&self) -> Vec<Mark> {
        let (grid, mut marks) = (self.scene.grid, Vec::new());
        let tile = |cell, reach: f32| Shape::hexagon(self.cell(cell), reach * self.scale, None);
        for (row, y) in grid.rows().zip(0..) {
            let ends = row.iter().position(|&free| free).zip(row.iter().rposition(|&free| free));
            let columns = ends.into_iter().flat_map(|(first, last)| first as u32..=last as u32);
            marks.extend(columns.map(|x| tile((x, y).into(), LOOK.rim).inked(Ink::Wall)));
        }
        marks.extend(grid.free_cells().map(|cell| tile(cell, LOOK.tile).inked(Ink::Floor)));
        marks
    }
}
