//! Implied clauses for packed boards, where it matters more which way each cell's occupant goes than
//! who that is. After Asín Achá et al., "Multi-agent path finding: A new Boolean encoding", 2022.

use batsat::Lit;

use super::Encoding;
use crate::fleet::graph::Vertex;
use crate::fleet::problem::Problem;

/// With more blanks than this part of the cells, the clauses cost more than they save.
const BLANKS_DIVISOR: usize = 4;

pub fn are_worthwhile(problem: &Problem) -> bool {
    let cells = problem.graph.vertices().count();
    problem
        .jobs
        .iter()
        .all(|job| job.stays && job.via.is_empty() && problem.graph.is_free(job.start))
        && problem.agents() + cells / BLANKS_DIVISOR >= cells
}

impl Encoding<'_> {
    /// Each cell shifts its occupant at most one way and takes one in from at most one side. On a full
    /// board it does both, and is never empty.
    pub(super) fn add_shifts(&mut self, step: u32) {
        let graph = &self.problem.graph;
        let is_full = self.problem.agents() == graph.vertices().count();
        let around = |vertex| graph.neighbours(vertex).chain([vertex]);
        for vertex in graph.vertices() {
            let exits =
                Vec::from_iter(around(vertex).filter_map(|to| self.add_shift(step, [vertex, to])));
            let entrances = Vec::from_iter(
                around(vertex).filter_map(|from| self.is_made(step, [from, vertex])),
            );
            let occupants =
                self.presence.iter().filter_map(|own| own.get(&(step, vertex, 0)).copied());
            if is_full {
                [exits.clone(), entrances.clone(), occupants.collect()]
                    .into_iter()
                    .for_each(|clause| self.solver.require(clause));
            }
            self.at_most_one(&exits);
            self.at_most_one(&entrances);
            for next in graph.neighbours(vertex).filter(|&next| next > vertex) {
                self.forbid_ring(step, &[vertex, next]);
            }
        }
    }

    /// Whoever is on one end of a move that is made is also on the other.
    fn add_shift(&mut self, step: u32, edge @ [from, to]: [Vertex; 2]) -> Option<Lit> {
        let is_made = self.is_made(step, edge)?;
        for agent in 0..self.presence.len() {
            let ends = [(step, from, 0), (step + 1, to, 0)]
                .map(|node| self.presence[agent].get(&node).copied());
            for [one, other] in [ends, [ends[1], ends[0]]] {
                one.inspect(|&one| self.solver.require([!is_made, !one].into_iter().chain(other)));
            }
        }
        Some(is_made)
    }
}
