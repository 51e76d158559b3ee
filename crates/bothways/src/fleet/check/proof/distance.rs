//! An agent needs at least as long as it would alone.

use std::cmp::Reverse;

use bothways_search::Budget;

use super::moves::{UNREACHED, floor, legs, steps_along, trip, two_way};
use crate::fleet::{Instance, Plan, Proof};
use crate::{Cell, Grid};

/// The steps that an agent needs alone on the `floor`.
pub fn trip_of(instance: &Instance, floor: &Grid, agent: usize) -> i64 {
    steps_along(floor, &legs(&instance.agents()[agent]))
}

/// What cuts an agent off, and from what.
pub fn obstacle(instance: &Instance, agent: usize) -> (&'static str, String) {
    let (floor, job) = (floor(instance), instance.agents().get(agent));
    let boards = [
        ("walls", two_way(instance.grid())),
        ("fixed agents", two_way(&floor)),
        ("one-way lanes", floor),
    ];
    let blocked = boards.iter().find_map(|(cause, grid)| {
        let leg = legs(job?).iter().position(|&[from, to]| trip(grid, from, to) == UNREACHED)?;
        Some((*cause, job?.via.get(leg)))
    });
    let (cause, via) = blocked.unwrap_or(("walls", None));
    (cause, via.map_or("its goal".to_owned(), |cell| format!("its via cell {cell}")))
}

impl Proof {
    /// The longest trip of the agents of a valid `plan`, or the longest measured within `budget`.
    pub(crate) fn longest_trip(instance: &Instance, plan: &Plan, budget: &Budget) -> Self {
        // No trip is longer than the moves that the plan spends on it, so once the busiest agents'
        // are measured, the others need not be.
        let moves = |path: &Vec<Cell>| path.array_windows().filter(|[from, to]| from != to).count();
        let mut busiest: Vec<_> = plan.paths().iter().map(moves).enumerate().collect();
        busiest.sort_by_key(|&(_, moves)| Reverse(moves));
        let (mut proof, mut longest, floor) = (Self::Trivial, 0, floor(instance));
        for (agent, moves) in busiest {
            if moves <= longest as usize || (longest > 0 && budget.poll().is_err()) {
                break;
            }
            let steps = trip_of(instance, &floor, agent) as u32;
            if steps > longest {
                (proof, longest) = (Self::Distance { agent, steps }, steps);
            }
        }
        proof
    }
}
