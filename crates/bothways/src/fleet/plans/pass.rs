//! Routes agents one after another, each around those before it. One that finds no way evicts the
//! agent that stopped it, which is then routed again.

use bothways_search::{Budget, Charge, Stop};

use super::Draft;
use super::intervals::{IntervalSearch, Request};
use super::patience::Patience;
use super::timetable::Timetable;
use crate::fleet::Rules;
use crate::fleet::board::{Atlas, Compass, Flood, Path, Vertex};

/// The detour that an evicted agent may take.
const EVICTED_MARGIN: u32 = 32;

pub struct Pass<'a> {
    atlas: &'a Atlas,
    budget: &'a Budget,
    timetable: Timetable,
    search: IntervalSearch,
    /// For each vertex, 1 + the step from which an agent would like to rest there, or 0.
    wanted_from: Vec<u32>,
    draft: Draft,
    patience: Patience,
    /// No agent is evicted twice, or two could take turns for ever.
    was_evicted: Vec<bool>,
    memory: Charge,
}

impl<'a> Pass<'a> {
    /// A pass that must finish within the longest trip. If all find a way, the plan is optimal.
    pub fn cheap(atlas: &'a Atlas, budget: &'a Budget) -> Result<Self, Stop> {
        let horizon = atlas.estimates.iter().copied().max().unwrap_or(0);
        Ok(Self {
            patience: Patience::cheap(),
            ..Self::thorough(atlas, atlas.rules, horizon, budget)?
        })
    }

    /// A pass that tries every agent, however many fail.
    pub fn thorough(
        atlas: &'a Atlas,
        rules: Rules,
        horizon: u32,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let memory = budget.charge(2 * atlas.graph.span() * size_of::<u32>())?;
        let mut timetable = Timetable::new(&atlas.graph, rules, horizon, budget)?;
        let mut wanted_from = vec![0; atlas.graph.span()];
        for (&[start, goal], estimate) in atlas.ends.iter().zip(&atlas.estimates) {
            timetable.toggle_start(start)?;
            wanted_from[goal as usize] = if atlas.rules.vanish { 0 } else { estimate + 1 };
        }
        let agents = atlas.ends.len();
        Ok(Self {
            atlas,
            budget,
            timetable,
            search: IntervalSearch::new(&atlas.graph),
            wanted_from,
            draft: Draft {
                paths: vec![Path::new(); agents],
                order: Vec::new(),
                is_hopeless: false,
            },
            patience: Patience::thorough(),
            was_evicted: vec![false; agents],
            memory,
        })
    }

    /// Books a path for an agent, if it finds one. The horizon moves out to fit its trip.
    pub fn route(&mut self, agent: usize, compass: &Compass) -> Result<(), Stop> {
        self.draft.order.push(agent);
        self.timetable.extend(compass.length)?;
        if self.patience.has_run_out(self.timetable.horizon()) {
            self.draft.is_hopeless = true;
            return Ok(());
        }
        self.patience.note_trip(compass.length);
        let mut evicted = self.insist(agent, compass)?;
        while let Some(agent) = evicted.pop() {
            let (mut flood, [start, _]) = (Flood::new(&self.atlas.graph), self.atlas.ends[agent]);
            let compass = self.atlas.compass(&mut flood, agent, start, EVICTED_MARGIN);
            evicted.extend(self.insist(agent, &compass)?);
        }
        Ok(())
    }

    pub fn finish(self) -> Draft {
        self.draft
    }

    /// Books a path for an agent, and returns the agents that it had to evict.
    fn insist(&mut self, agent: usize, compass: &Compass) -> Result<Vec<usize>, Stop> {
        let mut evicted = Vec::new();
        self.timetable.toggle_start(compass.start)?;
        loop {
            let request = Request {
                graph: &self.atlas.graph,
                timetable: &self.timetable,
                wanted_from: &self.wanted_from,
                compass,
                deadline: self.timetable.horizon(),
                patience: self.patience.expansions(compass.length),
            };
            let route = self.search.route(&request, self.budget)?;
            self.patience.note_search(self.search.size());
            if let Some(path) = route {
                self.memory.grow(size_of_val(&path[..]))?;
                self.timetable.toggle(&path)?;
                self.draft.paths[agent] = path;
                return Ok(evicted);
            }
            // If the draft is not to be a plan anyway, negotiation evicts more wisely.
            let obstacle = self.patience.is_hopeful().then(|| self.search.obstacle(&request));
            let holder = obstacle.flatten().and_then(|(vertex, step)| self.holder(vertex, step));
            let Some(other) = holder.filter(|&other| !self.was_evicted[other]) else {
                self.patience.note_failure();
                return Ok(evicted);
            };
            let path = std::mem::take(&mut self.draft.paths[other]);
            self.timetable.toggle(&path)?;
            self.timetable.toggle_start(path[0])?;
            self.was_evicted[other] = true;
            evicted.push(other);
        }
    }

    /// The agent that has booked a vertex at a step.
    fn holder(&self, vertex: Vertex, step: u32) -> Option<usize> {
        let rules = self.timetable.rules();
        self.draft.paths.iter().position(|path| {
            let place =
                |step: u32| path.get(step as usize).or(path.last().filter(|_| !rules.vanish));
            [step, step + rules.lead()].map(place).contains(&Some(&vertex))
        })
    }
}
