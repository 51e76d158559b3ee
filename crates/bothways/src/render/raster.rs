//! Paints marks with smooth edges straight into a GIF's palette.
//!
//! A table gives, for every ink, cover and colour beneath, the palette's nearest colour to their
//! blend. So no frame is ever in full colour, and none has to be quantised.

use std::ops::Range;
use std::sync::LazyLock;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::figure::Figure;
use super::ink::Ink;
use super::mark::{Align, Mark, Shape};
use super::scene::Point;

/// Grades of cover, above none.
const COVERS: usize = 12;

/// The inks in their order, then blends of each pair: most with the floor, which most edges meet.
pub(super) static PALETTE: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
    let mut palette = Ink::ALL.map(Ink::rgb).to_vec();
    for (index, under) in Ink::ALL.into_iter().enumerate() {
        let grades = match under {
            Ink::Floor => COVERS,
            Ink::Wall | Ink::Text => 5,
            _ => 2,
        };
        for over in &Ink::ALL[index + 1..] {
            palette.extend((1..grades).map(|grade| blend(under.rgb(), over.rgb(), grade, grades)));
        }
    }
    palette
});

/// By ink, cover and the colour beneath.
static BLENDS: LazyLock<Vec<[[u8; 256]; COVERS + 1]>> = LazyLock::new(|| {
    let nearest = |wanted: [u8; 3]| {
        let error = |colour: [u8; 3]| -> u32 {
            (0..3).map(|channel| u32::from(colour[channel].abs_diff(wanted[channel])).pow(2)).sum()
        };
        (0..PALETTE.len()).min_by_key(|&index| error(PALETTE[index])).unwrap_or(0) as u8
    };
    let row = |ink: Ink, cover: usize| {
        let blended = |under: &[u8; 3]| nearest(blend(*under, ink.rgb(), cover, COVERS));
        std::array::from_fn(|under| PALETTE.get(under).map_or(0, blended))
    };
    Ink::ALL.into_iter().map(|ink| std::array::from_fn(|cover| row(ink, cover))).collect()
});

fn blend(under: [u8; 3], over: [u8; 3], part: usize, whole: usize) -> [u8; 3] {
    let mix =
        |under, over| (usize::from(under) * (whole - part) + usize::from(over) * part) / whole;
    std::array::from_fn(|channel| mix(under[channel], over[channel]) as u8)
}

/// A picture in the colours of [`PALETTE`].
#[derive(Clone)]
pub(super) struct Raster {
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
        let room = reach + outline.unwrap_or(0.0) / 2.0;
        self.cover(centre.map(|axis| axis - room), centre.map(|axis| axis + room), |point| {
            let [x, y] = [0, 1].map(|axis| (point[axis] - centre[axis]).abs() - reach + corner);
            let outside = length([x.max(0.0), y.max(0.0)]) + x.max(y).min(0.0) - corner;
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

    fn ink(&mut self, ink: Ink, opacity: f32) {
        let (blends, grade) = (&BLENDS[ink as usize], opacity * COVERS as f32 / 255.0);
        for at in self.covered.drain(..) {
            let cover = (f32::from(std::mem::take(&mut self.covers[at])) * grade + 0.5) as usize;
            self.pixels[at] = blends[cover][usize::from(self.pixels[at])];
        }
    }
}

/// Quicker than `hypot`, which guards against overflow.
fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_palette_leaves_room_for_transparency_and_full_cover_is_the_ink_itself() {
        assert!(PALETTE.len() < 256);
        for ink in Ink::ALL {
            assert_eq!(PALETTE[ink as usize], ink.rgb());
            let results = &BLENDS[ink as usize][COVERS][..PALETTE.len()];
            assert!(results.iter().all(|&colour| colour == ink as u8));
        }
    }
}
