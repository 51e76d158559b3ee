//! The assignment of least cost, by shortest augmenting paths (the Hungarian method).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bothways_search::{Budget, Stop};

use super::bottleneck::shift;
use super::market::Offer;

pub struct Cheapest {
    /// By chooser.
    pub offers: Vec<Offer>,
    /// By goal. With these added, no chooser has a cheaper offer than the one that it took.
    pub prices: Vec<i64>,
}

/// `None` if there is not room for all.
pub fn cheapest(
    offers: &[Vec<Offer>],
    room: &[usize],
    budget: &Budget,
) -> Result<Option<Cheapest>, Stop> {
    let (mut holders, mut held) = (vec![Vec::new(); room.len()], vec![None; offers.len()]);
    let (mut prices, mut reached_from) = (vec![0; room.len()], vec![None; room.len()]);
    let taken =
        |chooser: usize, goal| offers[chooser].iter().find(|it| Some(it.goal as usize) == goal);
    let (mut distances, mut queue) = (Vec::new(), BinaryHeap::new());
    for newcomer in 0..offers.len() {
        budget.poll()?;
        // Dijkstra's search over goals, from the newcomer to the nearest goal with room.
        distances.clear();
        distances.resize(room.len(), i64::MAX);
        queue.clear();
        let (mut bidders, mut nearest_vacancy) = (vec![(newcomer, 0)], i64::MAX);
        let vacancy = loop {
            for (chooser, base) in bidders.drain(..) {
                for offer in &offers[chooser] {
                    let (goal, unpriced) = (offer.goal as usize, base + i64::from(offer.cost));
                    if unpriced >= nearest_vacancy {
                        break;
                    }
                    let (distance, is_full) =
                        (unpriced + prices[goal], holders[goal].len() >= room[goal]);
                    if distance < distances[goal].min(nearest_vacancy) {
                        (distances[goal], reached_from[goal]) = (distance, Some(chooser));
                        queue.push(Reverse((distance, is_full, goal)));
                        nearest_vacancy = if is_full { nearest_vacancy } else { distance };
                    }
                }
            }
            let Some(Reverse((distance, is_full, goal))) = queue.pop() else { return Ok(None) };
            if !is_full {
                break goal;
            }
            for &holder in holders[goal].iter().filter(|_| distance == distances[goal]) {
                let paid =
                    taken(holder, Some(goal)).map_or(0, |it| i64::from(it.cost)) + prices[goal];
                bidders.push((holder, distance - paid));
            }
        };
        for (price, &distance) in prices.iter_mut().zip(&distances) {
            *price += nearest_vacancy - distance.min(nearest_vacancy);
        }
        shift(vacancy, &reached_from, &mut holders, &mut held);
    }
    let offers = held.iter().enumerate().filter_map(|(chooser, &goal)| taken(chooser, goal));
    Ok(Some(Cheapest { offers: offers.copied().collect(), prices }))
}
