//! Where one agent or piece is at any time.

use std::borrow::Cow;
use std::f32::consts::PI;

use serde::Serialize;

use super::{Layout, Point};
use crate::Cell;
use crate::render::ink::Ink;
use crate::render::look::LOOK;

/// Along either axis, a step goes less far than this in every layout, and a jump farther.
const LONGEST_STEP: f32 = 1.5;

/// Whether a piece has anywhere to be, which its shape shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Busy,
    /// It moves only to make way.
    Idle,
    Fixed,
}

/// One agent or piece.
#[derive(Clone, Debug)]
pub struct Track<'a> {
    pub name: String,
    /// What is written on the piece, and on its goals; often nothing.
    pub label: String,
    pub goal_label: String,
    pub ink: Ink,
    pub start: Cell,
    pub role: Role,
    /// The cells that it must visit, in order.
    pub via: &'a [Cell],
    /// Its own goal, or that one of its choices which the plan gives it.
    pub goal: Option<Cell>,
    /// The cells on any of which it may end, if it has a list of goals.
    pub choices: &'a [Cell],
    /// Whether it leaves the board in the step after its last move.
    pub vanishes: bool,
    /// Its cell at each tick up to its last move. Never empty, but it may stray off the board.
    pub path: Cow<'a, [Cell]>,
    pub layout: Layout,
}

impl<'a> Track<'a> {
    /// A nameless piece that has no goal of its own.
    pub fn new(path: Cow<'a, [Cell]>, layout: Layout) -> Self {
        let (name, label, goal_label, role, via, goal, choices, vanishes) = Default::default();
        let (ink, start) = (Ink::Text, path[0]);
        Self {
            name,
            label,
            goal_label,
            ink,
            start,
            role,
            via,
            goal,
            choices,
            vanishes,
            path,
            layout,
        }
    }

    pub fn is_present(&self, time: f32) -> bool {
        !self.vanishes || time < self.arrival() + 1.0
    }

    /// The cells that its trip must pass, in order.
    pub fn stops(&self) -> impl Iterator<Item = Cell> {
        [self.start].into_iter().chain(self.via.iter().copied()).chain(self.goal)
    }

    /// The tick of its last move.
    pub fn arrival(&self) -> f32 {
        (self.path.len() - 1) as f32
    }

    /// Where it is drawn at a time that may lie between ticks.
    pub fn position(&self, time: f32) -> Point {
        let (tick, part) = (time as usize, time.fract());
        let ([x, y], [dx, dy]) = (self.place(tick), self.heading(tick));
        let swing =
            if self.jumps(tick) { LOOK.swing * (PI * part).sin() / dx.hypot(dy) } else { 0.0 };
        [x + dx * part + dy * swing, y + dy * part - dx * swing]
    }

    /// The corners of the way that it goes between two times.
    pub fn route(&self, from: f32, until: f32) -> Vec<Point> {
        let until = until.min(self.arrival());
        let mut times = vec![from];
        for tick in from as usize..until.ceil() as usize {
            let corners = if self.jumps(tick) { LOOK.arc_corners } else { self.bends(tick).into() };
            let ends = (1..=corners).map(|corner| tick as f32 + corner as f32 / corners as f32);
            times.extend(ends.filter(|&time| from < time && time < until));
        }
        times.push(until);
        times.into_iter().map(|time| self.position(time)).collect()
    }

    /// Whether it changes its cell between this tick and the next.
    pub fn moves(&self, tick: usize) -> bool {
        self.cell(tick) != self.cell(tick + 1)
    }

    /// Whether it passes over a cell between this tick and the next.
    pub fn jumps(&self, tick: usize) -> bool {
        self.heading(tick).iter().any(|axis| axis.abs() > LONGEST_STEP)
    }

    /// Whether a straight stretch ends with the move from this tick.
    fn bends(&self, tick: usize) -> bool {
        let heading = self.heading(tick);
        heading != [0.0; 2] && heading != self.heading(tick + 1)
    }

    fn cell(&self, tick: usize) -> Cell {
        self.path[tick.min(self.path.len() - 1)]
    }

    fn place(&self, tick: usize) -> Point {
        self.layout.centre(self.cell(tick))
    }

    fn heading(&self, tick: usize) -> Point {
        let ([x, y], [next_x, next_y]) = (self.place(tick), self.place(tick + 1));
        [next_x - x, next_y - y]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn track(cells: &[(u32, u32)]) -> Track<'static> {
        Track::new(cells.iter().map(|&cell| cell.into()).collect(), Layout::Square)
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
        assert_eq!(track.position(0.5), [1.0, 1.0 - LOOK.swing]);
        assert_eq!(track.position(1.0), [2.0, 1.0]);
    }
}
