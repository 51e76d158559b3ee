//! An instance in terms of vertices.

use bothways_search::{Budget, Charge, Stop};

use super::{Compass, Flood, Graph, Vertex};
use crate::fleet::crew::Crew;
use crate::fleet::{Instance, Plan, Rules};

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
    pub compass: Compass,
}

impl Trip {
    /// Whether a move between neighbours gets closer to the goal.
    #[inline]
    pub fn leads_home(&self, from: Vertex, to: Vertex) -> bool {
        self.compass.descends(self.goal, from, to)
    }
}

pub struct Problem<'a> {
    pub graph: &'a Graph,
    pub rules: Rules,
    pub trips: Vec<Trip>,
    total_length: u64,
    _memory: Charge,
}

impl<'a> Problem<'a> {
    /// A problem whose compasses reach `margin` steps beyond the starts. A short margin saves about
    /// half the work, but only the interval search keeps within it; the rest need [`Flood::FAR`].
    pub fn new(
        instance: &Instance,
        graph: &'a Graph,
        margin: u32,
        crew: Crew,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let tiles = graph.tiles().len();
        let _memory = budget.charge(instance.agents().len() * tiles * size_of::<u64>())?;
        let floods = crew.equip(|| Flood::new(graph));
        let trips = floods.map(instance.agents(), |flood, agent| {
            budget.poll()?;
            let (start, goal) = (graph.vertex(agent.start), graph.vertex(agent.goal));
            let (compass, length) = Compass::survey(flood, tiles, [start, goal], margin);
            Ok(Trip { start, goal, length, compass })
        })?;
        let total_length = trips.iter().map(|trip| u64::from(trip.length)).sum();
        Ok(Self { graph, rules: instance.rules(), trips, total_length, _memory })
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
        order.sort_by_key(|&agent| std::cmp::Reverse(self.trips[agent].length));
        order
    }

    /// A shortest path from `from` to an agent's goal on an empty board.
    pub fn way_home(&self, agent: usize, from: Vertex) -> impl Iterator<Item = Vertex> {
        let trip = &self.trips[agent];
        let closer =
            move |&from: &Vertex| self.graph.neighbours(from).find(|&to| trip.leads_home(from, to));
        std::iter::successors(Some(from), closer)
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
