//! The rings that a formula must keep from turning.

use foldhash::HashMap;

use crate::fleet::graph::{Direction, Graph, Vertex};
use crate::fleet::problem::{Path, makespan};

/// The two ways round the square of four cells that has `corner` at its top left.
pub fn squares(graph: &Graph, corner: Vertex) -> [[Vertex; 4]; 2] {
    let [east, south] = [Direction::East, Direction::South].map(|way| graph.beside(corner, way));
    let opposite = graph.beside(east, Direction::South);
    [[corner, east, opposite, south], [corner, south, opposite, east]]
}

/// The rings that turn in `paths`, each in the direction in which it turns.
pub fn turning(paths: &[Path]) -> Vec<Vec<Vertex>> {
    let mut rings = Vec::new();
    for step in 0..makespan(paths) as usize {
        let moves = paths.iter().filter_map(|path| Some((*path.get(step)?, *path.get(step + 1)?)));
        let mut onward = HashMap::from_iter(moves.clone());
        for (origin, _) in moves {
            let queue = std::iter::successors(Some(origin), |vertex| onward.remove(vertex));
            if let [ring @ .., last] = &Vec::from_iter(queue)[..]
                && *last == origin
                && ring.len() > 1
            {
                rings.push(ring.to_vec());
            }
        }
    }
    rings
}
