//! Turns each kind of result into a scene.

use std::borrow::Cow;

use super::{Caption, Focus, Kind, Scene, Track};
use crate::render::ink::Ink;
use crate::{Cell, Report, fleet, hop};

/// The most characters that fit on a piece.
const LABEL_LENGTH: usize = 3;

impl<'a> Scene<'a> {
    /// The scene of a result, with or without a plan. The title is usually the input's file name.
    pub fn new(report: &'a Report, title: &'a str) -> Self {
        match report {
            Report::Fleet(instance, fleet::Solution { outcome, proof }) => {
                let focus = Focus::on(instance, proof.agents(), proof.cells());
                let caption = Caption::on(report, "step");
                Self::of_fleet(instance, outcome.plan(), caption, focus, title)
            }
            Report::Hop(puzzle, solution) => {
                Self::of_hop(puzzle, solution.outcome.plan(), Caption::on(report, "move"), title)
            }
        }
    }

    /// The scene of an invalid plan, with the fault that [`fleet::check_plan`] found in it.
    pub fn of_fault(
        instance: &'a fleet::Instance,
        plan: &'a fleet::Plan,
        fault: &fleet::Fault,
        title: &'a str,
    ) -> Self {
        let place = Focus::on(instance, &fault.agents, fault.cell.as_slice());
        let focus = Focus { step: Some(fault.step), ..place };
        Self::of_fleet(instance, Some(plan), Caption::on_fault(fault), focus, title)
    }

    fn of_fleet(
        instance: &'a fleet::Instance,
        plan: Option<&'a fleet::Plan>,
        mut caption: Caption,
        focus: Focus,
        title: &'a str,
    ) -> Self {
        let track = |(index, agent): (usize, &'a fleet::Agent)| {
            let path =
                plan.and_then(|plan| plan.paths().get(index)).filter(|path| !path.is_empty());
            let path = path.map_or(std::slice::from_ref(&agent.start), Vec::as_slice).into();
            let (name, ink) = (instance.name(index), Ink::of_piece(index));
            let label = label(&name, index);
            Track { name, label, ink, start: agent.start, goal: agent.destination(), path }
        };
        let tracks: Vec<_> = instance.agents().iter().enumerate().map(track).collect();
        let (grid, fleet::Rules { following, vanish, .. }) = (instance.grid(), instance.rules());

        caption.facts.push(("Agents", tracks.len().to_string()));
        caption.facts.extend(plan.map(|plan| ("Sum of costs", plan.sum_of_costs().to_string())));
        caption.facts.extend((!following).then(|| ("Following", "forbidden".to_owned())));
        caption.facts.extend(vanish.then(|| ("At their goals", "agents vanish".to_owned())));
        let step_ends = plan.map(|plan| (0..=plan.makespan()).collect()).unwrap_or_default();
        Self { title, grid, kind: Kind::Fleet, vanish, tracks, step_ends, caption, focus }
    }

    fn of_hop(
        puzzle: &'a hop::Puzzle,
        plan: Option<&hop::Plan>,
        mut caption: Caption,
        title: &'a str,
    ) -> Self {
        let (paths, step_ends) = replay(puzzle, plan);
        // Pieces are alike, so only a plan tells which takes which goal and earns them colours.
        let track = |(index, (path, &any_goal)): (usize, (Vec<Cell>, &Cell))| Track {
            name: (index + 1).to_string(),
            label: String::new(),
            ink: Ink::of_piece(if plan.is_some() { index } else { 0 }),
            start: path[0],
            goal: if plan.is_some() { path[path.len() - 1] } else { any_goal },
            path: Cow::Owned(path),
        };
        let tracks: Vec<_> = paths.into_iter().zip(puzzle.goal()).enumerate().map(track).collect();

        let (grid, rules) = (puzzle.grid(), puzzle.rules());
        caption.facts.push(("Pieces", tracks.len().to_string()));
        caption.facts.push(("Directions", rules.directions.to_string()));
        caption.facts.extend(rules.chains.then(|| ("Chains of jumps", "one move".to_owned())));
        let focus = Focus::default();
        Self { title, grid, kind: Kind::Hop, vanish: false, tracks, step_ends, caption, focus }
    }
}

/// The name if it fits on a piece, else the index, else nothing.
fn label(name: &str, index: usize) -> String {
    let fits = |label: &String| label.len() <= LABEL_LENGTH && label.is_ascii();
    [name.to_owned(), index.to_string()].into_iter().find(fits).unwrap_or_default()
}

/// Each piece's cell at each tick up to its last move, and the tick at which each move ends.
fn replay(puzzle: &hop::Puzzle, plan: Option<&hop::Plan>) -> (Vec<Vec<Cell>>, Vec<u32>) {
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
