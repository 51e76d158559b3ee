//! A plan for a fleet that has one, by push and swap.
//!
//! Vertices are *settled* one at a time, from the leaves of a spanning tree inwards, so the rest of the
//! board stays connected. The root is a vertex that ends up blank, so the rest keeps a blank too. To settle
//! a vertex, its agent walks there and pushes others aside. Where it cannot, it changes places with the
//! one ahead, by a manoeuvre that puts settled agents back:
//!
//! | Blanks | Manoeuvre |
//! | --- | --- |
//! | none | [`theta`] |
//! | one, and rings do not rotate | [`three_cycle`] |
//! | otherwise | [`junction`] |
//!
//! Last, [`schedule()`] turns the sequence of moves into parallel steps. It may all begin with an
//! opening, such as the moves that [`untangle()`] makes of paths that collide.

mod board;
mod junction;
mod schedule;
mod search;
mod theta;
mod three_cycle;
mod untangle;

use bothways_search::{Budget, Stop};

use self::board::Board;
pub use self::board::{BYTES_PER_MOVE, PebbleMove};
pub use self::schedule::schedule;
pub use self::untangle::untangle;
use super::{NOBODY, movers, occupants};
use crate::fleet::graph::{Graph, Vertex};
use crate::fleet::problem::Problem;

/// The board's tables, the search and the spanning tree.
const BYTES_PER_VERTEX: usize = 48;

/// Some `opening` moves, and more that bring every agent home. `None` if it gets stuck, which it does
/// only where there is no plan.
pub fn complete(
    problem: &Problem,
    opening: Vec<PebbleMove>,
    budget: &Budget,
) -> Result<Option<Vec<PebbleMove>>, Stop> {
    let span = problem.graph.span();
    let _tables = budget.charge(span * BYTES_PER_VERTEX)?;
    let mut builder = Builder {
        board: Board::new(problem, budget)?,
        owners: occupants(span, problem.jobs.iter().map(|job| job.goal)),
        settled: vec![false; span],
        on_route: vec![false; span],
    };
    opening.into_iter().for_each(|change| builder.board.make(change));
    let mut seen = vec![false; span];
    let done = movers(problem).try_for_each(|job| builder.settle_part(job.goal, &mut seen));
    builder.board.status?;
    Ok(done.map(|()| builder.board.log))
}

struct Builder<'a> {
    board: Board<'a>,
    /// The agent whose goal each vertex is.
    owners: Vec<u32>,
    settled: Vec<bool>,
    /// The vertices that the walking agent has yet to cross.
    on_route: Vec<bool>,
}

impl Builder<'_> {
    /// Settles the connected part of the board around a `goal`, unless it is settled.
    fn settle_part(&mut self, goal: Vertex, seen: &mut [bool]) -> Option<()> {
        if self.settled[goal as usize] {
            return Some(());
        }
        let graph = self.board.graph;
        let part = leaves_first(graph, goal, seen);
        let blanks = part.iter().filter(|&&vertex| self.board.is_blank(vertex)).count();
        // To settle a blank first would cut a ring open before its agents have turned to their goals.
        if part.iter().all(|&vertex| graph.degree(vertex) == 2) {
            self.settle(goal, blanks)?;
        }
        part.iter().for_each(|&vertex| seen[vertex as usize] = self.settled[vertex as usize]);
        let root = part.iter().find(|&&vertex| self.owners[vertex as usize] == NOBODY);
        let order = leaves_first(graph, *root.unwrap_or(&goal), seen);
        order.into_iter().try_for_each(|vertex| self.settle(vertex, blanks))
    }

    fn settle(&mut self, goal: Vertex, blanks: usize) -> Option<()> {
        let open = |vertex: Vertex| !self.settled[vertex as usize];
        match self.owners[goal as usize] {
            NOBODY => self.board.vacate(goal, open)?,
            agent => {
                let route = self.board.route(self.board.place(agent), open, |end| end == goal)?;
                self.walk(&route, blanks)?;
            }
        }
        self.settled[goal as usize] = true;
        Some(())
    }

    fn walk(&mut self, route: &[Vertex], blanks: usize) -> Option<()> {
        route[1..].iter().for_each(|&vertex| self.on_route[vertex as usize] = true);
        self.clear_dead_end(route);
        for &[from, to] in route.array_windows() {
            self.step(from, to, blanks)?;
            self.on_route[to as usize] = false;
        }
        Some(())
    }

    /// Before an agent takes a `route` into a dead end, others leave it. That saves a swap for each.
    fn clear_dead_end(&mut self, route: &[Vertex]) -> Option<()> {
        let (board, (&start, ahead)) = (&mut self.board, route.split_first()?);
        let open = |vertex: Vertex| !self.settled[vertex as usize];
        if board.graph.neighbours(*ahead.last()?).filter(|&next| open(next)).count() > 1 {
            return None;
        }
        for &vertex in ahead.iter().rev() {
            if !board.is_blank(vertex) {
                let is_spare = |end| board.is_blank(end) && !self.on_route[end as usize];
                let way_out = board.route(vertex, |next| next != start && open(next), is_spare)?;
                board.push(&way_out);
            }
        }
        Some(())
    }

    fn step(&mut self, from: Vertex, to: Vertex, blanks: usize) -> Option<()> {
        let board = &mut self.board;
        let open = |vertex: Vertex| !self.settled[vertex as usize];
        board
            .drive(&[from], to, open, |blank| !self.on_route[blank as usize])
            .or_else(|| board.drive(&[from], to, open, |_| true))
            .or_else(|| match (blanks, board.rings_rotate) {
                (0, true) => theta::swap(board, [from, to]),
                (1, false) => three_cycle::displace(board, [from, to], open),
                _ => junction::swap(board, [from, to]),
            })
    }
}

/// The vertices that are not yet `seen`, in postorder of a breadth-first tree. One branch is finished
/// before the next, so that agents in a row walk the same way and can do so at the same time.
fn leaves_first(graph: &Graph, root: Vertex, seen: &mut [bool]) -> Vec<Vertex> {
    seen[root as usize] = true;
    let (mut queue, mut children) = (vec![root], Vec::new());
    while let Some(&vertex) = queue.get(children.len()) {
        let first = queue.len();
        let is_new = |&next: &Vertex| !std::mem::replace(&mut seen[next as usize], true);
        queue.extend(graph.neighbours(vertex).filter(is_new));
        children.push(first..queue.len());
    }
    let (mut order, mut stack) = (Vec::new(), vec![0]);
    while let Some(index) = stack.pop() {
        order.push(queue[index]);
        stack.extend(children[index].clone());
    }
    order.reverse();
    order
}
