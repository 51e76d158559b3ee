//! Draws one moment after another, and makes a frame of what changed.

use gif::{DisposalMethod, Frame};

use super::palette::UNCHANGED;
use super::raster::Raster;
use crate::render::figure::Figure;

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

    /// A compressed frame of the rows in which the last two moments differ.
    pub fn changes(&self) -> Frame<'static> {
        let (before, now, width) = (&self.before, &self.now.pixels, self.now.width);
        let rows = || before.chunks_exact(width).zip(now.chunks_exact(width));
        let top = rows().position(|(old, new)| old != new).unwrap_or(0);
        let bottom = rows().rposition(|(old, new)| old != new).unwrap_or(0) + 1;
        let band = top * width..bottom * width;
        let pairs = before[band.clone()].iter().zip(&now[band]);
        let pixels: Vec<_> =
            pairs.map(|(&old, &new)| if old == new { UNCHANGED } else { new }).collect();
        let mut frame = Frame {
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            buffer: pixels.into(),
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame
    }
}
