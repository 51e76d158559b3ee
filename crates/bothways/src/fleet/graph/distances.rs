//! How far a job is from done, wherever its agent strays: a [`LegTable`] for each stop on its way.

use super::leg::LegTable;
use super::{Bfs, Direction, Graph, Landmarks, Vertex};

pub struct DistanceTable {
    pub start: Vertex,
    /// The vertex on which the trip ends, unless it may end anywhere.
    pub end: Option<Vertex>,
    /// The steps from the start to the end; [`Bfs::FAR`] if there is no way.
    pub length: u32,
    /// Each with the steps that follow it.
    legs: Box<[(LegTable, u32)]>,
    last_stage: u16,
}

/// How far a walk from a table's start has got.
#[derive(Clone, Copy)]
pub struct Position {
    pub vertex: Vertex,
    /// The `via` vertices that it has passed.
    pub stage: u16,
    /// The steps that are left.
    pub distance: u32,
}

impl DistanceTable {
    /// The memory of each leg.
    pub fn bytes(graph: &Graph) -> usize {
        LegTable::bytes(graph)
    }

    /// Covers the ways with at most `margin` steps of detour on each leg, which must be 1 or more.
    /// The margin [`Bfs::FAR`] covers the whole board.
    pub fn new(
        bfs: &mut Bfs,
        landmarks: &Landmarks,
        (start, via, end): (Vertex, &[Vertex], Option<Vertex>),
        margin: u32,
    ) -> Self {
        let stops = via.iter().copied().chain(end);
        let ends = std::iter::once(start).chain(stops.clone()).zip(stops);
        let table = |(from, to)| (LegTable::new(bfs, landmarks, [from, to], margin), 0);
        let (mut legs, mut length): (Box<[_]>, _) = (ends.map(table).collect(), 0);
        for (leg, after) in legs.iter_mut().rev() {
            (*after, length) = (length, Bfs::FAR.min(length + leg.length));
        }
        Self { start, end, length, legs, last_stage: via.len() as u16 }
    }

    pub fn origin(&self) -> Position {
        self.arrive(self.start, 0, self.length)
    }

    /// The stop that comes next in `stage`.
    #[inline]
    pub fn next_stop(&self, stage: u16) -> Option<Vertex> {
        self.leg(stage).map(|(leg, _)| leg.goal)
    }

    /// The moves that lead closer to the end, and those that do not but stay on the table. Each is a
    /// bit for each direction.
    #[inline]
    pub fn moves(&self, graph: &Graph, at: Position) -> [u8; 2] {
        match self.leg(at.stage) {
            Some((leg, after)) => leg.moves(graph, at.vertex, at.distance - after),
            None => [0, graph.moves(at.vertex).fold(0, |all, (way, _)| all | way.bit())],
        }
    }

    /// Where one of the [`moves`](Self::moves) leads.
    #[inline]
    pub fn after_move(&self, at: Position, next: Vertex) -> Position {
        let along =
            |(leg, after): &(LegTable, u32)| after + leg.after_move(at.distance - after, next);
        self.arrive(next, at.stage, self.leg(at.stage).map_or(0, along))
    }

    /// The same for a move that is known to lead closer.
    #[inline]
    pub fn after_advance(&self, at: Position, next: Vertex) -> Position {
        self.arrive(next, at.stage, at.distance - 1)
    }

    /// The steps that a move loses: 0 if it leads closer, and otherwise 2 or more. `None` if there
    /// is no way on from there. The table must cover the whole board.
    #[inline]
    pub fn setback(&self, stage: u16, from: Vertex, to: Vertex) -> Option<u32> {
        self.leg(stage).map_or(Some(2), |(leg, _)| leg.setback(from, to))
    }

    /// Starts to bring the distances around a vertex into the cache.
    #[inline]
    pub fn prefetch(&self, stage: u16, vertex: Vertex) {
        self.leg(stage).inspect(|(leg, _)| leg.prefetch(vertex));
    }

    /// A shortest path from the start to the end.
    pub fn shortest_path(&self, graph: &Graph) -> impl Iterator<Item = Vertex> {
        let closer = move |&at: &Position| {
            let direction = Direction::among(self.moves(graph, at)[0]).next()?;
            Some(self.after_advance(at, graph.beside(at.vertex, direction)))
        };
        std::iter::successors(Some(self.origin()), closer).map(|at| at.vertex)
    }

    #[inline]
    fn leg(&self, stage: u16) -> Option<&(LegTable, u32)> {
        self.legs.get(usize::from(stage))
    }

    #[inline]
    fn arrive(&self, vertex: Vertex, mut stage: u16, distance: u32) -> Position {
        while stage < self.last_stage && self.next_stop(stage) == Some(vertex) {
            stage += 1;
        }
        Position { vertex, stage, distance }
    }
}
