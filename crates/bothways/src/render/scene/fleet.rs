//! The scenes of fleets.

use std::ptr;

use foldhash::HashSet;

use super::labels::labels;
use super::{Caption, Focus, Kind, Layout, Role, Scene, Track};
use crate::Cell;
use crate::fleet::{Fault, Goal, Instance, Plan};
use crate::render::ink::Ink;

impl<'a> Scene<'a> {
    /// The scene of an instance that has not been solved: its floor, agents and goals.
    pub fn of_instance(instance: &'a Instance, title: &'a str) -> Self {
        let caption = Caption::before_solving(instance.grid());
        Self::of_fleet(instance, None, caption, Focus::default(), title)
    }

    /// The scene of an invalid plan, with the fault that
    /// [`check_plan`](crate::fleet::check_plan) found in it.
    pub fn of_fault(instance: &'a Instance, plan: &'a Plan, fault: &Fault, title: &'a str) -> Self {
        let place = Focus::on(instance, &fault.agents, fault.cell.as_slice());
        let focus = Focus { step: Some(fault.step), ..place };
        Self::of_fleet(instance, Some(plan), Caption::on_fault(fault), focus, title)
    }

    pub(super) fn of_fleet(
        instance: &'a Instance,
        plan: Option<&'a Plan>,
        mut caption: Caption,
        focus: Focus,
        title: &'a str,
    ) -> Self {
        let (grid, rules, tracks) = (instance.grid(), instance.rules(), tracks(instance, plan));
        caption.facts.push(("Agents", tracks.len().to_string()));
        caption.facts.extend(plan.map(|plan| ("Makespan", plan.makespan().to_string())));
        caption.facts.extend(plan.map(|plan| ("Sum of costs", plan.sum_of_costs().to_string())));
        caption.facts.extend((!rules.following).then(|| ("Following", "forbidden".to_owned())));
        caption.facts.extend((!rules.rotations).then(|| ("Rotations", "forbidden".to_owned())));
        caption.facts.extend(rules.vanish.then(|| ("At their goals", "agents vanish".to_owned())));
        let step_ends = plan.map(|plan| (0..=plan.makespan()).collect()).unwrap_or_default();
        let (kind, layout, common_goals) = (Kind::Fleet, Layout::Square, listed(&tracks));
        Self { title, grid, kind, layout, tracks, common_goals, step_ends, caption, focus }
    }
}

fn tracks<'a>(instance: &'a Instance, plan: Option<&'a Plan>) -> Vec<Track<'a>> {
    let names: Vec<_> = (0..instance.agents().len()).map(|agent| instance.name(agent)).collect();
    let labels = labels(&names);
    // As in a drawn maze, agent `a` has goal `A`, unless that could be another's label.
    let has_capitals = labels.iter().any(|label| label.bytes().any(|it| it.is_ascii_uppercase()));
    let track = |(index, (name, label)): (usize, (String, String))| {
        let agent = &instance.agents()[index];
        let path = plan.and_then(|plan| plan.paths().get(index)).filter(|path| !path.is_empty());
        let path = path.map_or(std::slice::from_ref(&agent.start), Vec::as_slice);
        let (role, choices) = match &agent.goal {
            Goal::AnyOf(cells) => (Role::Busy, &cells[..]),
            Goal::Anywhere if agent.via.is_empty() => (Role::Idle, &[][..]),
            Goal::Fixed => (Role::Fixed, &[][..]),
            Goal::At(_) | Goal::Anywhere => (Role::Busy, &[][..]),
        };
        let end = plan.and(path.last().copied());
        let goal = agent.goal.cell().or(end.filter(|end| choices.contains(end)));
        Track {
            name,
            goal_label: if has_capitals { label.clone() } else { label.to_ascii_uppercase() },
            label,
            ink: if role == Role::Fixed { Ink::Grey } else { Ink::of_piece(index) },
            start: agent.start,
            role,
            via: &agent.via,
            goal,
            choices,
            // In an invalid plan an agent may stop short of its goal, and then it stays.
            vanishes: !instance.stays(index) && end.is_some() && end == goal,
            ..Track::new(path.into(), Layout::Square)
        }
    };
    names.into_iter().zip(labels).enumerate().map(track).collect()
}

/// The cells on any list of goals. A list that agents share is read once.
fn listed(tracks: &[Track]) -> Vec<Cell> {
    let (mut lists, mut cells) = (HashSet::default(), HashSet::default());
    let choices = tracks.iter().map(|track| track.choices);
    let distinct = choices.filter(|&list| lists.insert(ptr::from_ref(list)));
    distinct.flatten().copied().filter(|&cell| cells.insert(cell)).collect()
}
