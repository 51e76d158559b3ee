//! Agents with lists of goals compete for them: the three arguments that count how.

use bothways_search::{Budget, Stop};
use foldhash::{HashMap, HashSet};

use super::moves::{UNREACHED, exits, legs, steps_along, steps_from};
use crate::fleet::{Agent, Goal, Instance};
use crate::{Cell, Grid};

pub struct Choosers<'a> {
    instance: &'a Instance,
    floor: &'a Grid,
    /// The cells on which no agent with a list can end.
    taken: HashSet<Cell>,
    choosers: Vec<&'a Agent>,
    /// How many of the choosers may end anywhere.
    spare: usize,
}

impl<'a> Choosers<'a> {
    pub fn new(instance: &'a Instance, floor: &'a Grid, budget: &Budget) -> Result<Self, Stop> {
        let (agents, vanish) = (instance.agents(), instance.rules().vanish);
        let own = agents.iter().filter_map(|agent| agent.goal.cell().filter(|_| !vanish));
        let fixed = agents.iter().filter(|agent| agent.goal == Goal::Fixed);
        let taken = own.chain(fixed.map(|agent| agent.start)).collect();
        let choosers = agents.iter().filter(|agent| agent.goal.is_list()).collect();
        let mut lists = Self { instance, floor, taken, choosers, spare: 0 };
        let mut holders = HashMap::default();
        for chooser in (0..lists.choosers.len()).filter(|_| !vanish) {
            budget.poll()?;
            lists.spare += usize::from(!lists.serve(chooser, &mut holders));
        }
        Ok(lists)
    }

    /// How many must end on their lists.
    pub fn to_serve(&self) -> usize {
        self.choosers.len() - self.spare
    }

    /// Whether `agents` outnumber the ends that they can reach within `horizon`.
    pub fn run_short(&self, agents: &[usize], horizon: i64, budget: &Budget) -> Result<bool, Stop> {
        let (mut reached, mut spare) = (HashSet::default(), 0);
        for agent in agents.iter().map(|&agent| &self.instance.agents()[agent]) {
            budget.poll()?;
            let (anywhere, to_goals) = self.costs(agent);
            reached.extend(to_goals.filter(|&(_, cost)| cost <= horizon).map(|(cell, _)| cell));
            spare = if anywhere <= horizon { self.spare } else { spare };
        }
        let room = if self.instance.rules().vanish { agents.len() } else { 1 };
        Ok(room * reached.len() + spare < agents.len())
    }

    /// What the agents pay if each takes its cheapest end with the prices added, less the prices of
    /// all the room that there is. No assignment costs less.
    pub fn least_sum(
        &self,
        prices: &[(Cell, u32)],
        anywhere: u32,
        budget: &Budget,
    ) -> Result<i64, Stop> {
        let room = if self.instance.rules().vanish { self.choosers.len() as i64 } else { 1 };
        let prices =
            HashMap::from_iter(prices.iter().map(|&(cell, price)| (cell, i64::from(price))));
        let mut sum = -(self.spare as i64 * i64::from(anywhere))
            .saturating_add(room.saturating_mul(prices.values().sum()));
        for agent in self.instance.agents() {
            budget.poll()?;
            sum += if agent.goal.is_list() {
                let (unserved, to_goals) = self.costs(agent);
                let priced = to_goals.map(|(cell, cost)| cost + prices.get(&cell).unwrap_or(&0));
                let unserved = (self.spare > 0).then_some(unserved + i64::from(anywhere));
                priced.chain(unserved).min().unwrap_or(UNREACHED)
            } else {
                steps_along(self.floor, &legs(agent))
            };
        }
        Ok(sum)
    }

    /// Whether every way from a chooser's start to a listed cell within `horizon` leads through one
    /// of `slots`, and those are fewer than the agents that must take such a way.
    pub fn are_cut_off(
        &self,
        slots: &[(Cell, u32)],
        horizon: i64,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let goals = HashSet::from_iter(self.choosers.iter().flat_map(|agent| self.goals(agent)));
        let closed = HashSet::from_iter(slots.iter().map(|&(cell, step)| (cell, i64::from(step))));
        let mut cells = HashSet::from_iter(self.choosers.iter().map(|agent| agent.start));
        for step in 0..=horizon {
            budget.poll()?;
            cells.retain(|&cell| !closed.contains(&(cell, step)));
            if (step == horizon || self.instance.rules().vanish) && !cells.is_disjoint(&goals) {
                return Ok(false);
            }
            cells = cells.iter().flat_map(|&cell| exits(self.floor, cell).chain([cell])).collect();
        }
        Ok(slots.len() < self.to_serve())
    }

    fn goals(&self, agent: &'a Agent) -> impl Iterator<Item = Cell> {
        agent.goal.cells().iter().copied().filter(|cell| !self.taken.contains(cell))
    }

    /// The steps that a chooser needs to end anywhere, and on each of its goals.
    fn costs(&self, agent: &'a Agent) -> (i64, impl Iterator<Item = (Cell, i64)>) {
        let (before, onward) =
            (steps_along(self.floor, &legs(agent)), steps_from(self.floor, agent.destination()));
        (before, self.goals(agent).map(move |cell| (cell, before + onward(cell))))
    }

    /// Gives a chooser a goal if any augmenting path allows it.
    fn serve(&self, newcomer: usize, holders: &mut HashMap<Cell, usize>) -> bool {
        // Each chooser that is asked to move, with the goal that it gives up and who gets that.
        let (mut asked, mut seen) = (vec![(newcomer, None)], HashSet::default());
        for index in 0.. {
            let Some(&(chooser, _)) = asked.get(index) else { break };
            for cell in self.goals(self.choosers[chooser]).filter(|&cell| seen.insert(cell)) {
                if let Some(&holder) = holders.get(&cell) {
                    asked.push((holder, Some((cell, index))));
                    continue;
                }
                let chain =
                    std::iter::successors(Some((cell, index)), |&(_, index)| asked[index].1);
                holders.extend(chain.map(|(cell, index)| (cell, asked[index].0)));
                return true;
            }
        }
        false
    }
}
