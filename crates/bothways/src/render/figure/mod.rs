//! Lays a scene out as shapes in pixels, for the still and the animation alike.

mod board;
mod mark;
mod moves;
mod pieces;
mod trips;

pub(super) use self::mark::{Align, Mark, Shape};
use super::ink::Ink;
use super::look::LOOK;
use super::scene::{Kind, Point, Scene};
use crate::Cell;

/// Pixels along the longer side of the board, as near as whole pixels per cell allow.
const BOARD_SIDE: f32 = 720.0;
/// A larger board than this shares each pixel among several cells.
const LONGEST_SIDE: f32 = 1600.0;
/// Pixels per cell on the smallest boards.
const LARGEST_SCALE: f32 = 64.0;
/// Room for the reason to be read.
const LEAST_WIDTH: f32 = 440.0;
/// Characters kept clear beside the headline, for the step counter.
const CLOCK_LETTERS: usize = 10;
const LINE_HEIGHT: f32 = 20.0;
/// The width of a character of the caption, at most.
const LETTER_WIDTH: f32 = 7.0;
/// Long names must not push the board out of the picture.
const MOST_REASON_LINES: usize = 4;
const LETTER_SIZE: f32 = 13.0;

/// Where things go on a picture. The writers draw the walls; all else comes as lists of marks.
pub(super) struct Figure<'a> {
    pub scene: &'a Scene<'a>,
    pub width: f32,
    pub height: f32,
    /// The board's top left corner.
    pub origin: Point,
    /// The board's width and height.
    pub extent: Point,
    /// Pixels per cell: a whole number, or one over a whole number.
    pub scale: f32,
    /// The place in the scene that is at the origin.
    corner: Point,
    /// That of a piece.
    radius: f32,
    reason: Vec<String>,
}

impl<'a> Figure<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let [corner, cells] = scene.layout.frame(scene.grid);
        let side = cells[0].max(cells[1]);
        let scale = (BOARD_SIDE / side).round().clamp(1.0, LARGEST_SCALE);
        let scale = scale / (side / LONGEST_SIDE).ceil();
        let extent = cells.map(|cells| (cells * scale).ceil());
        // Jumps along an edge swing out of the board.
        let room = LOOK.margin + if scene.kind == Kind::Hop { (scale / 4.0).ceil() } else { 0.0 };
        let headline = (scene.caption.headline.len() + CLOCK_LETTERS) as f32 * LETTER_WIDTH;
        let width = LEAST_WIDTH.max(extent[0] + 2.0 * room).max(headline + 2.0 * LOOK.margin);
        let origin = [((width - extent[0]) / 2.0).floor(), room];
        let reason =
            wrap(&scene.caption.reason, ((width - 2.0 * LOOK.margin) / LETTER_WIDTH) as usize);
        let height =
            extent[1] + 2.0 * room + LOOK.margin / 2.0 + LINE_HEIGHT * (1 + reason.len()) as f32;
        let radius = LOOK.piece.at(scale);
        Self { scene, width, height, origin, extent, scale, corner, radius, reason }
    }

    /// The verdict, below the board.
    pub fn verdict(&self) -> impl Iterator<Item = Mark> {
        let lines = [&self.scene.caption.headline].into_iter().chain(&self.reason).enumerate();
        lines.map(|(row, text)| self.caption(row, text.clone(), Align::Start))
    }

    /// The step counter, beside the headline.
    pub fn clock(&self, step: usize) -> Mark {
        let last = self.scene.step_ends.len().saturating_sub(1);
        self.caption(0, format!("{step}/{last}"), Align::End)
    }

    fn caption(&self, row: usize, text: String, align: Align) -> Mark {
        let x = if matches!(align, Align::End) { self.width - LOOK.margin } else { LOOK.margin };
        let top = self.extent[1] + 2.0 * self.origin[1] - LOOK.margin / 4.0;
        let at = [x, top + LINE_HEIGHT * (row as f32 + 0.5)];
        let opacity = if row == 0 { 1.0 } else { 0.8 };
        Shape::Text { at, text, size: LETTER_SIZE, bold: row == 0, align }
            .tinted(Ink::Text, opacity)
    }

    fn cell(&self, cell: Cell) -> Point {
        self.pixel(self.scene.layout.centre(cell))
    }

    fn pixel(&self, point: Point) -> Point {
        [0, 1].map(|axis| self.origin[axis] + (point[axis] - self.corner[axis]) * self.scale)
    }

    fn pixels(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.pixel(point)).collect()
    }
}

fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < columns => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.truncate(MOST_REASON_LINES);
    lines
}
