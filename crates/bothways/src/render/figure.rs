//! Lays a scene out as shapes in pixels, for the still and the animation alike.

use super::ink::Ink;
use super::mark::{Align, Mark, Shape};
use super::scene::{Kind, Point, Scene, Track, centre};
use crate::Cell;

/// Pixels along the longer side of the board, as near as whole pixels per cell allow.
const BOARD_SIDE: f32 = 720.0;
/// A larger board than this shares each pixel among several cells.
const LONGEST_SIDE: f32 = 1600.0;
/// Pixels per cell on the smallest boards.
const LARGEST_SCALE: f32 = 64.0;
/// Pixels per cell below which lines between cells would only grey the floor.
const LATTICE_SCALE: f32 = 9.0;
/// Room for the longest headline and the step counter beside it.
const LEAST_WIDTH: f32 = 440.0;
const MARGIN: f32 = 14.0;
const LINE_HEIGHT: f32 = 20.0;
/// The width of a character of the caption, at most.
const LETTER_WIDTH: f32 = 7.0;
/// Long names must not push the board out of the picture.
const MOST_REASON_LINES: usize = 4;
/// How far paths run from the middle of their cells.
const LANES: [f32; 6] = [0.0, 0.13, -0.13, 0.26, -0.26, 0.065];
/// Ticks of its way that trail behind a piece, to show where it is heading.
const TAIL: f32 = 1.5;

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
    /// That of a piece, which stays visible however small the cells are.
    radius: f32,
    reason: Vec<String>,
}

