//! Draws one moment after another, and makes a frame of what changed.

use std::convert::identity;
use std::ops::Range;

use gif::{DisposalMethod, Frame};
use salzweg::encoder::GifStyleEncoder;

use super::palette::UNCHANGED;
use super::raster::Raster;
use crate::render::figure::Figure;

/// A frame's data begin with this: the bits of an index into the palette.
const PIXEL_BITS: u8 = 8;

pub struct Screen<'a> {
    figure: &'a Figure<'a>,
    backdrop: &'a Raster,
    /// The moment drawn last, and the pixels of the one before it.
    now: Raster,
    before: Vec<u8>,
}

impl<'a> Screen<'a> {
    /// A screen on which nothing is shown yet.
    pub fn new(figure: &'a Figure, backdrop: &'a Raster) -> Self {
        let mut now = backdrop.clone();
        now.pixels.fill(UNCHANGED);
        let before = now.pixels.clone();
        Self { figure, backdrop, now, before }
    }

    pub fn draw(&mut self, time: f32) {
        let Self { figure, backdrop, now, before, .. } = self;
        std::mem::swap(before, &mut now.pixels);
        now.pixels.copy_from_slice(&backdrop.pixels);
        now.paint(figure.pieces(time));
        if figure.scene.is_planned() {
            now.paint([figure.clock(figure.scene.step_at(time))]);
        }
    }

    /// A compressed frame of the rectangle in which the last two moments differ.
    pub fn changes(&self) -> Frame<'static> {
        let (before, now, width) = (&self.before, &self.now.pixels, self.now.width);
        let rows = || before.chunks_exact(width).zip(now.chunks_exact(width));
        let band = extent(rows().map(|(old, new)| old != new));
        let rows = || rows().take(band.end).skip(band.start);
        let mut differences = vec![0; width];
        for (old, new) in rows() {
            let columns = differences.iter_mut().zip(old).zip(new);
            columns.for_each(|((difference, old), new)| *difference |= old ^ new);
        }
        let columns = extent(differences.iter().map(|&difference| difference != 0));
        let mut pixels = Vec::with_capacity(band.len() * columns.len());
        for (old, new) in rows() {
            let pairs = old[columns.clone()].iter().zip(&new[columns.clone()]);
            pixels.extend(pairs.map(|(&old, &new)| if old == new { UNCHANGED } else { new }));
        }
        Frame {
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: columns.start as u16,
            top: band.start as u16,
            width: columns.len() as u16,
            height: band.len() as u16,
            buffer: compressed(&pixels).into(),
            ..Frame::default()
        }
    }
}

/// On the long runs of these frames, `salzweg` is over twice as fast as the `gif` crate's compressor.
fn compressed(pixels: &[u8]) -> Vec<u8> {
    let mut data = vec![PIXEL_BITS];
    GifStyleEncoder::encode(pixels, &mut data, PIXEL_BITS).expect("any byte is a pixel");
    // Where codes grow wider just before the end code, it writes that without its last bit, a zero.
    data.push(0);
    data
}

/// From the first place that has changed to the last. A frame cannot be empty.
fn extent(
    mut changes: impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone,
) -> Range<usize> {
    changes.clone().position(identity).unwrap_or(0)..changes.rposition(identity).unwrap_or(0) + 1
}
