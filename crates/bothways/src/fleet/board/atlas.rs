//! What is known of an instance before its trips are measured, and the surveys that measure them.
//!
//! Compasses are made when they are needed and dropped after use: those of a large fleet would not
//! fit in memory together.

use bothways_search::{Budget, Stop};
use rayon::prelude::*;

use super::landmarks::Landmarks;
use super::{Compass, Flood, Graph, Vertex};
use crate::fleet::{Instance, Rules};

/// The agents that are surveyed while those before them are routed.
const BATCH: usize = 32;
/// Below this many agents times tiles, starting threads takes longer than they save.
const SMALL_JOB: usize = 1 << 16;

pub struct Atlas {
    pub graph: Graph,
    pub rules: Rules,
    /// Each agent's start and goal.
    pub ends: Vec<[Vertex; 2]>,
    /// No path of each agent is shorter.
    pub estimates: Vec<u32>,
    landmarks: Landmarks,
}

impl Atlas {
    pub fn new(instance: &Instance, budget: &Budget) -> Result<Self, Stop> {
        let graph = Graph::new(instance.grid());
        let ends = instance.agents().iter().map(|agent| [agent.start, agent.goal]);
        let ends: Vec<_> = ends.map(|cells| cells.map(|cell| graph.vertex(cell))).collect();
        let landmarks = Landmarks::new(&graph, ends.as_flattened(), budget)?;
        let estimates = ends.iter().map(|&ends| landmarks.estimate(&graph, ends)).collect();
        Ok(Self { graph, rules: instance.rules(), ends, estimates, landmarks })
    }

    /// The compass from `from` to an agent's goal, with room for a detour of `margin` steps.
    pub fn compass(&self, flood: &mut Flood, agent: usize, from: Vertex, margin: u32) -> Compass {
        Compass::survey(flood, &self.landmarks, [from, self.ends[agent][1]], margin)
    }

    /// Hands `visit` the `agents` with their compasses, in order and a batch at a time. Spare threads
    /// survey the next batch meanwhile, so the result does not depend on how many there are.
    pub fn survey(
        &self,
        agents: &[usize],
        margin: u32,
        budget: &Budget,
        mut visit: impl FnMut(Vec<(usize, Compass)>) -> Result<(), Stop> + Send,
    ) -> Result<(), Stop> {
        let _memory = budget.charge(agents.len().min(2 * BATCH) * Compass::bytes(&self.graph))?;
        let survey = |flood: &mut Flood, &agent: &usize| {
            budget.poll()?;
            Ok((agent, self.compass(flood, agent, self.ends[agent][0], margin)))
        };
        let is_large = agents.len() * self.graph.tiles().len() >= SMALL_JOB;
        let Some(pool) = is_large.then(|| budget.pool()).flatten() else {
            let mut flood = Flood::new(&self.graph);
            return agents.chunks(BATCH).try_for_each(|batch| {
                let surveyed = batch.iter().map(|agent| survey(&mut flood, agent));
                visit(surveyed.collect::<Result<_, _>>()?)
            });
        };
        let survey_all = |batch: &[usize]| -> Result<Vec<_>, Stop> {
            batch.par_iter().map_init(|| Flood::new(&self.graph), survey).collect()
        };
        pool.install(|| {
            let mut batches = agents.chunks(BATCH);
            let mut ready = survey_all(batches.next().unwrap_or_default())?;
            for batch in batches {
                let (visited, next) = rayon::join(|| visit(ready), || survey_all(batch));
                ready = visited.and(next)?;
            }
            visit(ready)
        })
    }
}
