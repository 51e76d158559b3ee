//! The evidence of a Lagrangian bound.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::Cell;

/// A price on some cells at some steps, and what each agent would pay at least.
///
/// An agent pays [`unit`](Self::unit) for each step up to its last move, and the price of every cell
/// that it holds, before and after that. Without following it holds a cell from the step before it
/// enters. One without a single goal pays only up to its last `via` cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PriceTable {
    /// The price of one step.
    pub unit: u32,
    /// The cells that have a price, with the highest total first.
    pub cells: Vec<Cell>,
    /// For each of the cells, steps with their prices.
    pub prices: Vec<Vec<(u32, u32)>>,
    /// For each agent, a cost that none of its routes is below.
    pub routes: Vec<u32>,
}

impl PriceTable {
    pub(crate) fn new(
        unit: u32,
        slots: impl Iterator<Item = (Cell, u32, u32)>,
        routes: Vec<u32>,
    ) -> Self {
        let mut slots: Vec<_> = slots.collect();
        slots.sort_unstable();
        let by_cell = slots.chunk_by(|one, other| one.0 == other.0);
        let mut by_cell: Vec<(Cell, Vec<_>)> = by_cell
            .map(|run| (run[0].0, run.iter().map(|&(_, step, price)| (step, price)).collect()))
            .collect();
        by_cell.sort_by_cached_key(|(_, prices)| Reverse(total(prices)));
        let (cells, prices) = by_cell.into_iter().unzip();
        Self { unit, cells, prices, routes }
    }

    /// For each of the cells, its prices over all steps, added up.
    pub fn totals(&self) -> impl Iterator<Item = u64> {
        self.prices.iter().map(|prices| total(prices))
    }
}

fn total(prices: &[(u32, u32)]) -> u64 {
    prices.iter().map(|&(_, price)| u64::from(price)).sum()
}
