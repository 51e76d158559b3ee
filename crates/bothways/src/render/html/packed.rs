//! The scene in few bytes of JSON.

use std::fmt::Write;
use std::ptr;

use foldhash::HashMap;
use serde::Serialize;

use crate::geometry::shifted;
use crate::render::scene::{Caption, Focus, Kind, Layout, Point, Role, Scene, Track};
use crate::{Cell, Grid};

/// The scene as `page/scene.js` reads it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Packed<'a> {
    title: &'a str,
    kind: Kind,
    #[serde(flatten)]
    caption: &'a Caption,
    layout: Layout,
    frame: [Point; 2],
    crowded: bool,
    width: u32,
    height: u32,
    runs: Vec<usize>,
    lanes: String,
    /// The distinct lists of goals, which may be long and shared by many agents.
    lists: Vec<&'a [Cell]>,
    tracks: Vec<PackedTrack<'a>>,
    common_goals: &'a [Cell],
    step_ends: &'a [u32],
    focus: &'a Focus,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PackedTrack<'a> {
    name: &'a str,
    label: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    goal_label: Option<&'a str>,
    colour: String,
    contrast: String,
    start: Cell,
    #[serde(skip_serializing_if = "is_default")]
    role: Role,
    #[serde(skip_serializing_if = "is_default")]
    via: &'a [Cell],
    goal: Option<Cell>,
    #[serde(skip_serializing_if = "is_default")]
    list: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    vanishes: bool,
    path: String,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl<'a> Packed<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let (mut lists, mut places) = (Vec::new(), HashMap::default());
        for list in scene.tracks.iter().map(|track| track.choices).filter(|list| !list.is_empty()) {
            places.entry(ptr::from_ref(list)).or_insert_with(|| {
                lists.push(list);
                lists.len() - 1
            });
        }
        let pack = |track: &'a Track| PackedTrack {
            name: &track.name,
            label: &track.label,
            goal_label: (track.goal_label != track.label).then_some(&track.goal_label),
            colour: track.ink.to_string(),
            contrast: track.ink.contrast().to_string(),
            start: track.start,
            role: track.role,
            via: track.via,
            goal: track.goal,
            list: places.get(&ptr::from_ref(track.choices)).copied(),
            vanishes: track.vanishes,
            path: pack_path(&track.path),
        };
        Self {
            title: scene.title,
            kind: scene.kind,
            caption: &scene.caption,
            layout: scene.layout,
            frame: scene.layout.frame(scene.grid),
            crowded: scene.is_crowded(),
            width: scene.grid.width(),
            height: scene.grid.height(),
            runs: runs(scene.grid),
            lanes: pack_lanes(scene.grid),
            lists,
            tracks: scene.tracks.iter().map(pack).collect(),
            common_goals: &scene.common_goals,
            step_ends: &scene.step_ends,
            focus: &scene.focus,
        }
    }
}

/// The lengths of alternate runs of floor and wall, row by row, beginning with floor.
fn runs(grid: &Grid) -> Vec<usize> {
    let mut runs = vec![0];
    for run in grid.rows().flat_map(|row| row.chunk_by(bool::eq)) {
        let on_floor = runs.len() % 2 == 1;
        match runs.last_mut() {
            Some(length) if run[0] == on_floor => *length += run.len(),
            _ => runs.push(run.len()),
        }
    }
    runs
}

/// Spells the arrows row by row, as in `>>3v`, where a number of cells without one lie between.
fn pack_lanes(grid: &Grid) -> String {
    let (mut packed, mut next) = (String::new(), 0);
    for (cell, lane) in grid.lanes() {
        if grid.index(cell) > next {
            packed += &(grid.index(cell) - next).to_string();
        }
        packed.push(lane.mark());
        next = grid.index(cell) + 1;
    }
    packed
}

/// Spells a path such as `3,4;3rwd`, in at most one byte for each step to a neighbour.
fn pack_path(path: &[Cell]) -> String {
    let moves = path.windows(2).map(|pair| (letter(pair[0], pair[1]), pair[1]));
    let moves: Vec<_> = [(None, path[0])].into_iter().chain(moves).collect();
    let mut packed = String::new();
    for run in moves.chunk_by(|one, next| one.0.is_some() && one.0 == next.0) {
        // Writing to a string cannot fail.
        let _ = match run[0] {
            (None, Cell { x, y }) => write!(packed, "{x},{y};"),
            (Some(letter), _) if run.len() == 1 => packed.write_char(letter),
            (Some(letter), _) => write!(packed, "{}{letter}", run.len()),
        };
    }
    packed
}

/// The letter of a wait, or of a step to a neighbour.
fn letter(from: Cell, to: Cell) -> Option<char> {
    let letters = [('w', (0, 0)), ('u', (0, -1)), ('d', (0, 1)), ('l', (-1, 0)), ('r', (1, 0))];
    letters.into_iter().find(|&(_, offset)| shifted(from, offset) == to).map(|(letter, _)| letter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Lane;

    #[test]
    fn a_path_is_packed_as_runs_and_leaps() {
        let cells = [(3, 4), (4, 4), (5, 4), (5, 4), (5, 5), (7, 5), (9, 5), (9, 4), (8, 4)];
        assert_eq!(pack_path(&cells.map(Cell::from)), "3,4;2rwd7,5;9,5;ul");
    }

    #[test]
    fn lanes_are_packed_with_the_gaps_between_them() {
        let lanes = [((0, 0), Lane::Right), ((1, 0), Lane::Right), ((2, 1), Lane::Down)];
        let grid = Grid::from_fn(3, 2, |_| true).unwrap();
        let grid = grid.with_lanes(lanes.map(|(cell, lane)| (cell.into(), lane)));
        assert_eq!(pack_lanes(&grid), ">>3v");
    }

    #[test]
    fn runs_begin_with_floor_and_span_rows() {
        let grid = Grid::from_fn(3, 2, |cell| cell.x == 1).unwrap();
        assert_eq!(runs(&grid), [0, 1, 1, 2, 1, 1]);
    }
}
