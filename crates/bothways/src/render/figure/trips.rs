//! The marks of goals and paths.

use super::{Figure, Mark, Shape};
use crate::Cell;
use crate::render::ink::Ink;
use crate::render::look::LOOK;
use crate::render::scene::{Kind, Layout, Scene};

/// How far paths run from the middle of their cells.
const PATH_OFFSETS: [f32; 6] = [0.0, 0.13, -0.13, 0.26, -0.26, 0.065];

impl Figure<'_> {
    /// A track's whole way.
    pub fn path(&self, index: usize) -> Mark {
        let (track, shift) = (&self.scene.tracks[index], self.shift(index));
        let route = track.route(0.0, track.arrival()).into_iter();
        let points = route.map(|point| self.pixel(point.map(|axis| axis + shift))).collect();
        let (radii, opacity) = if self.scene.is_crowded() { (0.125, 0.5) } else { (0.2, 0.9) };
        Shape::Line { points, width: (radii * self.radius).max(0.6) }.tinted(track.ink, opacity)
    }

    /// How far a track's way is shifted, so that ways through one cell lie side by side. The first
    /// in focus keeps to the middle.
    fn shift(&self, index: usize) -> f32 {
        let Scene { tracks, focus, kind, .. } = self.scene;
        let place = (index + tracks.len() - focus.trips.first().unwrap_or(&0)) % tracks.len();
        if *kind == Kind::Hop { 0.0 } else { PATH_OFFSETS[place % PATH_OFFSETS.len()] }
    }

    pub fn common_goals(&self) -> impl Iterator<Item = Mark> {
        self.scene.common_goals.iter().flat_map(|&cell| self.goal(cell, Ink::Grey))
    }

    /// The agents' own goals, and their `via` cells.
    pub fn goals(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for track in &self.scene.tracks {
            let Some(cell) = track.goal else { continue };
            marks.extend(self.goal(cell, track.ink));
            marks.extend(self.label(self.cell(cell), self.radius, &track.goal_label, Ink::Text));
        }
        for (index, track) in self.scene.tracks.iter().enumerate() {
            for (&cell, number) in track.via.iter().zip(1..) {
                let at = self.cell(cell).map(|axis| axis + self.shift(index) * self.scale);
                let reach = LOOK.via_reach * self.radius;
                let diamond = |outline| Shape::diamond(at, reach, outline);
                marks.push(diamond(None).inked(Ink::Floor));
                marks.push(diamond(Some((reach / 5.0).max(0.8))).inked(track.ink));
                marks.extend(self.label(at, reach, &format!("{number}"), Ink::Text));
            }
        }
        marks
    }

    fn goal(&self, cell: Cell, ink: Ink) -> [Mark; 3] {
        let shape =
            if self.scene.layout == Layout::Square { Shape::square } else { Shape::hexagon };
        let (centre, reach) = (self.cell(cell), LOOK.goal_reach * self.radius);
        [
            shape(centre, reach, None).inked(Ink::Floor),
            shape(centre, reach, None).tinted(ink, LOOK.goal_tint),
            shape(centre, reach, Some((reach / 8.0).max(0.8))).inked(ink),
        ]
    }

    /// The trips that the proof or the fault is about: a tinted band, or in a crowd a dark line.
    pub fn trips(&self) -> Vec<Mark> {
        let (scene, mut marks) = (self.scene, Vec::new());
        let (radius, width) = (self.bold_radius(), LOOK.trip.at(self.scale));
        for track in scene.focus.trips.iter().map(|&index| &scene.tracks[index]) {
            let route = if scene.is_planned() {
                track.route(0.0, track.arrival())
            } else {
                track.stops().map(|cell| scene.layout.centre(cell)).collect()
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
                let goal = |cell| Shape::square(self.cell(cell), LOOK.goal_reach * radius, outline);
                marks.extend(track.goal.map(|cell| goal(cell).inked(ink)));
            }
        }
        marks
    }
}
