//! Breadth-first search that costs only what it visits, since most routes are a few steps long.

use crate::fleet::graph::{Graph, Vertex};

pub struct RouteSearch {
    /// All false between searches.
    seen: Vec<bool>,
    /// Each vertex reached, with the index of the one before it.
    queue: Vec<(Vertex, u32)>,
    /// Grows by one for each vertex reached.
    pub work: usize,
}

impl RouteSearch {
    pub fn new(graph: &Graph) -> Self {
        Self { seen: vec![false; graph.span()], queue: Vec::new(), work: 0 }
    }

    pub fn route(
        &mut self,
        graph: &Graph,
        from: Vertex,
        open: impl Fn(Vertex) -> bool,
        is_end: impl Fn(Vertex) -> bool,
    ) -> Option<Vec<Vertex>> {
        self.queue.push((from, 0));
        self.seen[from as usize] = true;
        let mut head = 0;
        while let Some(&(vertex, _)) = self.queue.get(head).filter(|entry| !is_end(entry.0)) {
            for next in graph.neighbours(vertex).filter(|&next| open(next)) {
                if !std::mem::replace(&mut self.seen[next as usize], true) {
                    self.queue.push((next, head as u32));
                }
            }
            head += 1;
        }
        let route = (head < self.queue.len()).then(|| {
            let before = |&index: &usize| (index > 0).then(|| self.queue[index].1 as usize);
            let back = std::iter::successors(Some(head), before);
            let mut route: Vec<_> = back.map(|index| self.queue[index].0).collect();
            route.reverse();
            route
        });
        self.work += self.queue.len();
        self.queue.drain(..).for_each(|(vertex, _)| self.seen[vertex as usize] = false);
        route
    }
}
