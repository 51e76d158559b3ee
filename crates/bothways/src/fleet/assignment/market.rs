//! Who can take which goal, and at what cost.

use bothways_search::{Budget, Stop};
use foldhash::{HashMap, HashSet};

use super::bottleneck::Matching;
use crate::Cell;
use crate::fleet::{Agent, Goal, Instance};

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
    _memory: bothways_search::Charge,
}

/// How many agents must end on their lists.
pub fn to_serve(instance: &Instance, budget: &Budget) -> Result<usize, Stop> {
    let market = Market::free_of_cost(instance, budget)?;
    Ok(market.choosers.len() - market.room[market.cells.len()])
}

impl Market {
    /// Every listed cell is on offer, whether or not it can be reached.
    fn free_of_cost(instance: &Instance, budget: &Budget) -> Result<Self, Stop> {
        let (agents, vanish) = (instance.agents(), instance.rules().vanish);
        let own = |agent: &Agent| match agent.goal {
            Goal::Fixed => Some(agent.start),
            _ => agent.goal.cell().filter(|_| !vanish),
        };
        let taken = HashSet::from_iter(agents.iter().filter_map(own));
        let has_list = |&agent: &usize| matches!(agents[agent].goal, Goal::AnyOf(_));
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
        Ok(Self { choosers, cells, offers, room, _memory: memory })
    }
}
