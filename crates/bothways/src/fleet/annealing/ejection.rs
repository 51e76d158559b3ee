//! Ejection chains: a late agent takes a better route through others, who reroute in turn.
//!
//! After Glover, "Ejection chains, reference structures and alternating path methods", 1996. Unlike a
//! random neighbourhood, a chain holds just the agents that are in the way.

use bothways_search::Stop;

use super::routes::Routes;
use crate::fleet::negotiation::Prices;
use crate::fleet::problem::Path;

/// Longer chains seldom end in a plan.
const LONGEST_CHAIN: usize = 12;
/// One rerouting mends about this many collisions at most.
const COLLISIONS_PER_LINK: usize = 3;
/// The price of a step, fine enough for meetings that cost a part of one.
const DELAY: f32 = 16.0;
/// For the first agent a meeting costs between these powers of two, in steps. For each next one it
/// costs this much more, so that the chain comes to an end.
const FIRST_MEETING: [f32; 2] = [-1.0, 3.0];
const GROWTH: f32 = 1.5;
/// A chain may cost a step with the chance `exp(-1 / TEMPERATURE)`, which leads out of local optima.
const TEMPERATURE: f32 = 0.3;
/// The least moves that a new route may have beyond the old one.
const LEAST_SLACK: u32 = 4;

/// The routes must be a plan, and are one again unless it fails.
pub fn try_chain(routes: &mut Routes) -> Result<(), Stop> {
    let agents = routes.problem.agents();
    routes.router.work += agents as u64;
    let late: Vec<_> = (0..agents).filter(|&agent| routes.delay(agent) > 0).collect();
    let Some(first) = routes.router.rng.choice(late) else { return Ok(()) };
    let mut chain = Vec::new();
    if !extend(routes, first, &mut chain)? {
        chain.into_iter().rev().for_each(|(agent, path)| routes.replace(agent, path));
    }
    Ok(())
}

/// Reroutes agents, and notes their old paths in `chain`. True if that ends in a plan worth keeping.
fn extend(
    routes: &mut Routes,
    mut agent: usize,
    chain: &mut Vec<(usize, Path)>,
) -> Result<bool, Stop> {
    let [low, high] = FIRST_MEETING;
    let mut meeting = DELAY * (low + routes.router.rng.f32() * (high - low)).exp2();
    let allowed =
        routes.sum_of_costs() + (-TEMPERATURE * (1.0 - routes.router.rng.f32()).ln()) as u64;
    // Half of the chains only shift the first agent's route, which may make room for a later chain.
    let mut last = routes.arrival(agent) - u32::from(routes.router.rng.bool());
    let (mut slack, mut parties) = (routes.random_scale(LEAST_SLACK), Vec::new());
    loop {
        routes.router.prices = Prices {
            delay: DELAY,
            meeting: meeting.min(Prices::MOST_MEETING) as u16,
            motion: 0,
            ..Prices::OPEN
        };
        chain.push((agent, routes.reroute(agent, last, slack)?));
        let Some(room) = allowed.checked_sub(routes.sum_of_costs()) else { return Ok(false) };
        if routes.occupancy.noticed().is_empty() {
            // A collision can hide another, which is noticed only now that it is gone.
            chain
                .iter()
                .for_each(|&(agent, _)| routes.occupancy.review(agent, routes.arrival(agent)));
        }
        let collisions = routes.occupancy.noticed();
        if collisions.len() > COLLISIONS_PER_LINK * (LONGEST_CHAIN - chain.len()) {
            return Ok(false);
        }
        let Some(&collision) = routes.router.rng.choice(collisions) else { return Ok(true) };
        routes.occupancy.parties(collision, &mut parties);
        let latest_link = |&other: &usize| chain.iter().rposition(|(moved, _)| *moved == other);
        let Some(ejected) = parties.iter().copied().min_by_key(latest_link) else {
            return Ok(false);
        };
        (agent, meeting, slack) = (ejected, meeting * GROWTH, routes.random_scale(LEAST_SLACK));
        let arrival = routes.arrival(agent);
        last = (arrival + room as u32).min(arrival.max(collision.step) + 2 * slack);
    }
}
