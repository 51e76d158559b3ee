//! Books a path that was not made for the reservations at hand.

use bothways_search::Stop;

use super::Reservations;
use crate::fleet::graph::{Graph, Vertex};

impl Reservations {
    /// Books a path unless it is empty, too long or may collide, and says whether it did.
    pub fn book(&mut self, graph: &Graph, path: &[Vertex], stays: bool) -> Result<bool, Stop> {
        let fits = (1..=self.horizon() as usize + 1).contains(&path.len())
            && self.is_clear(graph, path, stays);
        if fits {
            self.toggle(path, stays)?;
        }
        Ok(fits)
    }

    fn is_clear(&self, graph: &Graph, path: &[Vertex], stays: bool) -> bool {
        let mut step = 0_u32;
        path.chunk_by(|a, b| a == b).all(|stay| {
            let (here, first) = (stay[0], step.saturating_sub(self.rules().lead()));
            let taken = self.row(here).next_taken(first);
            step += stay.len() as u32;
            let Some(&next) = path.get(step as usize) else {
                return taken > if stays { self.horizon() } else { step - 1 };
            };
            // Only an agent that is followed at once can be part of a swap or a ring.
            let is_barred = || {
                self.row(next).exit(step - 1) == Some(Graph::direction(next, here))
                    || self.closes_ring(graph, [here, next], step - 1)
            };
            taken > step || taken == step && !(self.rules().tests_swaps() && is_barred())
        })
    }
}
