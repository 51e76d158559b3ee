//! Agents cannot get round each other. Each check finds something that no move changes, and that
//! differs between the starts and the goals.

mod one_blank;
mod passage;
mod ring;

use foldhash::HashMap;

use super::moves::{UNREACHED, distances, floor, without};
use crate::fleet::{Impasse, Instance};
use crate::{Cell, Grid};

pub fn holds(instance: &Instance, impasse: &Impasse) -> bool {
    let holds = Part::of(instance, impasse).and_then(|part| match *impasse {
        Impasse::Full { agent } => {
            let [starts, goals] = &part.ends;
            Some(part.blanks == 0 && !part.rings_rotate && starts[&agent] != goals[&agent])
        }
        Impasse::Passage { agent, ends: [door, same] } if door == same => {
            one_blank::changes_side(&part, agent, door)
        }
        Impasse::Passage { agent, ends } => passage::bars(&part, agent, ends),
        Impasse::Ring { agents, ref cells } => ring::reverses(&part, agents, cells),
        Impasse::Parity { agent, cell } => one_blank::is_odd(&part, agent, cell),
    });
    holds == Some(true)
}

/// The cell of each agent.
type Places = HashMap<usize, Cell>;

/// A connected part of the board, with its agents. Fixed agents are walls.
struct Part {
    grid: Grid,
    /// The starts and the goals.
    ends: [Places; 2],
    blanks: usize,
    rings_rotate: bool,
}

impl Part {
    /// `None` unless one part holds all that the impasse names, and the goals of all its agents.
    fn of(instance: &Instance, impasse: &Impasse) -> Option<Self> {
        let (agents, rules) = (instance.agents(), instance.rules());
        let open = floor(instance);
        let origin =
            Some(agents[impasse.agents()[0]].start).filter(|&start| open.is_free(start))?;
        let is_inside = reach(&open, origin);
        let grid =
            without(&open, &Vec::from_iter(open.free_cells().filter(|&cell| !is_inside(cell))));
        let inside = || agents.iter().enumerate().filter(|(_, agent)| is_inside(agent.start));
        let starts: Places = inside().map(|(index, agent)| (index, agent.start)).collect();
        let goals: Places = inside().map(|(index, agent)| (index, agent.destination())).collect();
        let is_whole = impasse.agents().iter().all(|agent| starts.contains_key(agent))
            && goals.values().chain(impasse.cells()).all(|&cell| is_inside(cell));
        let blanks = grid.free_cells().count() - starts.len();
        let rings_rotate = rules.following && rules.rotations;
        is_whole.then_some(Self { grid, ends: [starts, goals], blanks, rings_rotate })
    }
}

/// Whether there is a way from `origin` to a cell.
fn reach(grid: &Grid, origin: Cell) -> impl Fn(Cell) -> bool {
    let distance = distances(grid, origin);
    move |cell| distance(cell) != UNREACHED
}
