//! Small sets of cells that part the board, found by maximum flow.

use std::collections::VecDeque;

use bothways_search::{Budget, Stop};

use crate::fleet::board::{Graph, Vertex};

const NONE: Vertex = Vertex::MAX;

/// Finds least vertex cuts. Each vertex is an entrance and an exit, joined by room for one path.
pub struct Cutter<'a> {
    graph: &'a Graph,
    budget: &'a Budget,
    /// The vertex before each one on the path that uses it.
    fed_by: Vec<Vertex>,
    /// For each entrance (even) and exit (odd), the one from which the search reached it.
    reached_from: Vec<u32>,
}

impl<'a> Cutter<'a> {
    pub fn new(graph: &'a Graph, budget: &'a Budget) -> Self {
        Self {
            graph,
            budget,
            fed_by: vec![NONE; graph.span()],
            reached_from: vec![NONE; 2 * graph.span()],
        }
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
            let Some(mut end) = self.find_path(sources, &is_sink) else {
                let reached = |end: u32| self.reached_from[end as usize] != NONE;
                let is_saturated =
                    |vertex: &Vertex| reached(2 * vertex) && !reached(2 * vertex + 1);
                return Ok(Some(self.graph.vertices().filter(is_saturated).collect()));
            };
            while self.reached_from[end as usize] != end {
                let before = self.reached_from[end as usize];
                if end % 2 == 0 {
                    self.fed_by[end as usize / 2] =
                        if before / 2 == end / 2 { NONE } else { before / 2 };
                }
                end = before;
            }
        }
        Ok(None)
    }

    /// Searches the residual graph, and returns the entrance of a sink.
    fn find_path(&mut self, sources: &[Vertex], is_sink: impl Fn(Vertex) -> bool) -> Option<u32> {
        let Self { graph, fed_by, reached_from, .. } = self;
        reached_from.fill(NONE);
        for end in sources.iter().flat_map(|source| [2 * source, 2 * source + 1]) {
            reached_from[end as usize] = end;
        }
        let mut queue: VecDeque<u32> = sources.iter().map(|source| 2 * source + 1).collect();
        while let Some(end) = queue.pop_front() {
            let mut reach = |next: u32| {
                if reached_from[next as usize] == NONE {
                    reached_from[next as usize] = end;
                    queue.push_back(next);
                }
            };
            let (vertex, feeder) = (end / 2, fed_by[end as usize / 2]);
            if end % 2 == 1 {
                graph.neighbours(vertex).for_each(|next| reach(2 * next));
                if feeder != NONE {
                    reach(2 * vertex);
                }
            } else if is_sink(vertex) {
                return Some(end);
            } else {
                reach(2 * if feeder == NONE { vertex } else { feeder } + 1);
            }
        }
        None
    }
}
