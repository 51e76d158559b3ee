//! A connected part of the board: its vertices, numbered as *places*, and the distances between them.

use bothways_search::{Budget, Charge, Stop};

use crate::Cell;
use crate::fleet::graph::{Bfs, Graph, Vertex};

/// An agent, known by the place of its goal. A small type, since beams copy whole boards of them.
pub type Token = u16;
pub const BLANK: Token = Token::MAX;
/// The place of a vertex in another part.
const OUTSIDE: u16 = u16::MAX;

pub struct Board {
    pub vertices: Vec<Vertex>,
    pub cells: Vec<Cell>,
    pub neighbours: Vec<Vec<usize>>,
    /// By vertex.
    places: Vec<u16>,
    distances: Vec<u16>,
    _memory: Charge,
}

impl Board {
    pub fn new(graph: &Graph, vertices: &[Vertex], budget: &Budget) -> Result<Self, Stop> {
        let count = vertices.len();
        let memory = budget.charge((count * count + graph.span()) * size_of::<u16>())?;
        let mut places = vec![OUTSIDE; graph.span()];
        vertices.iter().zip(0..).for_each(|(&vertex, place)| places[vertex as usize] = place);
        let place = |vertex: Vertex| usize::from(places[vertex as usize]);
        let (mut distances, mut bfs) = (vec![0; count * count], Bfs::new(graph));
        for (&source, row) in vertices.iter().zip(distances.chunks_mut(count)) {
            budget.poll()?;
            bfs.each(source, Bfs::FAR, |vertex, steps| row[place(vertex)] = steps as u16);
        }
        let around = |&vertex: &Vertex| graph.neighbours(vertex).map(place).collect();
        let neighbours = vertices.iter().map(around).collect();
        let cells = vertices.iter().map(|&vertex| graph.cell(vertex)).collect();
        Ok(Self {
            vertices: vertices.to_vec(),
            cells,
            neighbours,
            places,
            distances,
            _memory: memory,
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    #[inline]
    pub fn place(&self, vertex: Vertex) -> usize {
        self.places[vertex as usize].into()
    }

    #[inline]
    pub fn distance(&self, one: usize, other: usize) -> u32 {
        self.distances[one * self.len() + other].into()
    }

    pub fn contains(&self, vertex: Vertex) -> bool {
        self.places[vertex as usize] != OUTSIDE
    }

    /// The neighbours of `from` on shortest paths to `to`.
    #[inline]
    pub fn ahead(&self, from: usize, to: usize) -> impl Iterator<Item = usize> {
        let is_nearer = move |&next: &usize| self.distance(to, next) < self.distance(to, from);
        self.neighbours[from].iter().copied().filter(is_nearer)
    }

    /// The square of a token's distance, less a term that makes it Euclidean in the open. That has an
    /// agent close the wider gap first, which leaves it two good moves for longer.
    #[inline]
    pub fn potential(&self, token: Token, place: usize) -> i32 {
        if token == BLANK {
            return 0;
        }
        let (goal, cell) = (self.cells[usize::from(token)], self.cells[place]);
        let steps = self.distance(token.into(), place);
        (steps * steps - 2 * goal.x.abs_diff(cell.x) * goal.y.abs_diff(cell.y)) as i32
    }

    /// What a token's move adds to the potential.
    #[inline]
    pub fn rise(&self, token: Token, from: usize, to: usize) -> i32 {
        self.potential(token, to) - self.potential(token, from)
    }
}
