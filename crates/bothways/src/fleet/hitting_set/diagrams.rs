//! Builds the agents' diagrams as they are asked for, and keeps them while there is room.

use std::sync::Arc;

use bothways_search::{Budget, Charge, Stop};
use foldhash::HashMap;

use super::mdd::{Mdd, NOWHERE, Place};
use super::meter::Meter;
use crate::fleet::graph::{Bfs, TILE, Vertex};
use crate::fleet::problem::{Path, Problem, Stage, arrival};

/// Each time that the diagrams have grown by this much, those that are not in use are dropped.
const KEPT_BYTES: usize = 24 << 20;
/// The work of adding a node, and the vertices that a breadth-first search covers in a unit of work.
const NODE_WORK: usize = 5;
const VERTICES_PER_WORK: usize = 4;

/// A limit on one agent's delay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cap {
    pub agent: usize,
    pub delay: u32,
    /// The agent's trip is ignored: it only blocks its goal from its deadline on.
    pub only_parks: bool,
}

impl Cap {
    pub fn new(agent: usize, delay: u32) -> Self {
        Self { agent, delay, only_parks: false }
    }
}

pub struct Diagrams<'a> {
    problem: &'a Problem,
    bfs: Bfs<'a>,
    /// By place, and the reverse.
    vertices: Vec<Vertex>,
    places: Vec<Place>,
    kept: HashMap<Cap, Arc<Mdd>>,
    bytes: usize,
    bytes_after_sweep: usize,
    memory: Charge,
}

impl<'a> Diagrams<'a> {
    pub fn new(problem: &'a Problem, budget: &Budget) -> Result<Self, Stop> {
        let graph = &problem.graph;
        // Tiles come in the order of the map's rows, so only each band of them needs interleaving.
        let corners: Vec<Vertex> = (TILE as u32..graph.span() as u32).step_by(TILE).collect();
        let mut vertices = Vec::with_capacity(graph.span());
        for band in corners.chunk_by(|&one, &other| graph.cell(one).y == graph.cell(other).y) {
            for row in (0..TILE as u32).step_by(8) {
                vertices.extend(band.iter().flat_map(|corner| corner + row..corner + row + 8));
            }
        }
        let mut places = vec![NOWHERE; graph.span()];
        vertices.iter().zip(0..).for_each(|(&vertex, place)| places[vertex as usize] = place);
        let (bfs, kept, memory) = (Bfs::new(graph), HashMap::default(), budget.charge(0)?);
        Ok(Self { problem, bfs, vertices, places, kept, bytes: 0, bytes_after_sweep: 0, memory })
    }

    pub fn path(&self, places: &[Place]) -> Path {
        let on_board = places.iter().take_while(|&&place| place != NOWHERE);
        let mut path: Path = on_board.map(|&place| self.vertices[place as usize]).collect();
        path.truncate(arrival(&path) as usize + 1);
        path
    }

    /// The diagram of an agent within its cap, unless that has more than `most_nodes`.
    pub fn get(
        &mut self,
        cap: Cap,
        most_nodes: usize,
        meter: &mut Meter,
    ) -> Result<Option<Arc<Mdd>>, Stop> {
        if let Some(mdd) = self.kept.get(&cap) {
            return Ok((mdd.nodes() <= most_nodes).then(|| mdd.clone()));
        }
        if self.bytes > KEPT_BYTES + self.bytes_after_sweep {
            self.kept.retain(|_, mdd| Arc::strong_count(mdd) > 1);
            self.bytes = self.kept.values().map(|mdd| mdd.bytes()).sum();
            self.bytes_after_sweep = self.bytes;
        }
        let job = &self.problem.jobs[cap.agent];
        let mut mdd = if cap.only_parks {
            meter.spend((job.length + cap.delay) as usize)?;
            Mdd::parked(self.places[job.goal as usize], job.length + cap.delay)
        } else {
            let Some(mdd) = self.build(cap, most_nodes, meter)? else { return Ok(None) };
            mdd
        };
        mdd.shrink_to_fit();
        self.bytes += mdd.bytes();
        self.memory.resize(self.bytes)?;
        Ok(Some(self.kept.entry(cap).or_insert(Arc::new(mdd)).clone()))
    }

    fn build(
        &mut self,
        cap: Cap,
        most_nodes: usize,
        meter: &mut Meter,
    ) -> Result<Option<Mdd>, Stop> {
        const GONE: (Place, Stage) = (NOWHERE, 0);
        let (graph, job) = (&self.problem.graph, &self.problem.jobs[cap.agent]);
        let steps_left = job.steps_left(&mut self.bfs);
        let states = graph.span() * steps_left.len();
        meter.spend(states / VERTICES_PER_WORK)?;
        let index = |(place, stage): (Place, Stage)| match place {
            NOWHERE => states,
            _ => stage as usize * graph.span() + place as usize,
        };
        // By state: the last step that reached it, and its node there.
        let mut seen = vec![[0_u32; 2]; states + 1];
        let mut layer = vec![(self.places[job.start as usize], job.stage_on(job.start, 0))];
        let (mut mdd, mut next, mut arcs) = (Mdd::default(), Vec::new(), Vec::new());
        let deadline = job.length + cap.delay;
        for step in 1..=deadline + u32::from(!job.stays) {
            for (tail, &(place, stage)) in layer.iter().enumerate() {
                let mut reach = |state| {
                    arcs.push((tail, index(state)));
                    if std::mem::replace(&mut seen[index(state)][0], step) != step {
                        next.push(state);
                    }
                };
                let is_gone = |&from: &Vertex| stage == job.last_stage() && job.vanishes_on(from);
                let Some(from) =
                    self.vertices.get(place as usize).copied().filter(|from| !is_gone(from))
                else {
                    reach(GONE);
                    continue;
                };
                let mut go_to = |to: Vertex| {
                    let stage = job.stage_on(to, stage);
                    if step + steps_left[stage as usize][to as usize] <= deadline {
                        reach((self.places[to as usize], stage));
                    }
                };
                go_to(from);
                graph.moves(from).for_each(|(_, to)| go_to(to));
            }
            next.sort_unstable();
            next.iter().zip(0..).for_each(|(&state, node)| seen[index(state)][1] = node);
            let arcs = arcs.drain(..).map(|(tail, head)| (tail, seen[head][1] as usize));
            mdd.push(layer.drain(..).map(|state| state.0), arcs);
            std::mem::swap(&mut layer, &mut next);
            meter.spend(NODE_WORK * layer.len())?;
            self.memory.resize(self.bytes + mdd.bytes())?;
            if mdd.nodes() + layer.len() > most_nodes {
                return Ok(None);
            }
        }
        mdd.push(layer.iter().map(|state| state.0), (0..layer.len()).map(|node| (node, node)));
        Ok(Some(mdd))
    }
}
