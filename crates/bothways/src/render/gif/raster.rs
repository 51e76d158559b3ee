//! Paints marks with smooth edges.

use std::f32::consts::PI;
use std::ops::Range;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::palette::{Blends, COVERS};
use crate::render::figure::{Align, Figure, Mark, Shape};
use crate::render::ink::Ink;
use crate::render::scene::Point;

/// A picture in the colours of the [palette](super::palette).
#[derive(Clone)]
pub struct Raster {
    pub width: usize,
    pub pixels: Vec<u8>,
    /// How much of each pixel the mark in hand covers. Its parts may overlap, and are inked once.
    covers: Vec<u8>,
    covered: Vec<usize>,
}

impl Raster {
    pub fn new(figure: &Figure) -> Self {
        let (width, area) = (figure.width as usize, figure.width as usize * figure.height as usize);
        let (pixels, covers) = (vec![Ink::Floor as u8; area], vec![0; area]);
        Self { width, pixels, covers, covered: Vec::new() }
    }

    /// Where several cells share a pixel, it is as dark as their share of wall.
    pub fn paint_walls(&mut self, figure: &Figure) {
        let &Figure { origin: [left, top], extent: [width, height], scale, scene, .. } = figure;
        let (stretch, shared) = (scale.ceil() as u32, scale.recip().round().max(1.0) as u32);
        let cells = |pixel: f32| (0..shared).map(move |at| pixel as u32 / stretch * shared + at);
        self.cover([left, top], [left + width - 1.0, top + height - 1.0], |[x, y]| {
            let block = cells(y - top).flat_map(|y| cells(x - left).map(move |x| (x, y).into()));
            block.filter(|&cell| !scene.grid.is_free(cell)).count() as f32 / shared.pow(2) as f32
        });
        self.ink(Ink::Wall, 1.0);
    }

    pub fn paint(&mut self, marks: impl IntoIterator<Item = Mark>) {
        for Mark { shape, ink, opacity } in marks {
            match shape {
                Shape::Round { centre, reach, corner, outline } => {
                    self.round(centre, reach, corner, outline);
                }
                Shape::Polygon { sides, centre, reach, outline } => {
                    self.polygon(sides, centre, reach, outline);
                }
                // With `?` for what the font lacks, two labels could look alike.
                Shape::Text { text, align: Align::Middle, .. } if !text.is_ascii() => {}
                Shape::Line { points, width } => {
                    points.windows(2).for_each(|ends| self.segment(ends[0], ends[1], width / 2.0));
                }
                Shape::Text { at, text, size, bold, align } => {
                    self.text(at, &text, size, bold, align);
                }
            }
            self.ink(ink, opacity);
        }
    }

    fn round(&mut self, centre: Point, reach: f32, corner: f32, outline: Option<f32>) {
        self.convex(centre, reach, outline, |offset| {
            let [x, y] = offset.map(|axis| axis - reach + corner);
            length([x.max(0.0), y.max(0.0)]) + x.max(y).min(0.0) - corner
        });
    }

    fn polygon(&mut self, sides: u8, centre: Point, reach: f32, outline: Option<f32>) {
        let half_side = PI / f32::from(sides);
        let normals: Vec<_> =
            (1..sides).step_by(2).map(|at| (half_side * f32::from(at)).sin_cos()).collect();
        self.convex(centre, reach / half_side.cos(), outline, |[x, y]| {
            normals.iter().map(|(sine, cosine)| x * sine + y * cosine).fold(0.0, f32::max) - reach
        });
    }

    /// A shape that is alike in all four quadrants, and ends within `reach` along each axis.
    /// `outside` gives the distance from its edge at an offset, which is negative inside.
    fn convex(
        &mut self,
        centre: Point,
        reach: f32,
        outline: Option<f32>,
        outside: impl Fn(Point) -> f32,
    ) {
        let room = reach + outline.unwrap_or(0.0) / 2.0;
        self.cover(centre.map(|axis| axis - room), centre.map(|axis| axis + room), |point| {
            let outside = outside([0, 1].map(|axis| (point[axis] - centre[axis]).abs()));
            0.5 - outline.map_or(outside, |width| outside.abs() - width / 2.0)
        });
    }

    fn segment(&mut self, from: Point, to: Point, reach: f32) {
        let low = [0, 1].map(|axis| from[axis].min(to[axis]) - reach);
        let high = [0, 1].map(|axis| from[axis].max(to[axis]) + reach);
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        let squared = (dx * dx + dy * dy).max(f32::EPSILON);
        self.cover(low, high, |point| {
            let [x, y] = [point[0] - from[0], point[1] - from[1]];
            let along = ((x * dx + y * dy) / squared).clamp(0.0, 1.0);
            0.5 + reach - length([x - along * dx, y - along * dy])
        });
    }

    fn text(&mut self, [x, y]: Point, text: &str, size: f32, bold: bool, align: Align) {
        let weight = if bold { FontWeight::Bold } else { FontWeight::Regular };
        let height = if size < 17.0 { RasterHeight::Size16 } else { RasterHeight::Size24 };
        let (width, rows) = (get_raster_width(weight, height) as f32, height.val() as f32);
        let before = match align {
            Align::Start => 0.0,
            Align::Middle => text.chars().count() as f32 / 2.0,
            Align::End => text.chars().count() as f32,
        };
        let (start, top) = ((x - before * width).round(), (y - 0.55 * rows).round());
        for (place, letter) in text.chars().enumerate() {
            let glyph = [letter, '?'].into_iter().find_map(|it| get_raster(it, weight, height));
            let left = start + place as f32 * width;
            self.cover([left, top], [left + width - 1.0, top + rows - 1.0], |[x, y]| {
                let grey = glyph.and_then(|it| it.pixel((x - left) as usize, (y - top) as usize));
                f32::from(grey.unwrap_or(0)) / 255.0
            });
        }
    }

    /// Covers each pixel between two corners by the share that `share` gives for its centre.
    fn cover(&mut self, low: Point, high: Point, share: impl Fn(Point) -> f32) {
        let span = |axis: usize, size: usize| -> Range<usize> {
            low[axis] as usize..((high[axis] + 1.0) as usize).min(size)
        };
        for y in span(1, self.pixels.len() / self.width) {
            for x in span(0, self.width) {
                let cover = (share([x as f32 + 0.5, y as f32 + 0.5]) * 255.0) as u8;
                let at = y * self.width + x;
                if self.covers[at] == 0 && cover > 0 {
                    self.covered.push(at);
                }
                self.covers[at] = self.covers[at].max(cover);
            }
        }
    }

    /// Inks what has been covered, which ends the mark in hand.
    fn ink(&mut self, ink: Ink, opacity: f32) {
        let (blends, grade) = (Blends::of(ink), opacity * COVERS as f32 / 255.0);
        for at in self.covered.drain(..) {
            let cover = (f32::from(std::mem::take(&mut self.covers[at])) * grade + 0.5) as usize;
            self.pixels[at] = blends.over(self.pixels[at], cover);
        }
    }
}

/// Quicker than `hypot`, which guards against overflow.
fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}
