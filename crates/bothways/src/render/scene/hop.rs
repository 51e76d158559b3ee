//! The scenes of hop puzzles.

use super::{Caption, Focus, Kind, Layout, Scene, Track};
use crate::Cell;
use crate::hop::{Directions, Plan, Puzzle};
use crate::render::ink::Ink;

impl<'a> Scene<'a> {
    /// The scene of a puzzle that has not been solved: its board, pieces and goals.
    pub fn of_puzzle(puzzle: &'a Puzzle, title: &'a str) -> Self {
        Self::of_hop(puzzle, None, Caption::before_solving(puzzle.grid()), title)
    }

    pub(super) fn of_hop(
        puzzle: &'a Puzzle,
        plan: Option<&Plan>,
        mut caption: Caption,
        title: &'a str,
    ) -> Self {
        let (grid, rules) = (puzzle.grid(), puzzle.rules());
        let layout =
            if rules.directions == Directions::Six { Layout::Hexagonal } else { Layout::Square };
        let (paths, step_ends) = replay(puzzle, plan);
        // Pieces are alike, so they differ in colour only to be followed through a plan.
        let track = |(index, path): (usize, Vec<Cell>)| Track {
            name: (index + 1).to_string(),
            ink: Ink::of_piece(if plan.is_some() { index } else { 0 }),
            ..Track::new(path.into(), layout)
        };
        let tracks: Vec<_> = paths.into_iter().enumerate().map(track).collect();

        caption.facts.push(("Pieces", tracks.len().to_string()));
        caption.facts.push(("Directions", rules.directions.to_string()));
        caption.facts.extend(rules.chains.then(|| ("Chains of jumps", "one move".to_owned())));
        let (kind, common_goals, focus) = (Kind::Hop, puzzle.goal().to_vec(), Focus::default());
        Self { title, grid, kind, layout, tracks, common_goals, step_ends, caption, focus }
    }
}

/// Each piece's cell at each tick up to its last move, and the tick at which each move ends.
fn replay(puzzle: &Puzzle, plan: Option<&Plan>) -> (Vec<Vec<Cell>>, Vec<u32>) {
    let mut paths: Vec<_> = puzzle.start().iter().map(|&cell| vec![cell]).collect();
    let Some(plan) = plan else { return (paths, Vec::new()) };
    let (mut step_ends, mut tick) = (vec![0], 0);
    for cells in plan.moves() {
        if let Some(path) = paths.iter_mut().find(|path| path.last() == cells.first()) {
            // The piece has stood still since its last move.
            path.resize(tick, cells[0]);
            path.extend(cells);
            tick = path.len() - 1;
        }
        step_ends.push(tick as u32);
    }
    (paths, step_ends)
}
