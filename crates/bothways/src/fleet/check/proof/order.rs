//! Agents would have to pass each other where there is no room to.

use std::iter::successors;

use super::moves::{UNREACHED, distances, neighbours, without};
use crate::fleet::{Agent, Instance};
use crate::{Cell, Grid};

/// Whether `agents` are two in a corridor or three in a ring, whose order has to change and cannot.
pub fn cannot_change(instance: &Instance, grid: &Grid, agents: &[usize]) -> bool {
    let agents: Vec<_> = agents.iter().map(|&agent| &instance.agents()[agent]).collect();
    match agents[..] {
        [one, other] => bars(instance, grid, one, other) || bars(instance, grid, other, one),
        [first, second, third] => reverse_in_ring(grid, [first, second, third]),
        _ => false,
    }
}

/// Whether `trapped` can never leave its corridor, and `other` has to get to its other side.
fn bars(instance: &Instance, grid: &Grid, trapped: &Agent, other: &Agent) -> bool {
    let origin = trapped.start;
    let (closed, exits) = (without(grid, &[origin]), Vec::from_iter(neighbours(grid, origin)));
    let sides: Vec<_> = exits.iter().map(|&exit| distances(&closed, exit)).collect();
    // To leave by an end, it would have to fit into the room there with all that are on that side.
    let is_shut = |side: usize| {
        let is_on_side = |&cell: &Cell| sides[side](cell) != UNREACHED;
        let room = closed.free_cells().filter(is_on_side).count()
            - narrow_run(grid, origin, exits[side]).count();
        let crowd = instance.agents().iter().filter(|agent| is_on_side(&agent.start)).count();
        exits.iter().copied().filter(is_on_side).count() == 1 && crowd >= room
    };
    // A cell's distance from the origin, which is negative on the second side.
    let place = |cell: Cell| {
        let mut places = sides.iter().zip([1, -1]).filter(|(side, _)| side(cell) != UNREACHED);
        places.next().map(|(side, sign)| sign * (1 + side(cell))).or((cell == origin).then_some(0))
    };
    let [Some(start), Some(goal), Some(own_goal)] =
        [other.start, other.destination(), trapped.destination()].map(place)
    else {
        return false;
    };
    exits.len() <= 2 && (0..exits.len()).all(is_shut) && (start > 0) != (goal > own_goal)
}

/// Whether three agents are in a ring with no way out, and must end the other way round.
fn reverse_in_ring(grid: &Grid, agents: [&Agent; 3]) -> bool {
    let origin = agents[0].start;
    let [one_way, other_way] = Vec::from_iter(neighbours(grid, origin))[..] else { return false };
    let ring: Vec<_> = narrow_run(grid, origin, one_way).chain([origin]).collect();
    let sense = |cells: [Cell; 3]| {
        let [a, b, c] = cells.map(|cell| ring.iter().position(|&other| other == cell));
        let (a, b, c) = (a?, b?, c?);
        Some((a < b) ^ (b < c) ^ (c < a))
    };
    let senses = sense(agents.map(|it| it.start)).zip(sense(agents.map(|it| it.destination())));
    ring.contains(&other_way) && senses.is_some_and(|(start, goal)| start != goal)
}

/// The cells from `first` onward, away from its neighbour `origin`, up to a junction or `origin`.
fn narrow_run(grid: &Grid, origin: Cell, first: Cell) -> impl Iterator<Item = Cell> {
    let onward = |&(before, cell): &(Cell, Cell)| {
        neighbours(grid, cell).find(|&next| next != before).map(|next| (cell, next))
    };
    successors(Some((origin, first)), onward)
        .map(|(_, cell)| cell)
        .take_while(move |&cell| cell != origin && neighbours(grid, cell).count() <= 2)
}
