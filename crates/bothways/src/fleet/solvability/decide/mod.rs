//! The test of solvability, for one connected part of the board at a time.

mod passages;
mod tree;

use bothways_search::{Budget, Pacer, Stop};

use self::passages::Passages;
use self::tree::{Components, Node, Tree};
use super::{Impasse, NOBODY, movers, occupants};
use crate::fleet::graph::{Bfs, TILE, Vertex, tile_of};
use crate::fleet::problem::Problem;

/// The tree and all the tables by node, at their largest.
const BYTES_PER_VERTEX: usize = 80;
/// About a tenth of a millisecond's work.
const NODES_PER_POLL: usize = 1 << 13;

/// An agent's start and goal in the tree.
#[derive(Clone, Copy)]
struct Trip {
    agent: usize,
    ends: [Node; 2],
}

pub fn decide(problem: &Problem, budget: &Budget) -> Result<Option<Impasse>, Stop> {
    if is_roomy(problem) {
        return Ok(None);
    }
    let (graph, jobs) = (&problem.graph, &problem.jobs);
    let _memory = budget.charge(graph.span() * BYTES_PER_VERTEX)?;
    let mut pacer = Pacer::new(budget, NODES_PER_POLL);
    let starters = occupants(graph.span(), jobs.iter().map(|job| job.start));
    let mut tree = Tree::new(graph);
    for job in movers(problem) {
        if tree.has_seen(job.start) {
            continue;
        }
        tree.span(job.start, &mut pacer)?;
        let starts = (0..tree.len()).map(|node| (node, starters[tree.vertex(node) as usize]));
        let trips = starts.filter(|&(_, agent)| agent != NOBODY).map(|(start, agent)| {
            Some(Trip {
                agent: agent as usize,
                ends: [start, tree.node(jobs[agent as usize].goal)?],
            })
        });
        let trips: Option<Vec<_>> = trips.collect();
        let impasse =
            trips.and_then(|trips| in_part(&tree, trips, problem.rules.lets_rings_turn()));
        if impasse.is_some() {
            return Ok(impasse);
        }
    }
    Ok(None)
}

/// Whether all agents are in one part with so many blanks that no passage can be too long. This settles
/// most large boards, a tile at a time.
fn is_roomy(problem: &Problem) -> bool {
    let (graph, Some(first)) = (&problem.graph, movers(problem).next()) else { return true };
    let mut part = vec![0; graph.tiles().len()];
    Bfs::new(graph).run(first.start, |tile, cells, _| {
        part[tile] |= cells;
        true
    });
    let junctions = part.iter().enumerate().map(|(tile, cells)| {
        let [east, west, south, north] = graph.exits(tile);
        (cells & (east & west & (south | north) | south & north & (east | west))).count_ones()
            as usize
    });
    let is_in_part = |vertex: Vertex| part[tile_of(vertex)] >> (vertex as usize % TILE) & 1 != 0;
    // Then there is a blank for each cell that is no junction, for one more step, and for both ends.
    junctions.sum::<usize>() >= problem.agents() + 3
        && movers(problem).all(|job| is_in_part(job.start))
}

/// The `trips` are in the order of their starts.
fn in_part(tree: &Tree, trips: Vec<Trip>, rings_rotate: bool) -> Option<Impasse> {
    match (tree.len() - trips.len(), rings_rotate) {
        (0, false) => {
            let away = trips.iter().find(|trip| trip.ends[0] != trip.ends[1])?;
            Some(Impasse::Full { agent: away.agent })
        }
        (0, true) => by_rotations_alone(tree, trips),
        (1, false) => with_one_blank(tree, trips),
        _ if (0..tree.len()).all(|node| tree.degree(node) == 2) => {
            reversal(tree, &trips, 0..tree.len())
        }
        (blanks, _) => {
            let (agent, ends) = Passages::new(tree, blanks, rings_rotate).barrier(&trips)?;
            Some(Impasse::Passage { agent, ends: ends.map(|node| tree.cell(node)) })
        }
    }
}

