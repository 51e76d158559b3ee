//! Makes the agents' distance tables as they are needed: those of a large fleet would not fit in
//! memory together.

use std::cmp::Reverse;
use std::sync::Mutex;

use bothways_search::{Budget, Stop};
use rayon::prelude::*;

use super::Problem;
use crate::fleet::Instance;
use crate::fleet::graph::{Bfs, DistanceTable, Vertex};
use crate::geometry::steps_apart;

/// The agents that are surveyed while those before them are routed. Their tables stay in the cache.
const BATCH: usize = 32;
/// Below this many agents times tiles, starting threads takes longer than they save.
const SMALL_SURVEY: usize = 1 << 16;

impl Problem {
    /// The problem of an instance, with its jobs measured.
    pub fn of(instance: &Instance, budget: &Budget) -> Result<Self, Stop> {
        let problem = Self::new(instance, budget)?;
        let mut lengths = Vec::from_iter(problem.jobs.iter().map(|job| job.length));
        let mut in_doubt = Vec::new();
        for (agent, job) in problem.jobs.iter().enumerate() {
            if job.legs().all(|ends| problem.is_direct(ends)) {
                budget.poll()?;
            } else {
                in_doubt.push(agent);
            }
        }
        problem.survey(&in_doubt, 1, budget, |batch| {
            batch.iter().for_each(|(agent, table)| lengths[*agent] = table.length);
            Ok(())
        })?;
        Ok(problem.measured(&lengths))
    }

    /// True only if a leg is as short as its estimate, which then needs no table.
    fn is_direct(&self, ends: [Vertex; 2]) -> bool {
        let [from, to] = ends.map(|end| self.graph.cell(end));
        self.landmarks.estimate(&self.graph, ends) == steps_apart(from, to)
            && self.graph.has_direct_way(ends)
    }

    /// The length of each job. It takes them about longest first, and lends each table to `visit`.
    pub fn measure(
        &self,
        margin: u32,
        budget: &Budget,
        mut visit: impl FnMut(usize, &DistanceTable) -> Result<(), Stop> + Send,
    ) -> Result<Vec<u32>, Stop> {
        let mut lengths = vec![0; self.agents()];
        self.survey(&self.longest_first(), margin, budget, |mut batch| {
            batch.sort_by_key(|(agent, table)| (Reverse(table.length), *agent));
            batch.iter().try_for_each(|(agent, table)| {
                lengths[*agent] = table.length;
                visit(*agent, table)
            })
        })?;
        Ok(lengths)
    }

    /// Hands `visit` the `agents` with their tables, in order and a batch at a time. Spare threads
    /// survey the next batch meanwhile, so the result does not depend on how many there are.
    pub fn survey(
        &self,
        agents: &[usize],
        margin: u32,
        budget: &Budget,
        mut visit: impl FnMut(Vec<(usize, DistanceTable)>) -> Result<(), Stop> + Send,
    ) -> Result<(), Stop> {
        let bytes = |batch: &[usize]| batch.iter().map(|&agent| self.table_bytes(agent)).sum();
        let _memory = budget.charge(agents.chunks(2 * BATCH).map(bytes).max().unwrap_or(0))?;
        let survey = |bfs: &mut Bfs, &agent: &usize| {
            budget.poll()?;
            Ok((agent, self.table(bfs, agent, self.jobs[agent].start, 0, margin)))
        };
        let is_large = agents.len() * self.graph.tiles().len() >= SMALL_SURVEY;
        let Some(pool) = is_large.then(|| budget.pool()).flatten() else {
            let mut bfs = Bfs::new(&self.graph);
            return agents.chunks(BATCH).try_for_each(|batch| {
                let surveyed = batch.iter().map(|agent| survey(&mut bfs, agent));
                visit(surveyed.collect::<Result<_, _>>()?)
            });
        };
        // On a large map, making room for a search takes longer than the search.
        let spare = Mutex::new(Vec::new());
        let spare = || spare.lock().expect("a push or a pop does not panic");
        let with_spare = |agent: &usize| {
            let taken = spare().pop();
            let mut bfs = taken.unwrap_or_else(|| Bfs::new(&self.graph));
            let surveyed = survey(&mut bfs, agent);
            spare().push(bfs);
            surveyed
        };
        let survey_all = |batch: &[usize]| -> Result<Vec<_>, Stop> {
            batch.par_iter().map(with_spare).collect()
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
