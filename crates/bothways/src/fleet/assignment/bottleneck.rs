//! Matchings by augmenting paths, and the assignment whose dearest offer is cheapest.

use bothways_search::{Budget, Stop};

use super::market::Offer;

/// Choosers on goals, by offers that cost at most the `limit`.
pub struct Matching<'a> {
    /// By chooser, cheapest first.
    offers: &'a [Vec<Offer>],
    room: &'a [usize],
    limit: u32,
    /// By goal: who has it, and the chooser from which the search reached it.
    holders: Vec<Vec<usize>>,
    reached_from: Vec<Option<usize>>,
    /// By chooser.
    held: Vec<Option<usize>>,
}

/// Choosers that have less room between them, at a cost below `cost`, than there are choosers.
pub struct HallViolator {
    pub choosers: Vec<usize>,
    /// `None` if no cost is enough.
    pub cost: Option<u32>,
}

impl<'a> Matching<'a> {
    fn new(offers: &'a [Vec<Offer>], room: &'a [usize], limit: u32) -> Self {
        let (holders, reached_from) = (vec![Vec::new(); room.len()], vec![None; room.len()]);
        Self { offers, room, limit, holders, reached_from, held: vec![None; offers.len()] }
    }

    /// How many choosers a maximum matching leaves out.
    pub fn unmatched(
        offers: &'a [Vec<Offer>],
        room: &'a [usize],
        budget: &Budget,
    ) -> Result<usize, Stop> {
        let (mut matching, mut unmatched) = (Self::new(offers, room, u32::MAX), 0);
        for chooser in 0..offers.len() {
            budget.poll()?;
            // What a failed search has reached leads nowhere for the next one either.
            unmatched += usize::from(matching.admit(chooser).is_err());
        }
        Ok(unmatched)
    }

    /// What keeps the choosers from all having a goal at a cost of at most `limit`, if anything does.
    /// Its cost is the least at which they can.
    pub fn bottleneck(
        offers: &'a [Vec<Offer>],
        room: &'a [usize],
        limit: u32,
        budget: &Budget,
    ) -> Result<Option<HallViolator>, Stop> {
        let (mut matching, mut violator) = (Self::new(offers, room, limit), None);
        for chooser in 0..offers.len() {
            while let Err(choosers) = budget.poll().map(|()| matching.admit(chooser))? {
                let is_new = |offer: &&Offer| matching.reached_from[offer.goal as usize].is_none();
                let ways_out = choosers.iter().filter_map(|&it| offers[it].iter().find(is_new));
                let cost = ways_out.map(|offer| offer.cost).min();
                violator = Some(HallViolator { choosers, cost });
                let Some(cost) = cost else { return Ok(violator) };
                matching.limit = cost;
                matching.reached_from.fill(None);
            }
        }
        Ok(violator)
    }

    /// Gives the newcomer a goal, or else returns the rivals among which there is no room left.
    fn admit(&mut self, newcomer: usize) -> Result<(), Vec<usize>> {
        let (mut rivals, mut asked) = (vec![newcomer], 0);
        while let Some(&chooser) = rivals.get(asked) {
            asked += 1;
            for offer in self.offers[chooser].iter().take_while(|offer| offer.cost <= self.limit) {
                let goal = offer.goal as usize;
                if self.reached_from[goal].is_none() {
                    self.reached_from[goal] = Some(chooser);
                    if self.holders[goal].len() < self.room[goal] {
                        shift(goal, &self.reached_from, &mut self.holders, &mut self.held);
                        self.reached_from.fill(None);
                        return Ok(());
                    }
                    rivals.extend(&self.holders[goal]);
                }
            }
        }
        Err(rivals)
    }
}

/// Moves each chooser on the augmenting path that ends in `goal` to the goal that it reached.
pub fn shift(
    goal: usize,
    reached_from: &[Option<usize>],
    holders: &mut [Vec<usize>],
    held: &mut [Option<usize>],
) {
    let mut next = Some(goal);
    while let Some((goal, chooser)) = next.and_then(|goal| Some((goal, reached_from[goal]?))) {
        holders[goal].push(chooser);
        next = held[chooser].replace(goal);
        next.inspect(|&left| holders[left].retain(|&holder| holder != chooser));
    }
}