fn by_rotations_alone(tree: &Tree, mut trips: Vec<Trip>) -> Option<Impasse> {
    let rooms = tree.rooms();
    if let Some((agent, room)) = leaver(&rooms, &trips) {
        return Some(Impasse::Passage {
            agent,
            ends: [tree.cell(tree.parent(room)), tree.cell(room)],
        });
    }
    let mut rings = by_component(&rooms, &mut trips).filter(|&(room, _)| rooms.rings[room] == 1);
    rings.find_map(|(room, trips)| reversal(tree, trips, rooms.nodes(room)))
}

fn with_one_blank(tree: &Tree, mut trips: Vec<Trip>) -> Option<Impasse> {
    bring_blank_to_root(tree, &mut trips);
    let blocks = tree.blocks();
    if let Some((agent, block)) = leaver(&blocks, &trips) {
        return Some(Impasse::Passage { agent, ends: [tree.cell(tree.parent(block)); 2] });
    }
    // From the leaves up, so that the blocks which hang from an odd one are even.
    by_component(&blocks, &mut trips).rev().find_map(|(block, trips)| {
        let door = tree.parent(block);
        if blocks.rings[block] == 1 {
            return reversal(tree, trips, std::iter::once(door).chain(blocks.nodes(block)));
        }
        let agent = trips.iter().map(|trip| trip.agent).min()?;
        is_odd(trips).then(|| Impasse::Parity { agent, cell: tree.cell(door) })
    })
}

/// An agent whose ends are in two components, and the one of those that hangs below the cut.
fn leaver(components: &Components, trips: &[Trip]) -> Option<(usize, Node)> {
    trips.iter().find_map(|trip| {
        let [from, to] = trip.ends.map(|node| components.of[node]);
        (from != to).then_some((trip.agent, from.max(to)))
    })
}

/// Each component with the trips that start in it, both in preorder.
fn by_component<'a>(
    components: &'a Components,
    trips: &'a mut [Trip],
) -> impl DoubleEndedIterator<Item = (Node, &'a [Trip])> {
    let component = |trip: &Trip| components.of[trip.ends[0]];
    trips.sort_unstable_by_key(|trip| (component(trip), trip.ends[0]));
    let groups = trips.chunk_by(move |one, other| component(one) == component(other));
    groups.map(move |trips| (component(&trips[0]), trips))
}

/// Slides the only blank up the tree, among the starts and among the goals.
fn bring_blank_to_root(tree: &Tree, trips: &mut [Trip]) {
    for end in 0..2 {
        let mut holders = vec![None; tree.len()];
        trips.iter().enumerate().for_each(|(index, trip)| holders[trip.ends[end]] = Some(index));
        let mut blank = holders.iter().position(Option::is_none).unwrap_or(0);
        while let Some(index) = holders[tree.parent(blank)].filter(|_| blank != 0) {
            trips[index].ends[end] = blank;
            blank = tree.parent(blank);
        }
    }
}

/// Three agents whose order round a ring changes. Preorder runs round a ring, and so do the `trips`.
fn reversal(tree: &Tree, trips: &[Trip], ring: impl Iterator<Item = Node>) -> Option<Impasse> {
    let onward = |trip: &Trip| trip.ends[1].wrapping_sub(trips[0].ends[1]);
    let [one, other] = trips.array_windows().find(|[one, other]| onward(one) > onward(other))?;
    let mut agents = [trips[0].agent, one.agent, other.agent];
    agents.sort_unstable();
    Some(Impasse::Ring { agents, cells: ring.map(|node| tree.cell(node)).collect() })
}

/// The `trips` are in the order of their starts, and their goals are the same nodes.
fn is_odd(trips: &[Trip]) -> bool {
    let rank = |trip: &Trip| trips.partition_point(|other| other.ends[0] < trip.ends[1]);
    let mut ranks: Vec<_> = trips.iter().map(rank).collect();
    let mut is_odd = false;
    for index in 0..ranks.len() {
        while ranks[index] != index {
            let rank = ranks[index];
            ranks.swap(index, rank);
            is_odd = !is_odd;
        }
    }
    is_odd
}
