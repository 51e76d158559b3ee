//! Bounds on the sum of costs: the agents' distances, and a table of prices on top of them.
//!
//! No plan holds a cell twice at one step, so its agents pay at most the sum of all prices. If each
//! agent pays at least what the table says, the rest of that must be steps.

use std::collections::BTreeMap;

use bothways_search::{Budget, Stop};

use super::distance::trip_of;
use super::moves::{UNREACHED, exits, steps_to};
use crate::fleet::{Agent, Instance, PriceTable};
use crate::{Cell, Grid};

/// Whether the agents' trips add up to more than `most`.
pub fn trips_exceed(
    instance: &Instance,
    floor: &Grid,
    most: i64,
    budget: &Budget,
) -> Result<bool, Stop> {
    let mut sum = 0;
    for agent in 0..instance.agents().len() {
        budget.poll()?;
        sum += trip_of(instance, floor, agent);
    }
    Ok(sum > most)
}

/// Whether the table shows that every plan costs more than `most`.
pub fn prices_exceed(
    instance: &Instance,
    floor: &Grid,
    table: &PriceTable,
    most: i64,
    budget: &Budget,
) -> Result<bool, Stop> {
    let totals = Vec::from_iter(table.totals().map(i128::from));
    let paid: i128 = table.routes.iter().copied().map(i128::from).sum();
    let is_sound = table.routes.len() == instance.agents().len()
        && table.prices.len() == table.cells.len()
        && table.cells.iter().all(|&cell| instance.grid().is_free(cell))
        && totals.is_sorted_by(|one, next| one >= next)
        && table.unit > 0
        && paid - totals.iter().sum::<i128>() > i128::from(most) * i128::from(table.unit);
    if !is_sound {
        return Ok(false);
    }
    let mut search = PricedSearch::new(instance, table);
    for (index, (agent, &least)) in instance.agents().iter().zip(&table.routes).enumerate() {
        let rest = agent.goal.cell().filter(|_| instance.stays(index));
        if search.has_route_below(&Itinerary::new(floor, agent), rest, least.into(), budget)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The cells that one agent must visit in order. A stage is the number that it has visited, but for
/// the last, which it may leave again.
struct Itinerary<'a> {
    floor: &'a Grid,
    start: Cell,
    stops: Vec<Cell>,
    /// By stage, the steps to its stop and those after it.
    steps_left: Vec<(Distances<'a>, i64)>,
}

type Distances<'a> = Box<dyn Fn(Cell) -> i64 + 'a>;

impl<'a> Itinerary<'a> {
    fn new(floor: &'a Grid, agent: &Agent) -> Self {
        let stops = [&agent.via[..], &[agent.destination()]].concat();
        let mut steps_left: Vec<(Distances, i64)> = Vec::new();
        for &stop in stops.iter().rev() {
            let after = steps_left.last().map_or(0, |(to_next, after)| to_next(stop) + after);
            steps_left.push((Box::new(steps_to(floor, stop)), after));
        }
        steps_left.reverse();
        Self { floor, start: agent.start, stops, steps_left }
    }

    fn steps_left(&self, stage: usize, cell: Cell) -> i64 {
        let (to_stop, after) = &self.steps_left[stage];
        to_stop(cell) + after
    }

    fn stage_on(&self, stage: usize, cell: Cell) -> usize {
        let via = &self.stops[stage..self.stops.len() - 1];
        stage + via.iter().take_while(|&&stop| stop == cell).count()
    }
}

struct PricedSearch {
    unit: i64,
    following: bool,
    by_step: BTreeMap<i64, Vec<(usize, i64)>>,
    /// By cell, the prices of the step in hand.
    laid_out: Vec<i64>,
    /// By stage and cell, the least paid on getting there in the step in hand.
    paid: Vec<Vec<i64>>,
}

impl PricedSearch {
    fn new(instance: &Instance, table: &PriceTable) -> Self {
        let (grid, mut by_step) = (instance.grid(), BTreeMap::<_, Vec<_>>::new());
        for (&cell, prices) in table.cells.iter().zip(&table.prices) {
            for &(step, price) in prices {
                by_step.entry(step.into()).or_default().push((grid.index(cell), price.into()));
            }
        }
        let (unit, following) = (table.unit.into(), instance.rules().following);
        Self { unit, following, by_step, laid_out: vec![0; grid.area()], paid: Vec::new() }
    }

    /// Adds the prices of `step` to their layout, or with a `sign` of -1 takes them off it.
    fn lay_out(&mut self, step: i64, sign: i64) {
        for &(cell, price) in self.by_step.get(&step).into_iter().flatten() {
            self.laid_out[cell] += sign * price;
        }
    }

    /// Follows, step by step, every route that could still cost less than `least`. The agent then
    /// pays for its `rest` cell for good, if it has one. Only a false answer leaves the search usable.
    fn has_route_below(
        &mut self,
        itinerary: &Itinerary,
        rest: Option<Cell>,
        least: i64,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let (floor, start) = (itinerary.floor, itinerary.start);
        let rest = rest.map(|cell| floor.index(cell));
        let on_rest = self.by_step.values().flatten().filter(|&&(cell, _)| Some(cell) == rest);
        let mut resting: i64 = on_rest.map(|&(_, price)| price).sum();
        self.paid.resize_with(itinerary.stops.len().max(self.paid.len()), || {
            vec![i64::MAX; floor.area()]
        });
        let (mut reached, mut step) = (vec![(itinerary.stage_on(0, start), start)], 0);
        self.paid[reached[0].0][floor.index(start)] = 0;
        while !reached.is_empty() {
            budget.poll()?;
            self.lay_out(step, 1);
            let prices = &self.laid_out;
            resting -= rest.map_or(0, |cell| prices[cell]);
            let settle = |(stage, cell): (usize, Cell)| {
                let paid = std::mem::replace(&mut self.paid[stage][floor.index(cell)], i64::MAX);
                (stage, cell, paid + prices[floor.index(cell)])
            };
            for (stage, from, paid) in Vec::from_iter(reached.drain(..).map(settle)) {
                if itinerary.steps_left(stage, from) == 0
                    && paid + self.unit * step + resting < least
                {
                    return Ok(true);
                }
                for to in exits(floor, from).chain([from]) {
                    let (stage, place) = (itinerary.stage_on(stage, to), floor.index(to));
                    let paid = paid + if self.following || to == from { 0 } else { prices[place] };
                    let steps = (step + 1 + itinerary.steps_left(stage, to)).min(UNREACHED);
                    let known = &mut self.paid[stage][place];
                    if paid < *known && paid.saturating_add(self.unit.saturating_mul(steps)) < least
                    {
                        reached.extend((*known == i64::MAX).then_some((stage, to)));
                        *known = paid;
                    }
                }
            }
            self.lay_out(step, -1);
            step += 1;
        }
        Ok(false)
    }
}
