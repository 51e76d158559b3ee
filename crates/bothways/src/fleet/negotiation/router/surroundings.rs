//! The tiles around a vertex, nearest first. Negotiation asks about the same vertices over and over,
//! so the answers are kept.

use std::ops::Range;

use bothways_search::{Budget, Charge, Stop};
use foldhash::HashMap;

use crate::fleet::graph::{Bfs, Graph, Heading, Vertex};

/// Past this size all answers are forgotten, as few are asked for again by then.
const MOST_BYTES: usize = 96 << 20;

/// A tile, and the distance to the nearest of its cells.
#[derive(Clone, Copy)]
pub struct Nearby {
    pub tile: u32,
    pub distance: u32,
}

pub struct Surroundings<'a> {
    bfs: Bfs<'a>,
    /// For each vertex asked about, how far its answer reaches and where that lies in `answers`.
    known: HashMap<(Vertex, Heading), (u32, Range<usize>)>,
    distances: HashMap<[Vertex; 2], u32>,
    answers: Vec<Nearby>,
    is_listed: Vec<bool>,
    memory: Charge,
}

impl<'a> Surroundings<'a> {
    pub fn new(graph: &'a Graph, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            bfs: Bfs::new(graph),
            known: HashMap::default(),
            distances: HashMap::default(),
            answers: Vec::new(),
            is_listed: vec![false; graph.tiles().len()],
            memory: budget.charge(0)?,
        })
    }

    /// The tiles within `radius` of `vertex`.
    pub fn of(
        &mut self,
        vertex: Vertex,
        heading: Heading,
        radius: u32,
    ) -> impl Iterator<Item = Nearby> {
        let key = (vertex, if self.bfs.graph().has_lanes() { heading } else { Heading::Either });
        let answer = match self.known.get(&key) {
            Some((reach, answer)) if *reach >= radius => answer.clone(),
            Some((reach, _)) => self.explore(key, radius.max(2 * reach)),
            None => self.explore(key, radius),
        };
        self.answers[answer].iter().copied().take_while(move |nearby| nearby.distance <= radius)
    }

    pub fn distance(&mut self, from: Vertex, to: Vertex) -> u32 {
        let measure = || self.bfs.heading(Heading::Forward).distance(from, to);
        *self.distances.entry([from, to]).or_insert_with(measure)
    }

    fn explore(&mut self, key @ (vertex, heading): (Vertex, Heading), radius: u32) -> Range<usize> {
        let Self { bfs, known, answers, is_listed, memory, .. } = self;
        let bytes = size_of_val(&answers[..]);
        if bytes > MOST_BYTES || memory.resize(2 * bytes).is_err() {
            known.clear();
            self.distances.clear();
            answers.clear();
        }
        let first = answers.len();
        bfs.heading(heading).run(vertex, |tile, _, distance| {
            if !std::mem::replace(&mut is_listed[tile], true) {
                answers.push(Nearby { tile: tile as u32, distance });
            }
            distance < radius
        });
        answers[first..].iter().for_each(|nearby| is_listed[nearby.tile as usize] = false);
        known.insert(key, (radius, first..answers.len()));
        first..answers.len()
    }
}
