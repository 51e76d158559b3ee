//! An agent needs at least as long as it would alone.

use std::cmp::Reverse;

use bothways_search::Budget;

use super::moves::trip;
use crate::Cell;
use crate::fleet::{Instance, Plan, Proof};

/// The steps that an agent needs alone.
pub fn trip_of(instance: &Instance, agent: usize) -> i64 {
    let agent = &instance.agents()[agent];
    trip(instance.grid(), agent.start, agent.destination())
}

impl Proof {
    /// The longest trip of the agents of a valid `plan`, or the longest measured within `budget`.
    pub(crate) fn longest_trip(instance: &Instance, plan: &Plan, budget: &Budget) -> Self {
        // No trip is longer than the moves that the plan spends on it, so once the busiest agents'
        // are measured, the others need not be.
        let moves = |path: &Vec<Cell>| path.array_windows().filter(|[from, to]| from != to).count();
        let mut busiest: Vec<_> = plan.paths().iter().map(moves).enumerate().collect();
        busiest.sort_by_key(|&(_, moves)| Reverse(moves));
        let (mut proof, mut longest) = (Self::Trivial, 0);
        for (agent, moves) in busiest {
            if moves <= longest as usize || (longest > 0 && budget.poll().is_err()) {
                break;
            }
            let steps = trip_of(instance, agent) as u32;
            if steps > longest {
                (proof, longest) = (Self::Distance { agent, steps }, steps);
            }
        }
        proof
    }
}
