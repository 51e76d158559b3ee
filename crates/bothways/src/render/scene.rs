//! What there is to draw, whatever kind of result it came from.
//!
//! Time runs in ticks, in each of which a piece makes at most one straight move or jump. A fleet's
//! step is one tick; a hop puzzle's move is one tick for each jump in its chain.

use std::borrow::Cow;
use std::f32::consts::PI;

use serde::Serialize;

use super::ink::Ink;
use crate::{Cell, Grid};

/// A place between cells, or on a picture.
pub(super) type Point = [f32; 2];

/// With more pieces than this, showing every goal and trail would hide the pieces themselves.
const CROWD: usize = 60;

/// How far a jump swings aside, in cells, so that the piece is seen to clear its neighbour.
const SWING: f32 = 0.55;

/// Straight pieces that make up the arc of a jump.
const ARC_PIECES: u32 = 12;

/// A board, the pieces' ways across it, and the verdict, ready for any writer of this module.
#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub(super) title: &'a str,
    pub(super) grid: &'a Grid,
    pub(super) kind: Kind,
    /// Pieces leave the board from their goals.
    pub(super) vanish: bool,
    pub(super) tracks: Vec<Track<'a>>,
    /// The tick at which each step ends, from step 0 on; empty when there is no plan.
    pub(super) stops: Vec<u32>,
    pub(super) verdict: Verdict,
    pub(super) focus: Focus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Fleet,
    Hop,
}

impl Kind {
    /// What a plan's length is counted in.
    pub fn unit(self) -> &'static str {
        if self == Self::Hop { "move" } else { "step" }
    }
}

/// One agent or piece.
#[derive(Clone, Debug)]
pub(super) struct Track<'a> {
    pub name: String,
    /// What is written on the piece; often nothing.
    pub label: String,
    pub ink: Ink,
    pub start: Cell,
    pub goal: Cell,
    /// Its cell at each tick up to its last move. Never empty, but it may stray off the board.
    pub path: Cow<'a, [Cell]>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Verdict {
    /// That of the outcome, or `invalid`.
    pub status: String,
    pub headline: String,
    pub reason: String,
    pub lower_bound: Option<u32>,
    /// Further figures, each with its name.
    pub facts: Vec<(&'static str, String)>,
}

/// What the proof or the fault is about.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Focus {
    pub tracks: Vec<usize>,
    /// Those of the tracks whose whole trips are drawn.
    pub trips: Vec<usize>,
    /// Cells that lie alone, each to be ringed.
    pub rings: Vec<Point>,
    /// The outline of the other cells, such as a corridor's, side by side.
    pub edges: Vec<[Point; 2]>,
    /// The step of a fault.
    pub step: Option<u32>,
}

impl Scene<'_> {
    pub(super) fn is_planned(&self) -> bool {
        !self.stops.is_empty()
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.tracks.len() > CROWD
    }

    pub(super) fn is_present(&self, track: &Track, time: f32) -> bool {
        !self.vanish || time < track.path.len() as f32 || track.path.last() != Some(&track.goal)
    }
}

impl Track<'_> {
    /// The tick of its last move.
    pub fn arrival(&self) -> f32 {
        (self.path.len() - 1) as f32
    }

    /// Where it is drawn at a time that may lie between ticks.
    pub fn position(&self, time: f32) -> Point {
        let ([x, y], [dx, dy]) = (centre(self.cell(time as usize)), self.heading(time as usize));
        let part = time.fract();
        let swing =
            if self.jumps(time as usize) { SWING * (PI * part).sin() / dx.hypot(dy) } else { 0.0 };
        [x + dx * part + dy * swing, y + dy * part - dx * swing]
    }

    /// The corners of the way that it goes between two times.
    pub fn route(&self, from: f32, until: f32) -> Vec<Point> {
        let until = until.min(self.arrival());
        let mut times = vec![from];
        for tick in from as usize..until.ceil() as usize {
            let heading = self.heading(tick);
            let pieces = match self.jumps(tick) {
                true => ARC_PIECES,
                false => u32::from(heading != self.heading(tick + 1) && heading != [0.0; 2]),
            };
            let ends = (1..=pieces).map(|piece| tick as f32 + piece as f32 / pieces as f32);
            times.extend(ends.filter(|&time| from < time && time < until));
        }
        times.push(until);
        times.into_iter().map(|time| self.position(time)).collect()
    }

    /// Whether it passes over a cell between this tick and the next.
    pub fn jumps(&self, tick: usize) -> bool {
        self.heading(tick).iter().any(|axis| axis.abs() > 1.0)
    }

    fn cell(&self, tick: usize) -> Cell {
        self.path[tick.min(self.path.len() - 1)]
    }

    fn heading(&self, tick: usize) -> Point {
        let ([x, y], [next_x, next_y]) = (centre(self.cell(tick)), centre(self.cell(tick + 1)));
        [next_x - x, next_y - y]
    }
}

/// An invalid plan's cell past the top or left edge has a coordinate that wrapped around.
pub(super) fn centre(cell: Cell) -> Point {
    [cell.x, cell.y].map(|axis| axis.cast_signed() as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn track(cells: &[(u32, u32)]) -> Track<'static> {
        let path: Vec<Cell> = cells.iter().map(|&cell| cell.into()).collect();
        let (name, label) = Default::default();
        Track { name, label, ink: Ink::Text, start: path[0], goal: path[0], path: path.into() }
    }

    #[test]
    fn a_route_keeps_only_its_corners() {
        let track = track(&[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]);
        assert_eq!(track.route(0.0, 9.0), [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0]]);
        assert_eq!(track.route(1.5, 2.5), [[1.5, 0.0], [2.0, 0.0], [2.0, 0.5]]);
    }

    #[test]
    fn a_jump_swings_around_the_piece_that_it_clears() {
        let track = track(&[(0, 1), (2, 1)]);
        assert_eq!(track.position(0.5), [1.0, 1.0 - SWING]);
        assert_eq!(track.position(1.0), [2.0, 1.0]);
    }
}
