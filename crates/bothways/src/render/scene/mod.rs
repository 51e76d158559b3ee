//! What there is to draw, whatever kind of result it came from.
//!
//! Time runs in ticks, in each of which a piece makes at most one straight move or jump. A fleet's
//! step is one tick; a hop puzzle's move is one tick for each jump in its chain.

mod build;
mod caption;
mod focus;
mod track;

use serde::Serialize;

pub(super) use self::caption::Caption;
pub(super) use self::focus::Focus;
pub(super) use self::track::Track;
use crate::{Cell, Grid};

/// A place between cells, or on a picture.
pub(super) type Point = [f32; 2];

/// With more pieces than this, showing every goal and trail would hide the pieces themselves.
const CROWD: usize = 60;

/// A board, the pieces' ways across it, and the caption, ready for any writer of this module.
#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub(super) title: &'a str,
    pub(super) grid: &'a Grid,
    pub(super) kind: Kind,
    /// Pieces leave the board from their goals.
    pub(super) vanish: bool,
    pub(super) tracks: Vec<Track<'a>>,
    /// The tick at which each step ends, from step 0 on; empty when there is no plan.
    pub(super) step_ends: Vec<u32>,
    pub(super) caption: Caption,
    pub(super) focus: Focus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Fleet,
    Hop,
}

impl Scene<'_> {
    pub(super) fn is_planned(&self) -> bool {
        !self.step_ends.is_empty()
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.tracks.len() > CROWD
    }

    /// In an invalid plan an agent may stop short of its goal, and then it does not vanish.
    pub(super) fn is_present(&self, track: &Track, time: f32) -> bool {
        !self.vanish || time < track.arrival() + 1.0 || track.path.last() != Some(&track.goal)
    }
}

/// An invalid plan's cell past the top or left edge has a coordinate that wrapped around.
pub(super) fn centre(cell: Cell) -> Point {
    [cell.x, cell.y].map(|axis| axis.cast_signed() as f32)
}
