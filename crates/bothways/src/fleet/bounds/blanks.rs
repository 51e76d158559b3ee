//! Without following, an agent moves only into a cell that was blank a step before. So a connected part
//! of the board with b blanks sees at most b moves a step, and its agents' trips take as many in all.
//!
//! It holds for all jobs and lanes, but not where agents vanish, since they leave more blanks behind.

use crate::fleet::Proof;
use crate::fleet::graph::Bfs;
use crate::fleet::problem::Problem;

/// The best such bound of any part. No agent may be cut off.
pub fn count_blanks(problem: &Problem) -> Option<Proof> {
    if problem.rules.lead() == 0 || problem.rules.vanish {
        return None;
    }
    let (graph, mut bfs) = (&problem.graph, Bfs::new(&problem.graph));
    let mut trips = vec![None; graph.span()];
    problem.jobs.iter().for_each(|job| trips[job.start as usize] = Some(job.length));
    let parts = problem.jobs.iter().filter(|job| job.length > 0).filter_map(|job| {
        // A trip is taken from the table with its part, which is thus counted once.
        trips[job.start as usize]?;
        let (mut moves, mut blanks) = (0, 0);
        bfs.each(job.start, Bfs::FAR, |vertex, _| match trips[vertex as usize].take() {
            Some(length) => moves += u64::from(length),
            None => blanks += 1,
        });
        let steps = (blanks > 0).then(|| moves.div_ceil(blanks.into()))?;
        let steps = steps.min(u64::from(Bfs::FAR)) as u32;
        Some(Proof::Blanks { cell: graph.cell(job.start), blanks, moves, steps })
    });
    parts.max_by_key(Proof::lower_bound)
}
