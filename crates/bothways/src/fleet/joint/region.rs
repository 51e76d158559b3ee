//! The part of a map that some agents can use, with its cells numbered from 0.

use std::ops::{Deref, DerefMut};

use bothways_search::{Budget, Charge, DEAD_END, Stop};

use crate::Cell;
use crate::fleet::Agent;
use crate::fleet::graph::{Bfs, Graph, TILE, Vertex};
use crate::geometry::steps_apart;

/// The number of a cell of a [`Region`].
pub type Spot = u32;

/// Numbering this many cells takes some tens of microseconds.
const CELLS_PER_POLL: usize = 4096;

/// Where one step leads from a spot, waiting included.
#[derive(Clone, Copy)]
pub struct Steps {
    spots: [Spot; 5],
    count: u32,
}

impl Deref for Steps {
    type Target = [Spot];

    #[inline]
    fn deref(&self) -> &[Spot] {
        &self.spots[..self.count as usize]
    }
}

impl DerefMut for Steps {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Spot] {
        &mut self.spots[..self.count as usize]
    }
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
    pub fn survey(graph: &Graph, agents: &[&Agent], budget: &Budget) -> Result<Self, Stop> {
        budget.poll()?;
        let _charge = budget.charge(graph.span() * size_of::<Spot>())?;
        let mut spots = Spots { graph, from_one: vec![0; graph.span()] };
        let mut bfs = Bfs::new(graph);
        let mut region = Self {
            cells: Vec::new(),
            steps: Vec::new(),
            distances: Vec::new(),
            starts: Vec::new(),
            goals: Vec::new(),
            is_clipped: false,
            charge: budget.charge(0)?,
        };
        for (index, agent) in agents.iter().enumerate() {
            let distances = region.add_ways(agent, &mut bfs, &mut spots, budget)?;
            region.distances.push(distances);
            let is_usable = |&spot: &Spot| region.distance(index, spot) != DEAD_END;
            let spot = |cell| spots.get(graph.vertex(cell)).filter(is_usable).unwrap_or(DEAD_END);
            let (start, goal) = (spot(agent.start), spot(agent.destination()));
            region.starts.push(start);
            region.goals.push(goal);
        }
        region.link(&spots, budget)?;
        Ok(region)
    }

    /// Adds the cells that may lie on a short enough way of `agent`, and returns its distances.
    fn add_ways(
        &mut self,
        agent: &Agent,
        bfs: &mut Bfs<'_>,
        spots: &mut Spots<'_>,
        budget: &Budget,
    ) -> Result<Vec<u32>, Stop> {
        budget.poll()?;
        self.charge.grow(self.cells.len() * size_of::<u32>())?;
        let mut distances = vec![DEAD_END; self.cells.len()];
        let (graph, depth) = (spots.graph, budget.depth().unwrap_or(u32::MAX));
        let (mut visited, mut polled) = (0, Ok(()));
        bfs.run(graph.vertex(agent.destination()), |tile, mut bits, distance| {
            let mut goes_on = false;
            while bits != 0 && polled.is_ok() {
                let vertex = (tile * TILE) as Vertex + bits.trailing_zeros();
                bits &= bits - 1;
                let cell = graph.cell(vertex);
                // A cell that passes has a shortest way home on which all pass, so distances hold.
                if steps_apart(agent.start, cell) + distance > depth {
                    self.is_clipped = true;
                    continue;
                }
                if let Some(spot) = spots.get(vertex) {
                    distances[spot as usize] = distance;
                } else {
                    spots.set(vertex, self.cells.len() as Spot);
                    self.cells.push(cell);
                    distances.push(distance);
                }
                goes_on = true;
                visited += 1;
                if visited % CELLS_PER_POLL == 0 {
                    polled = budget.poll().and_then(|()| self.charge_cells());
                }
            }
            goes_on
        });
        polled.map(|()| distances)
    }

    /// Charges the cells, and a table of distances for each agent so far, with room to double.
    fn charge_cells(&mut self) -> Result<(), Stop> {
        let per_cell = 2 * size_of::<Cell>() + (self.distances.len() + 2) * size_of::<u32>();
        self.charge.resize(self.cells.len() * per_cell)
    }

    /// Finds the steps between the spots.
    fn link(&mut self, spots: &Spots<'_>, budget: &Budget) -> Result<(), Stop> {
        self.charge.grow(self.cells.len() * size_of::<Steps>())?;
        self.steps.reserve_exact(self.cells.len());
        for (&cell, spot) in self.cells.iter().zip(0..) {
            if (spot as usize + 1).is_multiple_of(CELLS_PER_POLL) {
                budget.poll()?;
            }
            let mut steps = Steps { spots: [spot; 5], count: 1 };
            let neighbours = spots.graph.neighbours(spots.graph.vertex(cell));
            for next in neighbours.filter_map(|next| spots.get(next)) {
                steps.spots[steps.count as usize] = next;
                steps.count += 1;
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
    pub fn steps(&self, spot: Spot) -> Steps {
        self.steps[spot as usize]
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

/// The spot of each vertex that has one so far.
struct Spots<'a> {
    graph: &'a Graph,
    /// Counted from 1, so that the table starts as zeros and pages never reached are never touched.
    from_one: Vec<Spot>,
}

impl Spots<'_> {
    fn get(&self, vertex: Vertex) -> Option<Spot> {
        self.from_one[vertex as usize].checked_sub(1)
    }

    fn set(&mut self, vertex: Vertex, spot: Spot) {
        self.from_one[vertex as usize] = spot + 1;
    }
}
