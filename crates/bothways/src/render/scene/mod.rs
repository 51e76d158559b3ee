//! What there is to draw, whatever kind of result it came from.
//!
//! Time runs in ticks, in each of which a piece makes at most one straight move or jump. A fleet's
//! step is one tick; a hop puzzle's move is one tick for each jump in its chain.

mod caption;
mod congestion;
mod fleet;
mod focus;
mod hop;
mod labels;
mod layout;
mod track;

use serde::Serialize;

pub(super) use self::caption::Caption;
pub(super) use self::focus::Focus;
pub(super) use self::layout::Layout;
pub(super) use self::track::{Role, Track};
use crate::{Cell, Grid, Report};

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
    pub(super) layout: Layout,
    pub(super) tracks: Vec<Track<'a>>,
    /// Goals that belong to no one piece: those of a hop puzzle, and those on agents' lists.
    pub(super) common_goals: Vec<Cell>,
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

impl<'a> Scene<'a> {
    /// The scene of a result, with or without a plan. The title is usually the input's file name.
    pub fn new(report: &'a Report, title: &'a str) -> Self {
        match report {
            Report::Fleet(instance, solution) => {
                let focus = Focus::on_proof(instance, &solution.proof);
                let caption = Caption::on(report);
                Self::of_fleet(instance, solution.outcome.plan(), caption, focus, title)
            }
            Report::Hop(puzzle, solution) => {
                Self::of_hop(puzzle, solution.outcome.plan(), Caption::on(report), title)
            }
        }
    }

    pub(super) fn is_planned(&self) -> bool {
        !self.step_ends.is_empty()
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.tracks.len() > CROWD
    }

    /// The step that is being made at a time, or that ends then.
    pub(super) fn step_at(&self, time: f32) -> usize {
        self.step_ends.partition_point(|&end| (end as f32) < time)
    }
}
