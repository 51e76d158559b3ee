//! Small sets of cells that part the board, found by maximum flow.
//!
//! Each vertex is two gates, an entrance and an exit, joined by room for one path.

use std::collections::VecDeque;

use bothways_search::{Budget, Stop};

use crate::fleet::graph::{Graph, Vertex};

const NONE: u32 = u32::MAX;

type Gate = u32;

fn entrance(vertex: Vertex) -> Gate {
    2 * vertex
}

fn exit(vertex: Vertex) -> Gate {
    2 * vertex + 1
}

fn vertex_of(gate: Gate) -> Vertex {
    gate / 2
}

pub struct Cutter<'a> {
    graph: &'a Graph,
    budget: &'a Budget,
    /// The vertex before each one on the path that uses it.
    fed_by: Vec<Vertex>,
    /// For each gate, the one from which the search reached it.
    reached_from: Vec<Gate>,
}

impl<'a> Cutter<'a> {
    pub fn new(graph: &'a Graph, budget: &'a Budget) -> Self {
        let (fed_by, reached_from) = (vec![NONE; graph.span()], vec![NONE; 2 * graph.span()]);
        Self { graph, budget, fed_by, reached_from }
    }

    /// The least cut between `sources` and the vertices for which `is_sink` holds, nearest to the
    /// sources, if it has at most `most` cells. It contains neither sources nor sinks.
    pub fn cut(
        &mut self,
        sources: &[Vertex],
        is_sink: impl Fn(Vertex) -> bool,
        most: usize,
    ) -> Result<Option<Vec<Vertex>>, Stop> {
        self.fed_by.fill(NONE);
        for _ in 0..=most {
            self.budget.poll()?;
            let Some(sink) = self.find_path(sources, &is_sink) else {
                let reached = |gate: Gate| self.reached_from[gate as usize] != NONE;
                let is_full =
                    |&vertex: &Vertex| reached(entrance(vertex)) && !reached(exit(vertex));
                return Ok(Some(self.graph.vertices().filter(is_full).collect()));
            };
            self.add_path(sink);
        }
        Ok(None)
    }

    /// Searches the residual graph, and returns the entrance of a sink.
    fn find_path(&mut self, sources: &[Vertex], is_sink: impl Fn(Vertex) -> bool) -> Option<Gate> {
        let Self { graph, fed_by, reached_from, .. } = self;
        reached_from.fill(NONE);
        for gate in sources.iter().flat_map(|&source| [entrance(source), exit(source)]) {
            reached_from[gate as usize] = gate;
        }
        let mut queue: VecDeque<Gate> = sources.iter().copied().map(exit).collect();
        while let Some(gate) = queue.pop_front() {
            let mut reach = |next: Gate| {
                if reached_from[next as usize] == NONE {
                    reached_from[next as usize] = gate;
                    queue.push_back(next);
                }
            };
            let vertex = vertex_of(gate);
            let feeder = fed_by[vertex as usize];
            if gate == exit(vertex) {
                graph.neighbours(vertex).map(entrance).for_each(&mut reach);
                if feeder != NONE {
                    reach(entrance(vertex));
                }
            } else if is_sink(vertex) {
                return Some(gate);
            } else {
                // A vertex in use can only be left backward, along the path that uses it.
                reach(exit(if feeder == NONE { vertex } else { feeder }));
            }
        }
        None
    }

    /// Follows the search back from `gate` to a source.
    fn add_path(&mut self, mut gate: Gate) {
        while self.reached_from[gate as usize] != gate {
            let before = self.reached_from[gate as usize];
            let (vertex, feeder) = (vertex_of(gate), vertex_of(before));
            if gate == entrance(vertex) {
                self.fed_by[vertex as usize] = if feeder == vertex { NONE } else { feeder };
            }
            gate = before;
        }
    }
}
