//! Who can take which goal, and at what cost.

use bothways_search::{Budget, Charge, Stop};
use foldhash::{HashMap, HashSet};

use super::bottleneck::{HallViolator, Matching};
use super::cheapest::{Cheapest, cheapest};
use crate::Cell;
use crate::fleet::graph::{Bfs, Heading};
use crate::fleet::problem::{Incumbent, Problem};
use crate::fleet::{Agent, Goal, Instance, Objective, Proof};

/// One agent's way to end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offer {
    /// The steps that it needs alone.
    pub cost: u32,
    pub goal: u32,
}

/// The agents that have lists, and the listed cells that are nobody's own.
pub struct Market {
    pub choosers: Vec<usize>,
    pub cells: Vec<Cell>,
    /// By chooser, cheapest first.
    pub offers: Vec<Vec<Offer>>,
    /// How many agents each goal takes. The one after the last cell stands for ending anywhere.
    pub room: Vec<usize>,
    /// The steps that each of the other agents needs alone.
    other_costs: Vec<u32>,
    _memory: Charge,
}

/// How many agents must end on their lists.
pub fn to_serve(instance: &Instance, budget: &Budget) -> Result<usize, Stop> {
    Market::free_of_cost(instance, budget).map(|market| market.to_serve())
}

impl Market {
    /// The `problem` must be measured, with the choosers ending anywhere.
    pub fn new(instance: &Instance, problem: &Problem, budget: &Budget) -> Result<Self, Stop> {
        let (mut market, graph) = (Self::free_of_cost(instance, budget)?, &problem.graph);
        let goals = Vec::from_iter(market.cells.iter().map(|&cell| graph.vertex(cell)));
        let (anywhere, mut bfs) = (market.anywhere(), Bfs::new(graph));
        for (offers, &agent) in market.offers.iter_mut().zip(&market.choosers) {
            budget.poll()?;
            let job = &problem.jobs[agent];
            let listed = Vec::from_iter(offers.iter().map(|offer| goals[offer.goal as usize]));
            let steps = bfs.heading(Heading::Forward).distances_of(job.goal, &listed);
            offers.iter_mut().zip(steps).for_each(|(it, steps)| it.cost = job.length + steps);
            offers.retain(|offer| offer.cost < Bfs::FAR);
            offers.extend(
                (market.room[goals.len()] > 0)
                    .then_some(Offer { cost: job.length, goal: anywhere }),
            );
            offers.sort_unstable();
            offers.dedup();
        }
        let others =
            (0..problem.agents()).filter(|agent| market.choosers.binary_search(agent).is_err());
        market.other_costs = others.map(|agent| problem.jobs[agent].length).collect();
        Ok(market)
    }

    /// The goal that stands for ending anywhere.
    pub fn anywhere(&self) -> u32 {
        self.cells.len() as u32
    }

    pub fn to_serve(&self) -> usize {
        self.choosers.len() - self.room[self.cells.len()]
    }

    /// The steps that a chooser needs alone for a goal that is on offer to it.
    pub fn cost(&self, chooser: usize, goal: u32) -> u32 {
        self.offers[chooser].iter().find(|offer| offer.goal == goal).map_or(0, |offer| offer.cost)
    }

    /// What the fleet would cost with these offers taken, if agents never met.
    pub fn cost_of(&self, taken: &[Offer], objective: Objective) -> u32 {
        objective.of(taken.iter().map(|offer| offer.cost).chain(self.other_costs.iter().copied()))
    }

    /// Proves the bound of the best assignment, or that there is none.
    pub fn prove(
        &self,
        objective: Objective,
        incumbent: &mut Incumbent,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let limit = if objective == Objective::Makespan { incumbent.lower() } else { Bfs::FAR };
        if let Some(HallViolator { choosers, cost }) =
            Matching::bottleneck(&self.offers, &self.room, limit, budget)?
        {
            let mut agents = Vec::from_iter(choosers.iter().map(|&chooser| self.choosers[chooser]));
            agents.sort_unstable();
            incumbent.prove(match cost {
                Some(steps) => Proof::Shortage { agents, steps },
                None => Proof::Unassignable { agents },
            });
        } else if objective == Objective::SumOfCosts
            && let Some(Cheapest { offers, prices }) = cheapest(&self.offers, &self.room, budget)?
        {
            let anywhere = prices[self.cells.len()] as u32;
            let prices = self.cells.iter().zip(prices).map(|(&cell, price)| (cell, price as u32));
            let prices = prices.filter(|&(_, price)| price > 0).collect();
            incumbent.prove(Proof::Assignment {
                prices,
                anywhere,
                steps: self.cost_of(&offers, objective),
            });
        }
        Ok(())
    }

    /// Every listed cell is on offer, whether or not it can be reached.
    fn free_of_cost(instance: &Instance, budget: &Budget) -> Result<Self, Stop> {
        let (agents, vanish) = (instance.agents(), instance.rules().vanish);
        let own = |agent: &Agent| match agent.goal {
            Goal::Fixed => Some(agent.start),
            _ => agent.goal.cell().filter(|_| !vanish),
        };
        let taken = HashSet::from_iter(agents.iter().filter_map(own));
        let has_list = |&agent: &usize| agents[agent].goal.is_list();
        let choosers = Vec::from_iter((0..agents.len()).filter(has_list));
        let (mut cells, mut goals, mut offers) = (Vec::new(), HashMap::default(), Vec::new());
        let mut memory = budget.charge(0)?;
        for list in choosers.iter().map(|&agent| agents[agent].goal.cells()) {
            budget.poll()?;
            memory.grow((list.len() + 1) * size_of::<Offer>())?;
            let offer = |&cell: &Cell| {
                let goal = goals.entry(cell).or_insert_with(|| {
                    cells.push(cell);
                    cells.len() as u32 - 1
                });
                Offer { cost: 0, goal: *goal }
            };
            offers.push(Vec::from_iter(list.iter().filter(|it| !taken.contains(it)).map(offer)));
        }
        let mut room = vec![if vanish { choosers.len() } else { 1 }; cells.len()];
        let unserved = if vanish { 0 } else { Matching::unmatched(&offers, &room, budget)? };
        room.push(unserved);
        Ok(Self { choosers, cells, offers, room, other_costs: Vec::new(), _memory: memory })
    }
}
