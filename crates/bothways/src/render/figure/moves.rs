//! The marks of a hop plan's moves.

use super::{Align, Figure, Mark, Shape};
use crate::render::ink::Ink;
use crate::render::look::LOOK;
use crate::render::scene::{Point, Track};

/// How far along its hop a move's number stands: at the first of these that hides the others least.
const NUMBER_PLACES: [f32; 5] = [0.5, 0.25, 0.75, 0.15, 0.85];
/// More numbers than this cannot be read anyway, and comparing them all would be quadratic.
const MOST_NUMBERS_KEPT_CLEAR: usize = 100;

impl Figure<'_> {
    /// The number of each move of a hop plan, on its first hop, and a dot where it begins.
    pub fn move_numbers(&self) -> Vec<Mark> {
        let (reach, mut marks, mut taken) = (0.45 * self.radius, Vec::new(), Vec::new());
        for (&tick, number) in self.scene.step_ends.iter().zip(1..) {
            let Some(track) = self.mover(tick) else { continue };
            let places = NUMBER_PLACES.map(|part| self.pixel(track.position(tick as f32 + part)));
            let clearance = |&[x, y]: &Point| {
                let recent = taken.iter().rev().take(MOST_NUMBERS_KEPT_CLEAR);
                let distances = recent.map(|other: &Point| (x - other[0]).hypot(y - other[1]));
                distances.fold(2.0 * reach, f32::min) as u32
            };
            let at = places.into_iter().rev().max_by_key(clearance).unwrap_or(places[0]);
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

    /// The move that is being made or has just ended: its start, its way so far and its landings.
    pub fn current_move(&self, time: f32) -> Vec<Mark> {
        let before = self.scene.step_at(time).checked_sub(1);
        let Some(from) = before.map(|step| self.scene.step_ends[step]) else { return Vec::new() };
        let Some(track) = self.mover(from) else { return Vec::new() };
        let (reach, width) = (LOOK.dot * self.radius, LOOK.trip.at(self.scale));
        let points = self.pixels(&track.route(from as f32, time));
        let mut marks = vec![Shape::Line { points, width }.inked(track.ink)];
        let cells = &track.path[from as usize..=time as usize];
        for (landing, &cell) in cells.iter().enumerate() {
            let dot = |outline| Shape::disc(self.cell(cell), reach, outline);
            let ink = if landing == 0 { Ink::Floor } else { track.ink };
            marks.extend([dot(None).inked(ink), dot(Some(width)).inked(track.ink)]);
        }
        marks
    }

    /// The piece that moves after this tick.
    fn mover(&self, tick: u32) -> Option<&Track<'_>> {
        self.scene.tracks.iter().find(|track| track.moves(tick as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Scene;
    use crate::{Cell, Grid, Outcome, Report, hop};

    #[test]
    fn moves_along_one_line_have_their_numbers_side_by_side() {
        let [left, right] = [0, 1].map(|x| Cell::new(x, 0));
        let grid = Grid::from_fn(2, 1, |_| true).unwrap();
        let puzzle = hop::Puzzle::new(grid, vec![left], vec![left], hop::Rules::default()).unwrap();
        let plan = hop::Plan::new(vec![vec![left, right], vec![right, left]]);
        let outcome = Outcome::from_bounds(Some(plan), 0, None);
        let report = Report::Hop(puzzle, hop::Solution::new(outcome, hop::Proof::Trivial));
        let marks = Figure::new(&Scene::new(&report, "")).move_numbers();
        let numbers = marks.iter().filter_map(|mark| match mark.shape {
            Shape::Text { at: [x, _], size, .. } => Some((x, size)),
            _ => None,
        });
        let [(first, size), (second, _)] = numbers.collect::<Vec<_>>()[..] else { panic!() };
        assert!((first - second).abs() > size);
    }
}
