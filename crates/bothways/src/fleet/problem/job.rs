//! What one agent has to do. Solvers ask a job how far it is from done and where it may stop.

use std::sync::OnceLock;

use bothways_search::{Budget, Stop};

use crate::fleet::graph::{Bfs, Graph, Heading, Vertex};
use crate::fleet::{Goal, Instance};

/// How many of a job's `via` vertices are behind its agent.
pub type Stage = u16;

pub struct Job {
    pub start: Vertex,
    pub via: Vec<Vertex>,
    /// For a job that ends anywhere, the last vertex that it must visit.
    pub goal: Vertex,
    /// Also for a list of goals, which is a relaxation: plans need the goals to be assigned first.
    pub ends_anywhere: bool,
    /// The steps that it takes on an empty board, or `Bfs::FAR` if it cannot be done. Until the
    /// problem is measured, this is a lower bound.
    pub length: u32,
    /// Whether the agent holds its last cell for good, rather than vanishing.
    pub stays: bool,
    arrivals: OnceLock<Vec<u32>>,
}

impl Job {
    pub fn new(instance: &Instance, index: usize, graph: &Graph) -> Self {
        let agent = &instance.agents()[index];
        Self {
            start: graph.vertex(agent.start),
            via: agent.via.iter().map(|&cell| graph.vertex(cell)).collect(),
            goal: graph.vertex(agent.destination()),
            ends_anywhere: matches!(agent.goal, Goal::Anywhere | Goal::AnyOf(_)),
            length: 0,
            stays: instance.stays(index),
            arrivals: OnceLock::new(),
        }
    }

    /// The vertex on which it must end, if there is one.
    pub fn end(&self) -> Option<Vertex> {
        (!self.ends_anywhere).then_some(self.goal)
    }

    /// Its start, its `via` vertices and its end.
    pub fn stops(&self) -> impl Iterator<Item = Vertex> + Clone {
        std::iter::once(self.start).chain(self.via.iter().copied()).chain(self.end())
    }

    /// The ways from each stop to the next. Their numbers are the stages.
    pub fn legs(&self) -> impl Iterator<Item = [Vertex; 2]> {
        self.stops().zip(self.stops().skip(1)).map(<[_; 2]>::from)
    }

    /// The steps that a measured job takes before a leg, and after it.
    pub fn steps_around(&self, leg: usize, bfs: &mut Bfs) -> [u32; 2] {
        let arrivals = self.arrivals.get_or_init(|| {
            let mut arrivals = vec![0];
            for [from, to] in self.legs().take(self.via.len()) {
                arrivals.push(
                    arrivals[arrivals.len() - 1] + bfs.heading(Heading::Forward).distance(from, to),
                );
            }
            arrivals
        });
        [arrivals[leg], arrivals.get(leg + 1).map_or(0, |arrival| self.length - arrival)]
    }

    /// Whether every plan has it on its goal from its arrival on.
    pub fn rests_on_goal(&self) -> bool {
        self.stays && !self.ends_anywhere
    }

    pub fn last_stage(&self) -> Stage {
        self.via.len() as Stage
    }

    /// The stage of an agent that was at `stage` and now stands on `vertex`.
    #[inline]
    pub fn stage_on(&self, vertex: Vertex, stage: Stage) -> Stage {
        stage + self.via[stage.into()..].iter().take_while(|&&via| via == vertex).count() as Stage
    }

    /// The stage at the end of `path`.
    pub fn stage_after(&self, path: impl IntoIterator<Item = Vertex>) -> Stage {
        path.into_iter().fold(0, |stage, vertex| self.stage_on(vertex, stage))
    }

    /// Whether the job may end on `vertex`, in its last stage.
    #[inline]
    pub fn may_stop_on(&self, vertex: Vertex) -> bool {
        vertex == self.goal || self.ends_anywhere
    }

    /// Whether an agent that stands on `vertex` in its last stage is gone in the next step.
    #[inline]
    pub fn vanishes_on(&self, vertex: Vertex) -> bool {
        !self.stays && self.may_stop_on(vertex)
    }

    /// The steps that are left from each vertex, by stage; `Bfs::FAR` where the job cannot be done.
    pub fn steps_left(&self, bfs: &mut Bfs) -> Vec<Vec<u32>> {
        let at_last = match self.end() {
            Some(end) => bfs.heading(Heading::Backward).distances(end),
            None => vec![0; bfs.graph().span()],
        };
        self.steps_left_before(at_last, bfs)
    }

    /// The same, given the steps that are left in the last stage.
    pub fn steps_left_before(&self, at_last: Vec<u32>, bfs: &mut Bfs) -> Vec<Vec<u32>> {
        let mut tables = vec![at_last];
        for &via in self.via.iter().rev() {
            let after = tables[tables.len() - 1][via as usize];
            let before = bfs.heading(Heading::Backward).distances(via).into_iter();
            tables.push(before.map(|steps| Bfs::FAR.min(steps + after)).collect());
        }
        tables.reverse();
        tables
    }
}

/// The steps from each agent's last `via` cell or start to the nearest goal on its list, added up.
/// `None` if one can reach none.
pub fn steps_to_lists(
    instance: &Instance,
    graph: &Graph,
    budget: &Budget,
) -> Result<Option<u64>, Stop> {
    let mut sum = Some(0);
    for peers in instance.agents().chunk_by(|one, next| one.goal == next.goal) {
        let Goal::AnyOf(list) = &peers[0].goal else { continue };
        budget.poll()?;
        let goals = Vec::from_iter(list.iter().map(|&cell| graph.vertex(cell)));
        let Some((&goal, others)) = goals.split_first() else { continue };
        let places = Vec::from_iter(peers.iter().map(|agent| graph.vertex(agent.destination())));
        let mut bfs = Bfs::new(graph);
        for steps in bfs.heading(Heading::Backward).also_from(others).distances_of(goal, &places) {
            sum = sum.filter(|_| steps < Bfs::FAR).map(|sum| sum + u64::from(steps));
        }
    }
    Ok(sum)
}
