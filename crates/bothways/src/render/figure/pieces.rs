//! The marks of pieces, goals and paths.

use super::{Align, Figure, Mark, Shape};
use crate::render::ink::Ink;
use crate::render::look::LOOK;
use crate::render::scene::{Kind, Point, Scene, Track, centre};

/// How far paths run from the middle of their cells.
const PATH_OFFSETS: [f32; 6] = [0.0, 0.13, -0.13, 0.26, -0.26, 0.065];
/// Smaller letters than this many pixels cannot be read.
const LEAST_LABEL_SIZE: f32 = 11.0;
/// How far along its hop a move's number stands: at the first of these that hides no other number.
const NUMBER_PLACES: [f32; 3] = [0.5, 0.25, 0.75];
/// More numbers than this cannot be read anyway, and comparing them all would be quadratic.
const MOST_NUMBERS_KEPT_CLEAR: usize = 100;

impl Figure<'_> {
    /// A track's whole way, shifted a little so that ways through one cell lie side by side.
    /// The first in focus keeps to the middle.
    pub fn path(&self, index: usize) -> Mark {
        let Scene { tracks, focus, kind, .. } = self.scene;
        let (track, middle) = (&tracks[index], focus.trips.first().unwrap_or(&0));
        let offset =
            PATH_OFFSETS[(index + tracks.len() - middle) % tracks.len() % PATH_OFFSETS.len()];
        let shift = if *kind == Kind::Hop { 0.0 } else { offset };
        let route = track.route(0.0, track.arrival()).into_iter();
        let points = route.map(|point| self.pixel(point.map(|axis| axis + shift))).collect();
        let (radii, opacity) = if self.scene.is_crowded() { (0.125, 0.5) } else { (0.2, 0.9) };
        Shape::Line { points, width: (radii * self.radius).max(0.6) }.tinted(track.ink, opacity)
    }

    pub fn goal(&self, track: &Track) -> Vec<Mark> {
        let (centre, reach) = (self.cell(track.goal), LOOK.goal_reach * self.radius);
        let mut marks = vec![
            Shape::square(centre, reach, None).inked(Ink::Floor),
            Shape::square(centre, reach, None).tinted(track.ink, LOOK.goal_tint),
            Shape::square(centre, reach, Some((reach / 8.0).max(0.8))).inked(track.ink),
        ];
        marks.extend(self.label(centre, &track.label.to_uppercase(), Ink::Text));
        marks
    }

    /// The trips that the proof or the fault is about: a tinted band, or in a crowd a dark line.
    pub fn trips(&self) -> Vec<Mark> {
        let (scene, mut marks) = (self.scene, Vec::new());
        let (radius, width) = (self.bold_radius(), LOOK.trip.at(self.scale));
        for track in scene.focus.trips.iter().map(|&index| &scene.tracks[index]) {
            let route = if scene.is_planned() {
                track.route(0.0, track.arrival())
            } else {
                vec![centre(track.start), centre(track.goal)]
            };
            let line = |width| Shape::Line { points: self.pixels(&route), width };
            if !scene.is_crowded() {
                marks.push(line(3.0 * width).tinted(track.ink, 0.25));
                continue;
            }
            marks.extend([line(3.0 * width).tinted(Ink::Floor, 0.8), line(width).inked(Ink::Text)]);
            for (outline, ink) in [(None, Ink::Floor), (Some(width), Ink::Text)] {
                marks.push(
                    Shape::disc(self.cell(track.start), LOOK.dot * radius, outline).inked(ink),
                );
                marks.push(
                    Shape::square(self.cell(track.goal), LOOK.goal_reach * radius, outline)
                        .inked(ink),
                );
            }
        }
        marks
    }

    /// The number of each move of a hop plan, on its first hop, and a dot where it begins.
    pub fn move_numbers(&self) -> Vec<Mark> {
        let (reach, mut marks, mut taken) = (0.45 * self.radius, Vec::new(), Vec::new());
        for (&tick, number) in self.scene.step_ends.iter().zip(1..) {
            let mover = self.scene.tracks.iter().find(|track| track.moves(tick as usize));
            let Some(track) = mover else { continue };
            let places = NUMBER_PLACES.map(|part| self.pixel(track.position(tick as f32 + part)));
            let is_clear = |&[x, y]: &Point| {
                let mut recent = taken.iter().rev().take(MOST_NUMBERS_KEPT_CLEAR);
                recent.all(|other: &Point| (x - other[0]).abs().max((y - other[1]).abs()) > reach)
            };
            let at = places.into_iter().find(is_clear).unwrap_or(places[0]);
            taken.push(at);
            let from = self.cell(track.path[tick as usize]);
            marks.push(Shape::disc(from, reach / 2.0, None).inked(track.ink));
            let (text, size, align) = (number.to_string(), 1.2 * reach, Align::Middle);
            marks.push(Shape::disc(at, reach, None).inked(Ink::Floor));
            marks.push(Shape::disc(at, reach, Some(reach / 6.0)).inked(track.ink));
            marks.push(Shape::Text { at, text, size, bold: true, align }.inked(Ink::Text));
        }
        marks
    }

    /// Every piece at one moment, with its tail, and above them the marks of what is in focus.
    pub fn pieces(&self, time: f32) -> Vec<Mark> {
        let (scene, mut marks) = (self.scene, Vec::new());
        let present = || scene.tracks.iter().filter(|track| scene.is_present(track, time));
        if !scene.is_crowded() && time > 0.0 {
            for track in present().filter(|track| time - LOOK.tail < track.arrival()) {
                let points = self.pixels(&track.route((time - LOOK.tail).max(0.0), time));
                marks.push(
                    Shape::Line { points, width: self.radius }.tinted(track.ink, LOOK.tail_tint),
                );
            }
        }
        // A piece in the air passes over the others.
        for aloft in [false, true] {
            let tracks = present().filter(|track| track.jumps(time as usize) == aloft);
            marks.extend(tracks.flat_map(|track| self.piece(track, time, self.radius)));
        }
        let radius = if scene.focus.trips.is_empty() { self.radius } else { self.bold_radius() };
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
        let reach = LOOK.alarm.at(self.scale);
        let (focus, width) = (&self.scene.focus, LOOK.alarm_line.at(self.scale));
        let rings = focus.rings.iter().flat_map(move |&cell| {
            let ring = |width| Shape::disc(self.pixel(cell), reach, Some(width));
            [ring(width + 3.0).inked(Ink::Floor), ring(width).inked(Ink::Alarm)]
        });
        let edge = move |ends: &[Point; 2]| Shape::Line { points: self.pixels(ends), width };
        rings.chain(focus.edges.iter().map(edge).map(|line| line.inked(Ink::Alarm)))
    }

    fn piece(&self, track: &Track, time: f32, radius: f32) -> impl Iterator<Item = Mark> {
        let centre = self.pixel(track.position(time));
        let label = self.label(centre, &track.label, track.ink.contrast());
        [Shape::disc(centre, radius, None).inked(track.ink)].into_iter().chain(label)
    }

    /// Nothing, where the text would be too small to read.
    fn label(&self, at: Point, text: &str, ink: Ink) -> Option<Mark> {
        let size = self.radius * LOOK.label_sizes.get(text.len())?;
        if size < LEAST_LABEL_SIZE || text.is_empty() {
            return None;
        }
        let text = text.to_owned();
        Some(Shape::Text { at, text, size, bold: true, align: Align::Middle }.inked(ink))
    }

    fn bold_radius(&self) -> f32 {
        self.radius.max(LOOK.least_bold_radius)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Grid, Outcome, Report, hop};

    #[test]
    fn moves_along_one_line_have_their_numbers_side_by_side() {
        let [left, right] = [0, 1].map(|x| Cell::new(x, 0));
        let grid = Grid::from_fn(2, 1, |_| true).unwrap();
        let puzzle = hop::Puzzle::new(grid, vec![left], vec![left], hop::Rules::default()).unwrap();
        let plan = hop::Plan::new(vec![vec![left, right], vec![right, left]]);
        let outcome = Outcome::from_bounds(Some(plan), 0, None);
        let report = Report::Hop(puzzle, hop::Solution { outcome, proof: hop::Proof::Trivial });
        let marks = Figure::new(&Scene::new(&report, "")).move_numbers();
        let numbers = marks.iter().filter_map(|mark| match mark.shape {
            Shape::Text { at: [x, _], size, .. } => Some((x, size)),
            _ => None,
        });
        let [(first, size), (second, _)] = numbers.collect::<Vec<_>>()[..] else { panic!() };
        assert!((first - second).abs() > size);
    }
}
