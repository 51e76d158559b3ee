//! The marks of pieces, and those that must lie above them.

use std::f32::consts::TAU;

use foldhash::HashMap;

use super::{Align, Figure, Mark, Shape};
use crate::render::ink::Ink;
use crate::render::look::LOOK;
use crate::render::scene::{Kind, Point, Role};

/// Smaller letters than this many pixels cannot be read.
const LEAST_LABEL_SIZE: f32 = 9.8;

/// Where a track is drawn, and how large, in pixels.
struct Spot {
    track: usize,
    centre: Point,
    radius: f32,
}

impl Figure<'_> {
    /// Every piece at one moment, with its tail, and above them the marks of what is in focus.
    pub fn pieces(&self, time: f32) -> Vec<Mark> {
        let scene = self.scene;
        let mut marks = match scene.kind {
            Kind::Hop => self.current_move(time),
            Kind::Fleet if scene.is_crowded() || time == 0.0 => Vec::new(),
            Kind::Fleet => self.tails(time).collect(),
        };
        let mut spots = self.spots(time);
        // A piece in the air passes over the others, and those in focus are never hidden.
        spots.sort_by_key(|&Spot { track, .. }| {
            (scene.focus.has(track), scene.tracks[track].jumps(time as usize))
        });
        marks.extend(spots.iter().flat_map(|spot| self.piece(spot)));
        marks.extend(self.alarms());
        marks
    }

    fn piece(&self, &Spot { track: index, centre, radius }: &Spot) -> impl Iterator<Item = Mark> {
        let track = &self.scene.tracks[index];
        let shape = if track.role == Role::Fixed { Shape::square } else { Shape::disc };
        let hole = (track.role == Role::Idle)
            .then(|| shape(centre, LOOK.hole * radius, None).inked(Ink::Floor));
        let under_label = if hole.is_some() { Ink::Floor } else { track.ink };
        let label = self.label(centre, radius, &track.label, under_label.contrast());
        let outline = shape(centre, radius, Some((radius / 7.0).max(1.2))).inked(Ink::Text);
        let body = shape(centre, radius, None).inked(track.ink);
        [Some(body), hole, label, self.scene.focus.has(index).then_some(outline)]
            .into_iter()
            .flatten()
    }

    fn tails(&self, time: f32) -> impl Iterator<Item = Mark> {
        let tracks = self.scene.tracks.iter().filter(move |track| track.is_present(time));
        tracks.filter(move |track| time - LOOK.tail < track.arrival()).map(move |track| {
            let points = self.pixels(&track.route((time - LOOK.tail).max(0.0), time));
            Shape::Line { points, width: self.radius }.tinted(track.ink, LOOK.tail_tint)
        })
    }

    fn spots(&self, time: f32) -> Vec<Spot> {
        let (tracks, focus) = (self.scene.tracks.iter().enumerate(), &self.scene.focus);
        let spots = tracks.filter(|(_, track)| track.is_present(time)).map(|(index, track)| {
            let radius =
                if focus.trips.contains(&index) { self.bold_radius() } else { self.radius };
            Spot { track: index, centre: self.pixel(track.position(time)), radius }
        });
        let mut spots: Vec<_> = spots.collect();
        // Only in an invalid plan can pieces meet.
        if focus.step.is_some() {
            huddle(&mut spots);
        }
        spots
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

    /// Nothing, where the text would be too small to read.
    pub(super) fn label(&self, at: Point, radius: f32, text: &str, ink: Ink) -> Option<Mark> {
        let size = radius * LOOK.label_sizes.get(text.len())?;
        if size < LEAST_LABEL_SIZE || text.is_empty() {
            return None;
        }
        let text = text.to_owned();
        Some(Shape::Text { at, text, size, bold: true, align: Align::Middle }.inked(ink))
    }

    pub(super) fn bold_radius(&self) -> f32 {
        self.radius.max(LOOK.least_bold_radius)
    }
}

/// Sets spots that are in one place side by side around it.
fn huddle(spots: &mut [Spot]) {
    let mut places = HashMap::<_, Vec<_>>::default();
    for spot in spots {
        places.entry(spot.centre.map(f32::to_bits)).or_default().push(spot);
    }
    for sharers in places.into_values().filter(|sharers| sharers.len() > 1) {
        let angle = TAU / sharers.len() as f32;
        for (place, Spot { centre: [x, y], radius, .. }) in sharers.into_iter().enumerate() {
            let (sine, cosine) = (angle * place as f32).sin_cos();
            *radius *= LOOK.huddle;
            (*x, *y) = (*x - *radius * cosine, *y - *radius * sine);
        }
    }
}
