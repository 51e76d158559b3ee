//! The step that lowers the potential most, as an assignment of agents to the places within their reach.
//!
//! Agents bid for places, as in Bertsekas, "The auction algorithm" (1988). An assignment knows nothing of
//! swaps, so of two agents that would swap, the one that loses less is barred from its move and bids again.

use super::board::BLANK;
use super::run::{Halt, Run};

/// The least raise of a price. It is small beside 1, the least potential of an agent away from its goal.
const INCREMENT: f32 = 0.3;
/// The largest raise, for an agent with no second choice. It keeps prices where floats still see a raise.
const LARGEST_RAISE: f32 = 1000.0;
/// A move costs this, so that none is made for nothing, and up to `NOISE` more, so that runs differ.
const MOVE_COST: f32 = 0.2;
const NOISE: f32 = 0.5;
/// The work of a bid, and of listing an agent's choices.
const BID_WORK: usize = 3;
const AGENT_WORK: usize = 20;

/// The places that an agent may take, with their costs.
type Choices = Vec<(usize, f32)>;

/// Each agent's place before and after the step.
pub fn best_step(run: &mut Run) -> Result<Vec<[usize; 2]>, Halt> {
    let count = run.board.len();
    run.spend(count * AGENT_WORK)?;
    let mut choices: Vec<_> = (0..count).map(|place| choices_from(run, place)).collect();
    let (mut prices, mut holders) = (vec![0.0; count], vec![None; count]);
    let mut bidders: Vec<_> = (0..count).filter(|&place| run.tokens[place] != BLANK).collect();
    while !bidders.is_empty() {
        while let Some(bidder) = bidders.pop() {
            run.spend(BID_WORK)?;
            let (place, margin) = favourite(&choices[bidder], &prices);
            prices[place] += margin.min(LARGEST_RAISE) + INCREMENT;
            bidders.extend(holders[place].replace(bidder));
        }
        run.spend(count)?;
        for one in 0..count {
            let swaps = |&other: &usize| other > one && holders[other] == Some(one);
            let Some(other) = holders[one].filter(swaps) else { continue };
            let loss = |from: usize, to| regret(&choices[from], &prices, to);
            let (from, to) =
                if loss(one, other) < loss(other, one) { (one, other) } else { (other, one) };
            choices[from].retain(|&(place, _)| place != to);
            bidders.extend(holders[to].take());
        }
    }
    Ok((0..count).filter_map(|to| Some([holders[to]?, to])).collect())
}

fn choices_from(run: &mut Run, from: usize) -> Choices {
    let around = run.board.neighbours[from].iter();
    let moves =
        around.map(|&to| (to, run.rise(from, to) as f32 + MOVE_COST + NOISE * run.rng.f32()));
    moves.chain([(from, 0.0)]).collect()
}

/// The cheapest choice, and how much dearer the next is.
#[inline]
fn favourite(choices: &Choices, prices: &[f32]) -> (usize, f32) {
    let (mut best, mut least, mut second) = (0, f32::INFINITY, f32::INFINITY);
    for &(place, cost) in choices {
        let total = cost + prices[place];
        second = second.min(total.max(least));
        if total < least {
            (best, least) = (place, total);
        }
    }
    (best, second - least)
}

/// What an agent loses if it may not take the place that it `holds`.
fn regret(choices: &Choices, prices: &[f32], holds: usize) -> f32 {
    let least = |is_held: bool| {
        let some = choices.iter().filter(|&&(place, _)| (place == holds) == is_held);
        some.map(|&(place, cost)| cost + prices[place]).fold(f32::INFINITY, f32::min)
    };
    least(false) - least(true)
}
