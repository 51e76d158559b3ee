//! The part of a map that a team can use, with its cells numbered from 0.

use bothways_search::{Budget, Charge, DEAD_END, Stop};

use crate::Cell;
use crate::fleet::board::{Flood, Graph, TILE, Vertex};
use crate::fleet::{Agent, Instance};

/// The number of a cell of a [`Region`].
pub type Spot = u32;

/// Numbering this many cells takes some tens of microseconds.
const CELLS_PER_POLL: usize = 4096;

/// Where one step leads from a spot, waiting included.
#[derive(Clone, Copy)]
struct Steps {
    spots: [Spot; 5],
    count: u32,
}

/// The cells through which some agent can go from its start to its goal within the budget's depth.
pub struct Region {
    cells: Vec<Cell>,
    steps: Vec<Steps>,
    /// For each agent, the distance of each spot from its goal. A table may end early.
    distances: Vec<Vec<u32>>,
    /// By agent. For one that cannot get home within the region, the start is [`DEAD_END`].
    pub starts: Vec<Spot>,
    pub goals: Vec<Spot>,
    /// Whether the depth left out a cell, so that failure within the region proves no more than that
    /// no plan is as short.
    pub is_clipped: bool,
    charge: Charge,
}

impl Region {
    pub fn survey(instance: &Instance, budget: &Budget) -> Result<Self, Stop> {
        budget.poll()?;
        let graph = &Graph::new(instance.grid());
        let _charge = budget.charge(graph.span() * size_of::<Spot>())?;
        // One more than each vertex's spot, so that the pages never reached are never touched.
        let mut numbers = vec![0; graph.span()];
        let mut flood = Flood::new(graph);
        let mut region = Self {
            cells: Vec::new(),
            steps: Vec::new(),
            distances: Vec::new(),
            starts: Vec::new(),
            goals: Vec::new(),
            is_clipped: false,
            charge: budget.charge(0)?,
        };
        for agent in instance.agents() {
            region.add_agent(agent, graph, &mut flood, &mut numbers, budget)?;
        }
        region.link(graph, &numbers, budget)?;
        Ok(region)
    }

    fn add_agent(
        &mut self,
        agent: &Agent,
        graph: &Graph,
        flood: &mut Flood<'_>,
        numbers: &mut [Spot],
        budget: &Budget,
    ) -> Result<(), Stop> {
        budget.poll()?;
        self.charge.grow(self.cells.len() * size_of::<u32>())?;
        let mut distances = vec![DEAD_END; self.cells.len()];
        let (depth, mut visited, mut result) = (budget.depth().unwrap_or(u32::MAX), 0, Ok(()));
        flood.run(graph.vertex(agent.goal), |tile, mut bits, distance| {
            let mut goes_on = false;
            while bits != 0 && result.is_ok() {
                let vertex = (tile * TILE) as Vertex + bits.trailing_zeros();
                bits &= bits - 1;
                let cell = graph.cell(vertex);
                // A cell that passes has a shortest way home on which all pass, so distances hold.
                if distance + cell.x.abs_diff(agent.start.x) + cell.y.abs_diff(agent.start.y)
                    > depth
                {
                    self.is_clipped = true;
                    continue;
                }
                let number = &mut numbers[vertex as usize];
                if *number == 0 {
                    self.cells.push(cell);
                    distances.push(distance);
                    *number = self.cells.len() as Spot;
                }
                distances[*number as usize - 1] = distance;
                goes_on = true;
                visited += 1;
                if visited % CELLS_PER_POLL == 0 {
                    result = budget.poll().and_then(|()| self.charge_cells());
                }
            }
            goes_on
        });
        result?;
        let spot = |cell| {
            let spot = numbers[graph.vertex(cell) as usize].wrapping_sub(1);
            if distances.get(spot as usize).is_some_and(|&far| far != DEAD_END) {
                spot
            } else {
                DEAD_END
            }
        };
        self.starts.push(spot(agent.start));
        self.goals.push(spot(agent.goal));
        self.distances.push(distances);
        Ok(())
    }

    /// Charges the cells, and a table of distances for each agent so far, with room to double.
    fn charge_cells(&mut self) -> Result<(), Stop> {
        let per_cell = 2 * size_of::<Cell>() + (self.distances.len() + 2) * size_of::<u32>();
        self.charge.resize(self.cells.len() * per_cell)
    }

    fn link(&mut self, graph: &Graph, numbers: &[Spot], budget: &Budget) -> Result<(), Stop> {
        self.charge.grow(self.cells.len() * size_of::<Steps>())?;
        self.steps.reserve_exact(self.cells.len());
        for (&cell, spot) in self.cells.iter().zip(0..) {
            if spot as usize % CELLS_PER_POLL == CELLS_PER_POLL - 1 {
                budget.poll()?;
            }
            let mut steps = Steps { spots: [spot; 5], count: 1 };
            for next in graph.neighbours(graph.vertex(cell)) {
                if let Some(next) = numbers[next as usize].checked_sub(1) {
                    steps.spots[steps.count as usize] = next;
                    steps.count += 1;
                }
            }
            self.steps.push(steps);
        }
        Ok(())
    }

    pub fn agents(&self) -> usize {
        self.starts.len()
    }

    /// The number of spots.
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        self.cells[spot as usize]
    }

    /// Where one step leads from `spot`, which itself comes first.
    #[inline]
    pub fn steps(&self, spot: Spot) -> &[Spot] {
        let Steps { spots, count } = &self.steps[spot as usize];
        &spots[..*count as usize]
    }

    /// The steps from `spot` to the agent's goal, or [`DEAD_END`] if the spot is of no use to it.
    #[inline]
    pub fn distance(&self, agent: usize, spot: Spot) -> u32 {
        self.distances[agent].get(spot as usize).copied().unwrap_or(DEAD_END)
    }

    /// The longest trip, or [`DEAD_END`] if some agent has none.
    pub fn longest_trip(&self) -> u32 {
        let trips = self.starts.iter().enumerate().map(|(agent, &at)| self.distance(agent, at));
        trips.max().unwrap_or(0)
    }
}
