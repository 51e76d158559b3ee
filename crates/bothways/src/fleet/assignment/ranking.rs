//! Tries the assignments in the order of their bounds, so that the least bound left holds for all.
//!
//! After Murty, "An algorithm for ranking all the assignments in order of increasing cost", 1968. Taking
//! the best assignment out of a set leaves one part for each chooser: the part in which those
//! before it keep their goals, and it does not.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bothways_search::{Budget, Charge, Stop};

use super::bottleneck::Matching;
use super::cheapest::cheapest;
use super::market::{Market, Offer};
use super::trials::{Goals, Trials};
use crate::fleet::Objective;
use crate::fleet::problem::Incumbent;

/// What is kept for each chooser of an assignment: its goal, its part and their entries.
const CHOOSER_BYTES: usize = 160;

/// A set of assignments, as a split and a place in it; `None` for all of them.
type Part = Option<(usize, usize)>;

/// The best assignment of a part, as choosers with their goals in the order in which they split it.
struct Split {
    whole: Part,
    pairs: Vec<(usize, u32)>,
}

enum Task {
    Rank(Part),
    Solve(Goals),
}

pub struct Ranking<'a> {
    market: &'a Market,
    objective: Objective,
    first_polls: u64,
    budget: &'a Budget,
    splits: Vec<Split>,
    tasks: Vec<Task>,
    /// A task's bound, how often it has been tried, and its number. The newest goes first.
    queue: BinaryHeap<(Reverse<u32>, Reverse<u32>, usize)>,
    memory: Charge,
}

impl<'a> Ranking<'a> {
    pub fn new(
        market: &'a Market,
        objective: Objective,
        first_polls: u64,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let memory = budget.charge(market.offers.iter().map(|it| size_of_val(&it[..])).sum())?;
        let (tasks, queue) = (vec![Task::Rank(None)], BinaryHeap::from([Default::default()]));
        Ok(Self {
            market,
            objective,
            first_polls,
            budget,
            splits: Vec::new(),
            tasks,
            queue,
            memory,
        })
    }

    pub fn advance(
        &mut self,
        mut polls: u64,
        trials: &mut Trials,
        incumbent: &mut Incumbent,
    ) -> Result<(), Stop> {
        while polls > 0 && incumbent.is_open() {
            let Some((Reverse(bound), Reverse(tries), task)) = self.queue.pop() else { break };
            let bound = bound.max(incumbent.lower());
            let effort = self.first_polls.saturating_mul(2_u64.saturating_pow(tries));
            polls = polls.saturating_sub(effort);
            let again = match &self.tasks[task] {
                Task::Solve(goals) => {
                    trials.attempt(goals, effort, incumbent)?.bound.map(|it| (it, tries + 1))
                }
                &Task::Rank(part) => match self.best_of(part, bound)? {
                    None => None,
                    Some((cost, _)) if cost > bound => Some((cost, 0)),
                    Some((_, goals)) => {
                        let trial = trials.attempt(&goals, effort, incumbent)?;
                        self.split(part, &goals, &trial.culprits, bound)?;
                        self.tasks[task] = Task::Solve(goals);
                        trial.bound.map(|it| (it, 1))
                    }
                },
            };
            self.queue
                .extend(again.map(|(new, tries)| (Reverse(new.max(bound)), Reverse(tries), task)));
            trials.prove(self.queue.peek().map(|(bound, ..)| bound.0), incumbent)?;
        }
        Ok(())
    }

    /// The best assignment of a part, and a bound on all its plans that is no less than `floor`.
    fn best_of(&self, part: Part, floor: u32) -> Result<Option<(u32, Goals)>, Stop> {
        let (mut offers, room) = (self.offers_in(part), &self.market.room);
        if self.objective == Objective::Makespan {
            let violator = Matching::bottleneck(&offers, room, floor, self.budget)?;
            let Some(limit) = violator.map_or(Some(floor), |it| it.cost) else { return Ok(None) };
            offers.iter_mut().for_each(|it| it.retain(|offer| offer.cost <= limit));
        }
        Ok(cheapest(&offers, room, self.budget)?.map(|best| {
            let cost = self.market.cost_of(&best.offers, self.objective);
            (cost.max(floor), best.offers.iter().map(|offer| offer.goal).collect())
        }))
    }

    fn offers_in(&self, mut part: Part) -> Vec<Vec<Offer>> {
        let mut offers = self.market.offers.clone();
        while let Some((split, index)) = part {
            let split = &self.splits[split];
            for (&(chooser, goal), rank) in split.pairs[..=index].iter().zip(0..) {
                offers[chooser].retain(|offer| (offer.goal == goal) == (rank < index));
            }
            part = split.whole;
        }
        offers
    }

    /// Queues what is left of `whole` without `goals`. The first `culprits` get other goals first.
    fn split(
        &mut self,
        whole: Part,
        goals: &[u32],
        culprits: &[usize],
        bound: u32,
    ) -> Result<(), Stop> {
        self.memory.grow(goals.len() * CHOOSER_BYTES)?;
        let offers = self.offers_in(whole);
        let open = culprits.iter().filter(|&&chooser| offers[chooser].len() > 1);
        let pairs = Vec::from_iter(open.map(|&chooser| (chooser, goals[chooser])));
        for index in (0..pairs.len()).rev() {
            self.queue.push((Reverse(bound), Reverse(0), self.tasks.len()));
            self.tasks.push(Task::Rank(Some((self.splits.len(), index))));
        }
        self.splits.push(Split { whole, pairs });
        Ok(())
    }
}
