//! One agent of a joint search, with the steps that it has left from anywhere.

use bothways_search::{Budget, Charge, Stop};

use crate::fleet::Instance;
use crate::fleet::graph::{Bfs, Graph, Heading, Vertex};
use crate::fleet::problem::{Job, Stage};

pub struct Member {
    pub job: Job,
    /// Its list of goals, in order. It is empty for any other job.
    list: Vec<Vertex>,
    /// By stage and vertex.
    steps_left: Vec<Vec<u32>>,
}

impl Member {
    /// The agents of `group`, of which `to_serve` must end on their lists, and the memory they take.
    pub fn all(
        group: &Instance,
        graph: &Graph,
        to_serve: usize,
        budget: &Budget,
    ) -> Result<(Vec<Self>, Charge), Stop> {
        let (mut bfs, mut memory) = (Bfs::new(graph), budget.charge(0)?);
        let choosers = group.agents().iter().filter(|agent| agent.goal.is_list());
        let serves_all = choosers.count() == to_serve;
        let member = |agent| {
            budget.poll()?;
            let job = Job::new(group, agent, graph);
            memory.grow((1 + job.via.len()) * graph.span() * size_of::<u32>())?;
            let cells = if job.ends_anywhere { group.agents()[agent].goal.cells() } else { &[] };
            let mut list = Vec::from_iter(cells.iter().map(|&cell| graph.vertex(cell)));
            list.sort_unstable();
            let steps_left = match list.split_first().filter(|_| serves_all) {
                Some((&first, rest)) => {
                    let to_list = bfs.heading(Heading::Backward).also_from(rest).distances(first);
                    job.steps_left_before(to_list, &mut bfs)
                }
                None => job.steps_left(&mut bfs),
            };
            Ok(Self { job, list, steps_left })
        };
        let members = (0..group.agents().len()).map(member).collect::<Result<_, _>>()?;
        Ok((members, memory))
    }

    pub fn has_list(&self) -> bool {
        !self.list.is_empty()
    }

    pub fn is_listed(&self, vertex: Vertex) -> bool {
        self.list.binary_search(&vertex).is_ok()
    }

    /// It is 0 exactly where the agent may stop, and [`Bfs::FAR`] where it cannot finish.
    pub fn steps_left(&self, vertex: Vertex, stage: Stage) -> u32 {
        self.steps_left[usize::from(stage)][vertex as usize]
    }
}
