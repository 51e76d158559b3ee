//! Turns each kind of result into a scene.

use std::borrow::Cow;

use foldhash::HashSet;

use super::ink::Ink;
use super::scene::{Focus, Kind, Scene, Track, Verdict, centre};
use crate::{Cell, Report, Status, fleet, hop};

/// More highlighted trips than this are a tangle that shows nothing.
const MOST_TRIPS: usize = 5;

/// The most characters that fit on a piece.
const LABEL_LENGTH: usize = 3;

const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

impl<'a> Scene<'a> {
    /// The scene of a result, with or without a plan. The title is usually the input's file name.
    pub fn new(report: &'a Report, title: &'a str) -> Self {
        match report {
            Report::Fleet(instance, fleet::Solution { outcome, proof }) => {
                let focus = Focus::on(instance, proof.agents(), proof.cells());
                let verdict = Verdict::on(report, Kind::Fleet);
                Self::of_fleet(instance, outcome.plan(), verdict, focus, title)
            }
            Report::Hop(puzzle, solution) => {
                Self::of_hop(puzzle, solution.outcome.plan(), Verdict::on(report, Kind::Hop), title)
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
        let verdict = Verdict {
            status: "invalid".to_owned(),
            headline: "The plan is invalid".to_owned(),
            reason: format!("At {fault}."),
            lower_bound: None,
            facts: Vec::new(),
        };
        let place = Focus::on(instance, &fault.agents, fault.cell.as_slice());
        let focus = Focus { step: Some(fault.step), ..place };
        Self::of_fleet(instance, Some(plan), verdict, focus, title)
    }

    fn of_fleet(
        instance: &'a fleet::Instance,
        plan: Option<&'a fleet::Plan>,
        mut verdict: Verdict,
        focus: Focus,
        title: &'a str,
    ) -> Self {
        let track = |(index, agent): (usize, &'a fleet::Agent)| {
            let path =
                plan.and_then(|plan| plan.paths().get(index)).filter(|path| !path.is_empty());
            let path = path.map_or(std::slice::from_ref(&agent.start), Vec::as_slice).into();
            let name = instance.name(index);
            let fits = |label: &String| label.len() <= LABEL_LENGTH && label.is_ascii();
            let label =
                [name.clone(), index.to_string()].into_iter().find(fits).unwrap_or_default();
            let ink = Ink::of_piece(index);
            Track { name, label, ink, start: agent.start, goal: agent.goal, path }
        };
        let tracks: Vec<_> = instance.agents().iter().enumerate().map(track).collect();
        let (grid, fleet::Rules { following, vanish }) = (instance.grid(), instance.rules());

        verdict.facts.push(("Agents", tracks.len().to_string()));
        verdict.facts.extend(plan.map(|plan| ("Sum of costs", plan.sum_of_costs().to_string())));
        verdict.facts.extend((!following).then(|| ("Following", "forbidden".to_owned())));
        verdict.facts.extend(vanish.then(|| ("At their goals", "agents vanish".to_owned())));
        let stops = plan.map(|plan| (0..=plan.makespan()).collect()).unwrap_or_default();
        Self { title, grid, kind: Kind::Fleet, vanish, tracks, stops, verdict, focus }
    }

    fn of_hop(
        puzzle: &'a hop::Puzzle,
        plan: Option<&hop::Plan>,
        mut verdict: Verdict,
        title: &'a str,
    ) -> Self {
        let mut paths: Vec<_> = puzzle.start().iter().map(|&cell| vec![cell]).collect();
        let (mut stops, mut tick) = (Vec::from_iter(plan.map(|_| 0)), 0);
        for cells in plan.map_or(&[][..], hop::Plan::moves) {
            if let Some(path) = paths.iter_mut().find(|path| path.last() == cells.first()) {
                path.resize(tick, cells[0]);
                path.extend(cells);
                tick = path.len() - 1;
            }
            stops.push(tick as u32);
        }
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
        verdict.facts.push(("Pieces", tracks.len().to_string()));
        verdict.facts.push(("Directions", rules.directions.to_string()));
        verdict.facts.extend(rules.chains.then(|| ("Chains of jumps", "one move".to_owned())));
        let focus = Focus::default();
        Self { title, grid, kind: Kind::Hop, vanish: false, tracks, stops, verdict, focus }
    }
}

impl Verdict {
    fn on(report: &Report, kind: Kind) -> Self {
        let (status, lower_bound, grid) = (report.status(), report.lower_bound(), report.grid());
        let count = |count: Option<u32>| match count.unwrap_or(0) {
            1 => format!("1 {}", kind.unit()),
            count => format!("{count} {}s", kind.unit()),
        };
        let (length, least) = (count(report.length()), count(lower_bound));
        let headline = match status {
            Status::Optimal => format!("{length}, and no plan is shorter"),
            Status::Feasible => format!("{length}; any plan needs {least} or more"),
            Status::Unsolvable => "No plan exists".to_owned(),
            Status::Unknown => format!("No plan found; any needs {least} or more"),
        };
        let reasons =
            [report.reason()].into_iter().chain(report.stop().map(|stop| stop.to_string()));
        let reason = reasons.map(sentence).collect::<Vec<_>>().join(" ");
        let facts = vec![("Board", format!("{} × {}", grid.width(), grid.height()))];
        Self { status: status.to_string(), headline, reason, lower_bound, facts }
    }
}

fn sentence(mut words: String) -> String {
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words + "."
}

impl Focus {
    fn on(instance: &fleet::Instance, agents: &[usize], cells: &[Cell]) -> Self {
        let known = agents.iter().copied().filter(|&agent| agent < instance.agents().len());
        let tracks: Vec<_> = known.collect();
        let trips = if tracks.len() <= MOST_TRIPS { tracks.clone() } else { Vec::new() };
        let mut focus = Self { tracks, trips, ..Self::default() };
        let within: HashSet<_> = cells.iter().collect();
        for &cell in cells {
            let [x, y] = centre(cell);
            let is_open = |&(dx, dy): &(i32, i32)| {
                let next =
                    Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
                !within.contains(&next)
            };
            let open: Vec<_> = SIDES.into_iter().filter(is_open).collect();
            if open.len() == SIDES.len() {
                focus.rings.push([x, y]);
                continue;
            }
            for (dx, dy) in open.into_iter().map(|(dx, dy)| (dx as f32 / 2.0, dy as f32 / 2.0)) {
                focus.edges.push([[x + dx - dy, y + dy - dx], [x + dx + dy, y + dy + dx]]);
            }
        }
        focus
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::maze;

    #[test]
    fn a_lone_cell_is_ringed_and_a_corridor_outlined() {
        let instance = maze::parse("a...A", fleet::Rules::default()).unwrap();
        let focus = Focus::on(&instance, &[0], &[0, 1, 3].map(|x| Cell::new(x, 0)));
        assert_eq!(focus.rings, [[3.0, 0.0]]);
        assert_eq!(focus.edges.len(), 6);
        assert!(focus.edges.contains(&[[1.5, -0.5], [1.5, 0.5]]));
    }
}
