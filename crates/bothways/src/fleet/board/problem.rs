//! An instance in terms of vertices, with the length of every trip.

use std::cmp::Reverse;

use bothways_search::{Budget, Stop};

use super::{Atlas, Compass, Flood, Graph, Vertex};
use crate::fleet::{Plan, Rules};

/// An agent's vertices from step 0 to its last arrival.
pub type Path = Vec<Vertex>;

pub fn makespan(paths: &[Path]) -> u32 {
    paths.iter().map(|path| path.len().saturating_sub(1) as u32).max().unwrap_or(0)
}

pub struct Trip {
    pub start: Vertex,
    pub goal: Vertex,
    /// The steps that it takes on an empty board; [`Flood::FAR`] if the goal is cut off.
    pub length: u32,
}

pub struct Problem<'a> {
    pub atlas: &'a Atlas,
    pub graph: &'a Graph,
    pub rules: Rules,
    pub trips: Vec<Trip>,
    total_length: u64,
}

impl<'a> Problem<'a> {
    /// Measures the trips, about longest first, and lends each compass to `visit` on the way.
    pub fn measure(
        atlas: &'a Atlas,
        margin: u32,
        budget: &Budget,
        mut visit: impl FnMut(usize, &Compass) -> Result<(), Stop> + Send,
    ) -> Result<Self, Stop> {
        let unmeasured = |&[start, goal]: &[Vertex; 2]| Trip { start, goal, length: 0 };
        let mut trips: Vec<_> = atlas.ends.iter().map(unmeasured).collect();
        let mut order: Vec<usize> = (0..trips.len()).collect();
        order.sort_by_key(|&agent| Reverse(atlas.estimates[agent]));
        atlas.survey(&order, margin, budget, |mut batch| {
            batch.sort_by_key(|(agent, compass)| (Reverse(compass.length), *agent));
            batch.iter().try_for_each(|(agent, compass)| {
                trips[*agent].length = compass.length;
                visit(*agent, compass)
            })
        })?;
        let total_length = trips.iter().map(|trip| u64::from(trip.length)).sum();
        Ok(Self { atlas, graph: &atlas.graph, rules: atlas.rules, trips, total_length })
    }

    #[cfg(test)]
    pub fn new(atlas: &'a Atlas) -> Self {
        Self::measure(atlas, 1, &Budget::unlimited(), |_, _| Ok(())).unwrap()
    }

    pub fn agents(&self) -> usize {
        self.trips.len()
    }

    /// The sum of the trips' lengths: a measure of the size of the job.
    pub fn total_length(&self) -> u64 {
        self.total_length
    }

    /// The agents, with those that have the least slack first.
    pub fn longest_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.agents()).collect();
        order.sort_by_key(|&agent| Reverse(self.trips[agent].length));
        order
    }

    /// A shortest path from `from` to an agent's goal on an empty board.
    pub fn way_home(&self, flood: &mut Flood, agent: usize, from: Vertex) -> Path {
        self.atlas.compass(flood, agent, from, 1).way_home(self.graph).collect()
    }

    pub fn paths(&self, plan: &Plan) -> Vec<Path> {
        let vertices = |path: &Vec<_>| path.iter().map(|&cell| self.graph.vertex(cell)).collect();
        plan.paths().iter().map(vertices).collect()
    }

    pub fn plan(&self, paths: &[Path]) -> Plan {
        let cells = |path: &Path| path.iter().map(|&vertex| self.graph.cell(vertex)).collect();
        Plan::new(paths.iter().map(cells).collect())
    }
}