impl<'a> Figure<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let cells = [scene.grid.width() as f32, scene.grid.height() as f32];
        let side = cells[0].max(cells[1]);
        let scale = (BOARD_SIDE / side).round().clamp(1.0, LARGEST_SCALE);
        let scale = scale / (side / LONGEST_SIDE).ceil();
        let extent = cells.map(|cells| (cells * scale).ceil());
        // Jumps along an edge swing out of the board.
        let room = MARGIN + if scene.kind == Kind::Hop { (scale / 4.0).ceil() } else { 0.0 };
        let width = LEAST_WIDTH.max(extent[0] + 2.0 * room);
        let origin = [((width - extent[0]) / 2.0).floor(), room];
        let reason = wrap(&scene.verdict.reason, ((width - 2.0 * MARGIN) / LETTER_WIDTH) as usize);
        let height =
            extent[1] + 2.0 * room + MARGIN / 2.0 + LINE_HEIGHT * (1 + reason.len()) as f32;
        let radius = (0.36 * scale).max(2.4);
        Self { scene, width, height, origin, extent, scale, radius, reason }
    }

    /// The lines between cells, which go beneath the walls.
    pub fn lattice(&self) -> Vec<Mark> {
        let ([left, top], [width, height]) = (self.origin, self.extent);
        let seen = |length: f32| if self.scale < LATTICE_SCALE { 0 } else { length as usize };
        let lines = |length| (0..seen(length)).step_by(self.scale.ceil() as usize).skip(1);
        let down = lines(width).map(|x| [top, top + height].map(|y| [left + x as f32 + 0.5, y]));
        let along = lines(height).map(|y| [left, left + width].map(|x| [x, top + y as f32 + 0.5]));
        let line = |ends: [Point; 2]| Shape::Line { points: ends.to_vec(), width: 1.0 };
        down.chain(along).map(|ends| line(ends).inked(Ink::Lattice)).collect()
    }

    /// The board's edge, and the verdict below it.
    pub fn surround(&self) -> Vec<Mark> {
        let ([left, top], [width, height]) = (self.origin, self.extent);
        let (right, bottom) = (left + width, top + height);
        let points = vec![[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
        let edge = Shape::Line { points, width: 2.0 }.inked(Ink::Wall);
        let lines = [&self.scene.verdict.headline].into_iter().chain(&self.reason).enumerate();
        let caption = lines.map(|(row, text)| self.caption(row, text.clone(), Align::Start));
        [edge].into_iter().chain(caption).collect()
    }

    /// The step counter, beside the headline.
    pub fn clock(&self, step: usize) -> Mark {
        let last = self.scene.stops.len().saturating_sub(1);
        self.caption(0, format!("{step}/{last}"), Align::End)
    }

    fn caption(&self, row: usize, text: String, align: Align) -> Mark {
        let x = if matches!(align, Align::End) { self.width - MARGIN } else { MARGIN };
        let at = [
            x,
            self.extent[1] + 2.0 * self.origin[1] - MARGIN / 4.0 + LINE_HEIGHT * (row as f32 + 0.5),
        ];
        let opacity = if row == 0 { 1.0 } else { 0.8 };
        Shape::Text { at, text, size: 13.0, bold: row == 0, align }.tinted(Ink::Text, opacity)
    }

    /// A track's whole way, shifted a little so that ways through one cell lie side by side.
    /// The first in focus keeps to the middle.
    pub fn path(&self, index: usize) -> Mark {
        let Scene { tracks, focus, kind, .. } = self.scene;
        let (track, middle) = (&tracks[index], focus.trips.first().unwrap_or(&0));
        let lane = LANES[(index + tracks.len() - middle) % tracks.len() % LANES.len()];
        let shift = if *kind == Kind::Hop { 0.0 } else { lane };
        let route = track.route(0.0, track.arrival()).into_iter();
        let points = route.map(|point| self.pixel(point.map(|axis| axis + shift))).collect();
        let (width, opacity) = if self.scene.is_crowded() { (8.0, 0.5) } else { (5.0, 0.9) };
        Shape::Line { points, width: (self.radius / width).max(0.6) }.tinted(track.ink, opacity)
    }

    pub fn goal(&self, track: &Track) -> Vec<Mark> {
        let (centre, reach) = (self.cell(track.goal), 1.17 * self.radius);
        let mut marks = vec![
            Shape::square(centre, reach, None).inked(Ink::Floor),
            Shape::square(centre, reach, None).tinted(track.ink, 0.16),
            Shape::square(centre, reach, Some((reach / 8.0).max(0.8))).inked(track.ink),
        ];
        marks.extend(self.label(centre, track.label.to_uppercase(), Ink::Text));
        marks
    }

    /// The trips that the proof or the fault is about: a tinted band, or in a crowd a dark line.
    pub fn trips(&self) -> Vec<Mark> {
        let (scene, mut marks) = (self.scene, Vec::new());
        let (radius, width) = (self.radius.max(6.0), (self.radius / 4.5).max(2.0));
        for track in scene.focus.trips.iter().map(|&index| &scene.tracks[index]) {
            let route = match scene.is_planned() {
                true => track.route(0.0, track.arrival()),
                false => vec![centre(track.start), centre(track.goal)],
            };
            let line = |width| Shape::Line { points: self.pixels(&route), width };
            if !scene.is_crowded() {
                marks.push(line(3.0 * width).tinted(track.ink, 0.25));
                continue;
            }
            marks.extend([line(3.0 * width).tinted(Ink::Floor, 0.8), line(width).inked(Ink::Text)]);
            for (outline, ink) in [(None, Ink::Floor), (Some(width), Ink::Text)] {
                marks.push(Shape::disc(self.cell(track.start), 0.6 * radius, outline).inked(ink));
                marks.push(Shape::square(self.cell(track.goal), 1.17 * radius, outline).inked(ink));
            }
        }
        marks
    }

    /// The number of each move of a hop plan, half-way along its first hop, and a dot where it begins.
    pub fn move_numbers(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for (&tick, number) in self.scene.stops.iter().zip(1..) {
            let moves = |track: &&Track| matches!(track.path.get(tick as usize..), Some([from, to, ..]) if from != to);
            let Some(track) = self.scene.tracks.iter().find(moves) else { continue };
            let (at, reach) = (self.pixel(track.position(tick as f32 + 0.5)), 0.45 * self.radius);
            let from = self.cell(track.path[tick as usize]);
            marks.push(Shape::disc(from, reach / 2.0, None).inked(track.ink));
            let (text, size, align) = (number.to_string(), 1.2 * reach, Align::Middle);
            marks.push(Shape::disc(at, reach, None).inked(Ink::Floor));
            marks.push(Shape::disc(at, reach, Some(reach / 6.0)).inked(track.ink));
            marks.push(Shape::Text { at, text, size, bold: true, align }.inked(Ink::Text));
        }
        marks
    }

    /// Every piece at one moment, and above them the marks around the cells in focus.
    pub fn pieces(&self, time: f32) -> Vec<Mark> {
        let (scene, mut marks) = (self.scene, Vec::new());
        let present = || scene.tracks.iter().filter(|track| scene.is_present(track, time));
        if !scene.is_crowded() && time > 0.0 {
            for track in present().filter(|track| time - TAIL < track.arrival()) {
                let points = self.pixels(&track.route((time - TAIL).max(0.0), time));
                marks.push(Shape::Line { points, width: self.radius }.tinted(track.ink, 0.3));
            }
        }
        // A piece in the air passes over the others.
        for aloft in [false, true] {
            let tracks = present().filter(|track| track.jumps(time as usize) == aloft);
            marks.extend(tracks.flat_map(|track| self.piece(track, time, self.radius)));
        }
        let radius = if scene.focus.trips.is_empty() { self.radius } else { self.radius.max(6.0) };
        let focused = scene.focus.tracks.iter().map(|&index| &scene.tracks[index]);
        for track in focused.filter(|track| scene.is_present(track, time)) {
            let (centre, width) = (self.pixel(track.position(time)), (radius / 7.0).max(1.2));
            marks.extend(self.piece(track, time, radius));
            marks.push(Shape::disc(centre, radius, Some(width)).inked(Ink::Text));
        }
        marks.extend(self.alarms());
        marks
    }

    fn alarms(&self) -> impl Iterator<Item = Mark> {
        let reach = (0.8 * self.scale).max(12.0);
        let (focus, width) = (&self.scene.focus, (reach / 10.0).max(3.0));
        let rings = focus.rings.iter().flat_map(move |&cell| {
            let ring = |width| Shape::disc(self.pixel(cell), reach, Some(width));
            [ring(width + 3.0).inked(Ink::Floor), ring(width).inked(Ink::Alarm)]
        });
        let edge = move |ends: &[Point; 2]| Shape::Line { points: self.pixels(ends), width };
        rings.chain(focus.edges.iter().map(edge).map(|line| line.inked(Ink::Alarm)))
    }

    fn piece(&self, track: &Track, time: f32, radius: f32) -> impl Iterator<Item = Mark> {
        let centre = self.pixel(track.position(time));
        let label = self.label(centre, track.label.clone(), track.ink.contrast());
        [Shape::disc(centre, radius, None).inked(track.ink)].into_iter().chain(label)
    }

    /// Nothing, where the text would be too small to read.
    fn label(&self, at: Point, text: String, ink: Ink) -> Option<Mark> {
        let size = self.radius * if text.len() < 3 { 1.1 } else { 0.9 };
        let shown = size >= 11.0 && !text.is_empty();
        shown.then(|| Shape::Text { at, text, size, bold: true, align: Align::Middle }.inked(ink))
    }

    fn cell(&self, cell: Cell) -> Point {
        self.pixel(centre(cell))
    }

    fn pixel(&self, point: Point) -> Point {
        [0, 1].map(|axis| self.origin[axis] + (point[axis] + 0.5) * self.scale)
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
