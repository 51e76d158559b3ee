//! An instance in terms of vertices.

use bothways_search::{Budget, Charge, Stop};

use super::{Compass, Flood, Graph, Vertex};
use crate::fleet::crew::Crew;
use crate::fleet::{Instance, Plan, Rules};

/// An agent's vertices from step 0 to its last arrival.
pub type Path = Vec<Vertex>;

pub struct Trip {
    pub start: Vertex,
    pub goal: Vertex,
    /// The steps that it takes on an empty board; [`Flood::FAR`] if the goal is cut off.
    pub length: u32,
    pub compass: Compass,
}

pub struct Problem<'a> {
    pub graph: &'a Graph,
    pub rules: Rules,
    pub trips: Vec<Trip>,
    _memory: Charge,
}

impl<'a> Problem<'a> {
    pub fn new(
        instance: &Instance,
        graph: &'a Graph,
        crew: Crew,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let tiles = graph.tiles().len();
        let _memory = budget.charge(instance.agents().len() * tiles * size_of::<u64>())?;
        let floods = crew.equip(|| Flood::new(graph));
        let trips = floods.map(instance.agents(), |flood, agent| {
            budget.poll()?;
            let (start, goal) = (graph.vertex(agent.start), graph.vertex(agent.goal));
            let (compass, length) = Compass::survey(flood, tiles, start, goal);
            Ok(Trip { start, goal, length: length.unwrap_or(Flood::FAR), compass })
        })?;
        Ok(Self { graph, rules: instance.rules(), trips, _memory })
    }

    pub fn agents(&self) -> usize {
        self.trips.len()
    }

    /// A shortest path on an empty board.
    pub fn direct_path(&self, agent: usize) -> Path {
        let Trip { start, length, compass, .. } = &self.trips[agent];
        let closer = |&(vertex, distance): &(Vertex, u32)| {
            let mut neighbours = self.graph.neighbours(vertex);
            let next = neighbours.find(|&next| compass.after_move(distance, next) < distance)?;
            Some((next, distance - 1))
        };
        std::iter::successors(Some((*start, *length)), closer).map(|(vertex, _)| vertex).collect()
    }

    pub fn plan(&self, paths: &[Path]) -> Plan {
        let cells = |path: &Path| path.iter().map(|&vertex| self.graph.cell(vertex)).collect();
        Plan::new(paths.iter().map(cells).collect())
    }
}
