//! Agents that each move into the next one's cell.

use foldhash::HashMap;

use crate::fleet::graph::Vertex;

/// The rings among the `moves` of one step, each in the direction in which it turns. A swap is a
/// ring of two.
pub fn rings(moves: impl Iterator<Item = (Vertex, Vertex)> + Clone) -> Vec<Vec<Vertex>> {
    let mut onward = HashMap::from_iter(moves.clone().filter(|(from, to)| from != to));
    let ring = |(origin, _)| {
        // A queue is taken out as it is followed, so each move is looked at once.
        let mut queue = Vec::from_iter(std::iter::successors(Some(origin), |it| onward.remove(it)));
        (queue.pop() == Some(origin) && !queue.is_empty()).then_some(queue)
    };
    moves.filter_map(ring).collect()
}
