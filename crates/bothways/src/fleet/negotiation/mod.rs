//! Negotiated congestion: every agent keeps a path, paths may collide, and prices drive them apart.
//!
//! As in McMurchie and Ebeling, "PathFinder", 1995, a slot (a vertex at a step) costs more the more
//! agents use it and the more collisions it has seen. It finds plans, and proves nothing.
//!
//! | Module | Job |
//! | --- | --- |
//! | [`slots`], [`occupancy`], [`history`], [`prices`] | Who is where, and what it costs to join them |
//! | [`router`] | Proposes the cheapest way along a leg, and changes nothing |
//! | [`rerouter`] | Chooses a leg of one agent's path, and commits the proposal |
//! | [`rounds`] | Reroutes agents until none collide within a horizon |
//! | [`horizon`] | Moves that horizon, in search of the least makespan |

mod history;
mod horizon;
mod occupancy;
mod prices;
mod rerouter;
mod rounds;
mod router;
mod slots;
#[cfg(test)]
mod tests;

pub use horizon::HorizonSearch;
pub use rounds::Negotiation;
pub use router::{Ending, Pace, Request, Router, UNREACHED};
pub use {
    history::History,
    occupancy::{Collision, Occupancy},
    prices::Prices,
    slots::{Slots, users},
};
